import {
  applyAll,
  button,
  card,
  cards,
  defeated,
  expectIcons,
  fromHud,
  heal,
  notice,
  pick,
  press,
  set,
  stamina,
  undo,
  windowOf,
  wound,
} from "./play.js";
import { expect, test } from "./table.js";

const CRITICALS = { settings: { "star-frontiers-criticals": true } };
const LASTING = { settings: { "star-frontiers-lastingInjuries": true } };
const aftermath = (gm) => notice(gm, "After the fight").last();
const body = (seat) => windowOf(seat, "body-window");

async function callAftermath(gm) {
  await press(gm, gm, "After the fight");
  return aftermath(gm);
}

test.describe("critical hits", () => {
  async function coma(table) {
    const { gm } = await table.open(CRITICALS);
    await wound(gm, "Thug 1", "head", 10);
    await applyAll(gm, { d100: [1, 1, 99], d10: [1, 1] });
    await expectIcons(gm, "Thug 1", ["Coma (2 hours left)"]);
    return gm;
  }

  test("a coma stops in a freeze field, then runs out into a death that the GM confirms", async ({ table }) => {
    const gm = await coma(table);
    const list = await callAftermath(gm);
    await press(gm, list, "An hour");
    await press(gm, list, "Freeze field");
    await press(gm, list, "A day");
    await expectIcons(gm, "Thug 1", ["Coma (frozen at 1 hour)"]);
    await press(gm, list, "End freeze field");
    await press(gm, list, "10 minutes");
    await expectIcons(gm, "Thug 1", ["Coma (50 minutes left)"]);
    await press(gm, list, "An hour");
    await expectIcons(gm, "Thug 1", ["Coma"]);
    await press(gm, notice(gm, "Time is up for Thug 1"), "Confirm: Dead");
    await expectIcons(gm, "Thug 1", ["Dead"]);
    expect(await defeated(gm)).toEqual(["Thug 1"]);
    await undo(gm);
    await expectIcons(gm, "Thug 1", []);
    expect(await defeated(gm)).toEqual([]);
  });

  test("treatment ends a coma", async ({ table }) => {
    const gm = await coma(table);
    await press(gm, await callAftermath(gm), "Treated");
    await expectIcons(gm, "Thug 1", []);
  });

  test("a limb stays incapacitated until Stamina is full, and one actor can be exempt", async ({ table }) => {
    const { gm } = await table.open(CRITICALS);
    await wound(gm, "Thug 1", "left-arm", 12);
    await applyAll(gm);
    await heal(gm, "Thug 1", 44);
    await expectIcons(gm, "Thug 1", ["Incapacitated: Left arm"]);
    await heal(gm, "Thug 1", 45);
    await expectIcons(gm, "Thug 1", []);

    await wound(gm, "Thug 1", "chest", 16);
    await expect(button(card(gm), /^Dead/)).toBeVisible();
    await fromHud(gm, "Thug 1", "Body");
    await set(gm, body(gm), "Critical hits", "Off");
    await expect(button(card(gm), /^Dead/)).toHaveCount(0);
  });

  test("the sheet's knockout becomes a button", async ({ table }) => {
    const { gm, player } = await table.open({ cards: "N" });
    await player.attack("Club", { dice: { d100: [20, 37], d10: 2 } });
    await pick(player, "chest");
    await press(gm, card(gm), /^Unconscious \(37 turns\)/);
    await expectIcons(gm, "Thug 1", ["Unconscious (37 turns left)"]);
  });

  test("so does the knockout of a weapon that deals no damage", async ({ table }) => {
    const { gm, player } = await table.open({ cards: "N" });
    await gm.evaluate(async () => {
      await game.actors.getName("Rook").items.getName("Club").update({ "system.damageFormula": "" });
    });
    await table.settled();
    await player.attack("Club", { dice: { d100: [20, 37] } });
    await applyAll(gm);
    await expectIcons(gm, "Thug 1", ["Unconscious (37 turns left)"]);
    expect(await stamina(gm, "Thug 1")).toBe(45);
  });
});

test.describe("species", () => {
  test("a Yazirian's wing, a Vrusk's eight legs and a Dralasite's lack of parts", async ({ table }) => {
    const { gm } = await table.open();
    await wound(gm, "Yazirian", "right-arm", 30);
    await set(gm, card(gm), "It hit the wing", true);
    await applyAll(gm);
    await expectIcons(gm, "Yazirian", ["Cannot glide: Right wing"]);

    await wound(gm, "Vrusk", "right-leg", 2);
    await table.force({ d8: 7 });
    await set(gm, card(gm), /^From behind/, true);
    await expect(card(gm).locator(".hitloc-headline")).toHaveText("Leg 7");

    await wound(gm, "Dralasite", "right-hand", 200);
    await applyAll(gm);
    await expectIcons(gm, "Dralasite", ["Dead"]);
  });

  test("an unknown race is named, and the GM picks a body", async ({ table }) => {
    const { gm } = await table.open();
    await gm.evaluate(async () => {
      const rook = game.actors.getName("Rook");
      await rook.items.find(({ type }) => type === "race").update({ name: "Osakar", "system.key": "" });
      await rook.update({ "system.race": "Osakar" });
    });
    await wound(gm, "Rook", "head", 9);
    await expect(card(gm)).toContainText(/No body plan fits Rook's race “Osakar.*Body window/);
    await fromHud(gm, "Rook", "Body");
    await set(gm, body(gm), "Body plan", "Dralasite");
    await expect(card(gm)).not.toContainText("Dazed");
    await expect(card(gm)).not.toContainText("No body plan");
  });
});

test("a victim's owner is reminded at its turn, and can stand up", async ({ table }) => {
  const { gm, player } = await table.open();
  await wound(gm, "Rook", "right-leg", 28);
  await applyAll(gm, { d100: 99, d10: 3 });
  await gm.combat("Next Turn", 6);
  const reminder = notice(player, "Rook is up");
  await expect(reminder).toContainText("A numbed leg halves movement");
  await expect(button(reminder, "End")).toHaveCount(0);
  await press(player, reminder, "Stand up");
  await expectIcons(player, "Rook", ["Numbed: Right leg (3 turns left)"]);
});

test("healing wakes somebody at 0, and offers to revive the dead", async ({ table }) => {
  const { gm } = await table.open();
  await wound(gm, "Thug 1", "chest", 45);
  await applyAll(gm, { d100: 1 });
  await expectIcons(gm, "Thug 1", ["Unconscious"]);
  await heal(gm, "Thug 1", 1);
  await expectIcons(gm, "Thug 1", []);

  await wound(gm, "Thug 1", "chest", 2);
  await applyAll(gm);
  await heal(gm, "Thug 1", 10);
  await expectIcons(gm, "Thug 1", ["Dead"]);
  await press(gm, notice(gm, "Revive Thug 1?"), "Revive");
  await expectIcons(gm, "Thug 1", []);
  expect(await defeated(gm)).toEqual([]);
});

test("the end of a fight rolls once for each badly hurt limb; the penalty is edited, offered and removed", async ({
  table,
}) => {
  const { gm, player } = await table.open(LASTING);
  for (const part of ["right-arm", "right-arm", "left-arm"]) {
    await wound(gm, "Rook", part, 28);
    await applyAll(gm, { d10: 1 });
  }
  await table.force({ d10: [1, 2] });
  await gm.combat("End Combat");
  await expect(aftermath(gm)).toContainText("Rook, Right arm: rolled 1, a lasting injury.");
  await expect(aftermath(gm)).toContainText("Rook, Left arm: rolled 2, it mends.");
  await press(gm, aftermath(gm), "A turn");
  await expectIcons(gm, "Rook", []);

  await wound(gm, "Rook", "right-arm", 28);
  await applyAll(gm, { d10: 1 });
  await press(gm, await callAftermath(gm), "Roll lasting injuries", { d10: 1 });
  await expect(aftermath(gm)).toContainText("Right arm: −10 in all.");

  await player.attack("Laser Pistol", { dice: { d100: 75 } });
  await player.getByRole("button", { name: "Close Window" }).click();
  await set(player, card(player), "Uses the injured Right arm: −10", true);
  await expect(card(player)).toContainText("turns the sheet's hit into a miss");

  await fromHud(gm, "Rook", "Body");
  await set(gm, body(gm), "Penalty", -25);
  await expect(body(gm)).toContainText("Right arm: −30 in all, over half of maximum Stamina");
  await press(gm, body(gm).getByRole("listitem").filter({ hasText: "Lasting injury" }).first(), "End");
  await expect(body(gm)).toContainText("Right arm: −5 in all.");
  await expect(cards(gm)).toHaveCount(5);
});

test("the Body window opens from the sheet, follows the clock, and only the GM can end a condition", async ({
  table,
}) => {
  const { gm, player } = await table.open();
  await wound(gm, "Rook", "left-arm", 28);
  await applyAll(gm, { d10: 3 });
  await press(player, player.sheet, /Body/);
  await expect(body(player)).toContainText("Numbed: Left arm 3 turns left");
  await expect(body(player).locator(".hitloc-shape.is-hurt")).toHaveAttribute("data-part", "left-arm");
  await expect(button(body(player), "End")).toHaveCount(0);
  await gm.combat("Next Round", 2);
  await expect(body(player)).toContainText("2 turns left");
  await fromHud(gm, "Rook", "Body");
  await press(gm, body(gm), "End");
  await expect(body(player)).toContainText("No conditions");
});

test("one command removes every condition of ours, and nobody else's", async ({ table }) => {
  const { gm } = await table.open();
  for (const victim of ["Thug 1", "Rook"]) {
    await wound(gm, victim, "left-arm", 28);
    await applyAll(gm);
  }
  await gm.evaluate(() =>
    game.actors
      .getName("Rook")
      .toggleStatusEffect("prone")
      .then(() => null),
  );
  await wound(gm, "Thug 2", "chest", 99);
  await applyAll(gm);
  await gm.evaluate(() => void game.modules.get("hit-locations").api.clearConditions());
  await press(gm, gm, "Yes");
  await expectIcons(gm, "Thug 1", []);
  await expectIcons(gm, "Rook", ["Prone"]);
  expect(await gm.icons("Thug 2")).toEqual([]);
  expect(await defeated(gm)).toEqual(["Thug 2"]);
  expect(await stamina(gm, "Rook")).toBe(27);
});

test("a death that the GM takes off the sheet leaves its victim unconscious, and back in the fight's order", async ({
  table,
}) => {
  const { gm } = await table.open();
  await wound(gm, "Rook", "chest", 99);
  await applyAll(gm);
  await gm.evaluate(() =>
    game.actors
      .getName("Rook")
      .effects.contents[0].delete()
      .then(() => null),
  );
  await expectIcons(gm, "Rook", ["Unconscious"]);
  expect(await defeated(gm)).toEqual([]);
});
