import { describe, expect, test } from "vitest";
import { CORES, openTable } from "../../../support/open-table.js";
import { bodyWith, openPf2e } from "../../../support/pf2e-table.js";

const HOBBLED = "Item.Hobbled000000000";
const EFFECT = `${HOBBLED}.ActiveEffect.Hobbled000000000`;
const LIMP = "Compendium.world.injuries.Item.Limp000000000000";
const TABLE = "RollTable.LingeringInjurie";
const ROUND = { formula: "1", unit: "rounds" };
const SYSTEMS = ["d20", "dnd5e", "pf2e"];
const ORC = "Orc 1";

/** A world in which a hit on the head has these effects. `hit` deals the Fighter's `d8` + 3 there. */
async function open(system, effects, options = {}) {
  const rows = effects.map((effect) => ({ threshold: { points: 1 }, ...effect }));
  const settings = { ...bodyWith(rows), ...options.settings };
  const seats = await (system === "pf2e" ? openPf2e(settings) : openTable({ system, ...options, settings }));
  const { table, gm, player } = seats;
  async function hit({ d8 = 1, draw = [] } = {}) {
    const dice = { d6: [1, draw].flat() };
    if (system === "pf2e") return seats.strike(d8, dice, { d20: 14 });
    const { client } = player;
    const fighter = player.actor("Fighter");
    await player.target(ORC);
    const { id } = await player.act(() => client.host.damage(client, fighter, fighter.items.getName("Longsword"), {}), {
      d8,
    });
    return system === "d20" ? gm.takeOffBar(ORC, d8 + 3, dice) : table.cardView(id).press(`Apply to ${ORC}`, dice);
  }
  const find = (uuid) => gm.client.database.find(uuid);
  const speed = () => Number.parseInt(gm.client.host.sheet(gm.actor(ORC)).speed);
  const drawn = (tab = gm) => tab.card().texts(".hitloc-draw");
  return { ...seats, hit, find, speed, drawn };
}

describe("a value", () => {
  const frightened = (value, points, duration) => ({
    condition: "status:frightened",
    threshold: { points },
    value,
    duration,
  });

  test.for(["dnd5e", "pf2e"])("in %s is the highest of its causes, and Undo lowers it again", async (system) => {
    const { gm, hit } = await open(system, [frightened(2, 1), frightened(3, 5)]);
    await hit();
    expect(gm.icons(ORC)).toEqual(["Frightened 2"]);
    await hit({ d8: 2 });
    expect(gm.icons(ORC)).toEqual(["Frightened 3"]);
    expect(gm.card().text).toContain("Frightened 3");
    await gm.card().undo();
    expect(gm.icons(ORC)).toEqual(["Frightened 2"]);
    await gm.card(0).undo();
    expect(gm.icons(ORC)).toEqual([]);
    expect(gm.warnings).toEqual([]);
  });

  test.for(["d20", "pf2e"])("in %s falls when the higher one runs out", async (system) => {
    const stunned = [{ value: 1 }, { value: 3, duration: ROUND }].map((each) => ({ condition: "stunned", ...each }));
    const { gm, hit } = await open(system, stunned);
    await hit();
    expect(gm.icons(ORC)).toEqual(["Stunned 3"]);
    await gm.combat("nextRound", 2);
    expect(gm.icons(ORC)).toEqual(["Stunned 1"]);
  });

  test("in pf2e leaves a condition that was set by hand as it was", async () => {
    const { gm, hit, items } = await open("pf2e", [frightened(2, 1)]);
    await gm.act(() => gm.actor(ORC).toggleStatusEffect("frightened"));
    await hit();
    expect(items(ORC)).toEqual(["Frightened 1", "Frightened 2"]);
    await gm.card().undo();
    expect(items(ORC)).toEqual(["Frightened 1"]);
  });

  test("in pf2e that the GM has raised outlasts the hit", async () => {
    const { gm, hit, items } = await open("pf2e", [frightened(2, 1)]);
    await hit();
    await gm.act(() => gm.actor(ORC).items.getName("Frightened 2").update({ "system.value.value": 4 }));
    await gm.card().undo();
    expect(items(ORC)).toEqual(["Frightened 4"]);
  });
});

describe("a link", () => {
  test.for([...SYSTEMS.map((system) => [system, LIMP]), ["pf2e", HOBBLED], ["d20", EFFECT], ["dnd5e", EFFECT]])(
    "in %s to %s slows its victim until Undo, and again until its time is up",
    async ([system, uuid]) => {
      const { gm, hit, speed } = await open(system, [{ condition: `link:${uuid}`, duration: ROUND }]);
      const whole = speed();
      await hit();
      expect(speed()).toBe(whole - 10);
      expect(gm.card().within(".hitloc-words").text).toMatch(/^(Limp|Hobbled)$/);
      await gm.card().undo();
      expect(speed()).toBe(whole);
      await gm.card().applyAll();
      expect(speed()).toBe(whole - 10);
      await gm.combat("nextRound", 2);
      expect(speed()).toBe(whole);
      expect(gm.warnings).toEqual([]);
    },
  );

  test.for(CORES)("that two hits bring is one copy, with its icon on the token (v%i)", async (core) => {
    const { gm, hit, speed } = await open("d20", [{ condition: `link:${EFFECT}` }], { core });
    const whole = speed();
    await hit();
    await hit();
    expect(gm.icons(ORC)).toEqual(["Hobbled"]);
    await gm.card(0).undo();
    expect(speed()).toBe(whole - 10);
  });

  test("with damage each turn brings pf2e's persistent damage, and Undo takes both", async () => {
    const { gm, hit, items } = await open("pf2e", [{ condition: `link:${HOBBLED}`, ongoing: { formula: "1d4" } }]);
    await hit();
    expect(items(ORC)).toEqual(["Hobbled", expect.stringMatching(/^Persistent Damage/)]);
    await gm.card().undo();
    expect(items(ORC)).toEqual([]);
  });

  test("keeps its name and its Undo after the original is deleted", async () => {
    const { gm, hit, find } = await open("dnd5e", [{ condition: `link:${HOBBLED}`, name: "Hobbled" }]);
    await hit();
    await gm.act(() => find(HOBBLED).delete());
    await gm.combat("nextRound");
    expect(gm.actor(ORC).items.getName("Hobbled")).toBeDefined();
    await gm.card().undo();
    expect(gm.actor(ORC).items.getName("Hobbled")).toBeUndefined();
  });

  test("ends when its item is deleted from the sheet", async () => {
    const { gm, hit } = await open("d20", [{ condition: `link:${LIMP}` }]);
    await hit();
    const body = await gm.open("body", ORC);
    expect(body.offers(/^End/)).toBe(true);
    await gm.act(() => gm.actor(ORC).items.getName("Limp").delete());
    expect(body.offers(/^End/)).toBe(false);
  });

  test("to an Active Effect in pf2e says what to link instead, and the rest applies", async () => {
    const id = "Imported00000000";
    const effects = [{ condition: `link:Item.${id}.ActiveEffect.${id}` }, { condition: "prone" }];
    const { gm, hit, items } = await open("pf2e", effects);
    const item = { _id: id, name: "Imported", type: "effect", effects: [{ _id: id, name: "Imported" }] };
    await gm.act(() => gm.client.database.create("Item", null, [item], { keepId: true }));
    await hit();
    expect(items(ORC)).toEqual(["Prone"]);
    expect(gm.card().within(".is-refused").text).toContain("Link one of its effect items");
  });

  test("to an effect that a compendium's item has lost is skipped, with no tick", async () => {
    const effects = [{ condition: `link:${LIMP}.ActiveEffect.Lost000000000000`, name: "Lost" }, { condition: "prone" }];
    const { gm, hit } = await open("d20", effects);
    await hit();
    expect(gm.icons(ORC)).toEqual(["Prone"]);
    const row = gm.card().within(".is-refused");
    expect(row.text).toMatch(/Lost.*links to something that was deleted/);
    expect(row.within(".hitloc-tick").isShown).toBe(false);
  });
});

describe("a table", () => {
  const ROLL = [{ condition: `table:${TABLE}` }];

  test.for(SYSTEMS)("in %s is drawn once, through Undo and a reload, and shows its link", async (system) => {
    const { table, gm, player, hit, drawn, find } = await open(system, ROLL);
    const before = find(TABLE).toObject();
    await hit({ draw: 3 });
    const result = ["Lingering Injuries 3 Torn knee You have a Limp until it is set."];
    expect(drawn()).toEqual(result);
    expect(drawn(player)).toEqual(result);
    expect(gm.card().within(".hitloc-draw a").element.dataset.uuid).toBe(LIMP);
    expect(gm.messages.filter((text) => text.includes("Torn knee"))).toHaveLength(1);
    expect(gm.icons(ORC)).toEqual([]);
    await gm.card().undo();
    expect(drawn()).toEqual([]);
    await gm.card().applyAll({ d6: 1 });
    expect(find(TABLE).toObject()).toEqual(before);
    expect(drawn(await table.reload(gm))).toEqual(result);
  });

  test("in a compendium links to a result that is a document", async () => {
    const condition = "table:Compendium.world.injuries.RollTable.OldWounds0000000";
    const { gm, hit, drawn } = await open("d20", [{ condition }]);
    await hit({ draw: 5 });
    expect(drawn()).toEqual(["Old Wounds 5 Rattled"]);
    expect(gm.card().within(".hitloc-draw a").element.dataset.uuid).toBe("Item.Rattled000000000");
  });

  test("keeps a secret block and a hidden roll off the card, and the block out of its message", async () => {
    const { gm, player, hit, drawn, find } = await open("d20", ROLL);
    await gm.act(() => find(TABLE).update({ displayRoll: false }));
    await hit({ draw: 6 });
    expect(drawn(player)).toEqual(["Lingering Injuries Deep ache Something is wrong inside."]);
    expect(JSON.stringify(player.game.messages.map((message) => message.toObject()))).not.toContain("festers");
  });

  test("is not shown to a player who may know nothing of the victim's harm", async () => {
    const { player, hit, drawn } = await open("d20", ROLL, { settings: { playersSee: "nothing" } });
    await hit({ draw: 1 });
    expect(drawn()).toHaveLength(1);
    expect(player.card().element.innerHTML).not.toMatch(/Scar|Lingering/);
  });

  test("without a formula stays unwritten, and a name with markup stays text", async () => {
    const { gm, hit, drawn, find } = await open("d20", ROLL);
    await gm.act(() => find(TABLE).update({ formula: "", results: [{ name: "<b>Ow</b>", range: [1, 6] }] }));
    await hit({ draw: 2 });
    expect(drawn()).toEqual(["Lingering Injuries 2 <b>Ow</b>"]);
    expect(find(TABLE).formula).toBe("");
  });

  test("with nothing left says so, and is drawn from once it is filled and the hit applied again", async () => {
    const { gm, hit, drawn, find } = await open("d20", ROLL);
    const { results } = find(TABLE).toObject();
    await gm.act(() => find(TABLE).update({ results: [] }));
    await hit();
    expect(gm.card().within(".is-refused").text).toContain("no result to draw");
    await gm.act(() => find(TABLE).update({ results }));
    await gm.card().undo();
    await gm.card().applyAll({ d6: 1 });
    expect(drawn()).toEqual([expect.stringContaining("Scar")]);
  });

  test("behind a save is drawn only on a failure, which the GM can overrule", async () => {
    const save = { formula: "1d20", direction: "over", against: 10 };
    const { gm, hit, drawn } = await open("d20", [{ ...ROLL[0], save }]);
    await hit();
    expect(gm.card().text).toContain("Roll on Lingering Injuries");
    await gm.card().applyAll({ d20: 15 });
    expect(drawn()).toEqual([]);
    await gm.card().press(/fail/i, { d6: 1 });
    expect(drawn()).toEqual([expect.stringContaining("Scar")]);
  });
});

test("a row words its damage each turn, the save that ends that, and its ending", async () => {
  const save = { formula: "1d20", direction: "over", against: 12 };
  const ongoing = { formula: "1d8", type: "slashing", save };
  const { gm, hit } = await open("dnd5e", [{ condition: "bleeding", ongoing, duration: { until: "longRest" }, save }]);
  await hit();
  expect(gm.card().within("button.hitloc-row").text).toMatch(
    /^Bleeding \(until a long rest\).*Deals 1d8 damage each turn \([Ss]lashing\)\. A save each turn ends it\..*Save: roll 12 or more \(1d20\)/,
  );
});
