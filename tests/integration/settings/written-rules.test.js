import { describe, expect, test } from "vitest";
import { MODULE } from "../../support/headless-table.js";
import { openTable } from "../../support/open-table.js";
import { openPf2e } from "../../support/pf2e-table.js";

const ORC = "Orc 1";
const CHEST = 10;

/** A new world whose GM adds these effects to the default plan, for any part, and puts the copy in its place. */
async function write(system, effects) {
  const seats = await (system === "pf2e" ? openPf2e() : openTable({ system }));
  const { table, gm, player } = seats;
  const { type } = gm.game.settings.menus.get(`${MODULE}.plansMenu`);
  await gm.act(() => new type().render(true));
  const editor = gm.page.within("#hitloc-plan-editor");
  const list = editor.within(".hitloc-plan-effects");
  await editor.pick("chest");
  while (list.offers("Remove this effect")) await gm.act(() => list.within("[data-verb=remove]").element.click());
  for (const fields of effects) {
    await list.press("Add an effect: Any part");
    await list.fill(fields);
  }
  await editor.press("Save plan");
  await gm.dialog.press("Yes");
  await editor.close();

  /** The Fighter rolls a 20 and hits the chest. In `d20` the GM says on the card that it is a critical. */
  async function critical(dice = {}) {
    const location = { d20: CHEST, ...dice };
    if (system === "pf2e") return seats.strike(1, location, { d20: 20 });
    await player.attack("Longsword", { dice: { d20: 20 } });
    const [{ client }, fighter] = [player, player.actor("Fighter")];
    const damage = () => client.host.damage(client, fighter, fighter.items.getName("Longsword"), {});
    const { id } = await player.act(damage, { d8: [1, 1] });
    if (system === "dnd5e") return table.cardView(id).press(`Apply to ${ORC}`, location);
    await gm.takeOffBar(ORC, 4, location);
    await gm.card().set("Critical", true);
  }
  return { gm, player, critical };
}

describe.for(["dnd5e", "pf2e", "d20"])("in %s", (system) => {
  test("a table for a critical or a drop to 0 is rolled once by a hit that is both", async () => {
    const table = { Causes: /Lingering Injuries/ };
    const { gm, player, critical } = await write(system, [
      { ...table, "Only a critical hit": true },
      { ...table, "Only on a drop to 0 hit points": true },
    ]);
    await gm.updateActor(ORC, { "system.attributes.hp.value": 3 });
    await critical({ d6: [1, 1, 1] });
    expect(gm.card().text).toContain("Critical hit");
    expect(player.card().texts(".hitloc-draw")).toEqual([expect.stringContaining("Scar")]);
  });

  test("a value that is higher on a critical is named once, and Undo takes it back", async () => {
    const frightened = { Causes: /^Frightened/, Lasts: /attacker's next turn/ };
    const { gm, player, critical } = await write(system, [
      { ...frightened, Value: "2" },
      { ...frightened, Value: "3", "Only a critical hit": true },
    ]);
    await critical();
    expect(gm.icons(ORC)).toEqual(["Frightened 3"]);
    expect(player.card().text.match(/Frightened \d/g)).toEqual(["Frightened 3"]);
    await gm.card().undo();
    expect(gm.icons(ORC)).toEqual([]);
  });
});

test("a higher value that can be saved against leaves the lower one its row", async () => {
  const { gm, critical } = await write("dnd5e", [
    { Causes: /^Frightened/, Value: "2" },
    { Causes: /^Frightened/, Value: "3", "Save to avoid it": "Constitution" },
  ]);
  await critical();
  await gm.card().applyAll({ d20: 20 });
  expect(gm.icons(ORC)).toEqual(["Frightened 2"]);
});

test("a skipped effect for any part has the number that the editor gives it", async () => {
  const { gm, critical } = await write("dnd5e", [{ "Applies to": "4. Chest" }, { Causes: /Lingering Injuries/ }]);
  await gm.act(() => gm.game.tables.contents[0].delete());
  await critical();
  expect(gm.card().text).toContain("Effect 1 of “Any part” was skipped.");
  expect(gm.icons(ORC)).toEqual(["Stunned"]);
});
