import { describe, expect, test } from "vitest";
import { CORES, openTable } from "../../../support/open-table.js";

const CRITICALS = { "star-frontiers-criticals": true };
const LASTING = { "star-frontiers-lastingInjuries": true };

async function callAftermath(gm) {
  await gm.command("aftermath");
  return gm.notice("After the fight");
}

describe("critical hits", () => {
  async function coma(core) {
    const { gm } = await openTable({ core, settings: CRITICALS });
    await gm.wound("Thug 1", "head", 10);
    await gm.card().applyAll({ d100: [1, 1, 99], d10: [1, 1] });
    expect(gm.clocks("Thug 1")).toEqual(["Coma 7200"]);
    return gm;
  }

  test.for(CORES)(
    "a coma stops in a freeze field, then runs out into a death that the GM confirms (v%i)",
    async (core) => {
      const gm = await coma(core);
      const list = await callAftermath(gm);
      await list.press("An hour");
      await list.press("Freeze field");
      await list.press("A day");
      expect(gm.clocks("Thug 1")).toEqual(["Coma 3600"]);
      expect(list.text).toContain("frozen at 1 hour");
      await list.press("End freeze field");
      await list.press("10 minutes");
      expect(list.text).toContain("50 minutes left");
      await list.press("An hour");
      expect(gm.icons("Thug 1")).toEqual(["Coma"]);
      await gm.notice("Time is up for Thug 1").press("Confirm: Dead");
      expect(gm.icons("Thug 1")).toEqual(["Dead"]);
      expect(gm.defeated).toEqual(["Thug 1"]);
      await gm.card().undo();
      expect(gm.icons("Thug 1")).toEqual([]);
      expect(gm.defeated).toEqual([]);
    },
  );

  test("treatment ends a coma", async () => {
    const gm = await coma();
    await (await callAftermath(gm)).press("Treat");
    expect(gm.icons("Thug 1")).toEqual([]);
  });

  test("a limb stays incapacitated until Stamina is full, and one actor can be exempt", async () => {
    const { gm } = await openTable({ settings: CRITICALS });
    await gm.wound("Thug 1", "left-arm", 12);
    await gm.card().applyAll();
    await gm.setStamina("Thug 1", 44);
    expect(gm.icons("Thug 1")).toEqual(["Incapacitated: Left arm"]);
    await gm.setStamina("Thug 1", 45);
    expect(gm.icons("Thug 1")).toEqual([]);

    await gm.wound("Thug 1", "chest", 16);
    expect(gm.card().offers(/^Dead/)).toBe(true);
    await (await gm.open("body", "Thug 1")).set("Critical hits", "Off");
    expect(gm.card().offers(/^Dead/)).toBe(false);
  });
});

describe("the sheet's knockout", () => {
  test("becomes a button", async () => {
    const { gm, player } = await openTable({ cards: "N" });
    await player.attack("Club", { dice: { d100: [20, 37], d10: 2 } });
    await player.bump.pick("chest");
    await gm.card().press(/^Unconscious \(37 turns\)/);
    expect(gm.clocks("Thug 1")).toEqual(["Unconscious 222"]);
  });

  test("counts for a weapon that deals no damage", async () => {
    const { table, gm, player } = await openTable({ cards: "N" });
    await gm.act(() => gm.actor("Rook").items.getName("Club").update({ "system.damageFormula": "" }));
    await player.attack("Club", { dice: { d100: [20, 37] } });
    await gm.card().applyAll();
    expect(gm.clocks("Thug 1")).toEqual(["Unconscious 222"]);
    expect(table.stamina("Thug 1")).toBe(45);
  });
});

describe("species", () => {
  test("a Yazirian's wing, a Vrusk's eight legs and a Dralasite's lack of parts", async () => {
    const { table, gm } = await openTable();
    await table.pullDownWalls();
    await gm.wound("Yazirian", "right-arm", 30);
    await gm.card().set("It hit the wing", true);
    await gm.card().applyAll();
    expect(gm.icons("Yazirian")).toEqual(["Cannot glide: Right wing"]);

    await gm.wound("Vrusk", "right-leg", 2);
    await gm.card().set(/^From behind/, true, { d8: 7 });
    expect(gm.card().headline).toBe("Leg 7");

    await gm.wound("Dralasite", "right-hand", 200);
    await gm.card().applyAll();
    expect(gm.icons("Dralasite")).toEqual(["Dead"]);
  });

  test("an unknown race is named, and the GM picks a body", async () => {
    const { gm } = await openTable();
    const race = gm.actor("Rook").items.find(({ type }) => type === "race");
    await gm.act(() => race.update({ name: "Osakar", "system.key": "" }));
    await gm.updateActor("Rook", { "system.race": "Osakar" });
    await gm.wound("Rook", "head", 9);
    expect(gm.card().text).toMatch(/No body plan fits Rook's race “Osakar.*Body window/);
    await (await gm.open("body", "Rook")).set("Body plan", "Dralasite");
    expect(gm.card().text).not.toContain("Dazed");
    expect(gm.card().text).not.toContain("No body plan");
  });
});

test("healing wakes somebody at 0, and offers to revive the dead", async () => {
  const { gm } = await openTable();
  await gm.wound("Thug 1", "chest", 45);
  await gm.card().applyAll({ d100: 1 });
  expect(gm.icons("Thug 1")).toEqual(["Unconscious"]);
  await gm.setStamina("Thug 1", 1);
  expect(gm.icons("Thug 1")).toEqual([]);

  await gm.wound("Thug 1", "chest", 2);
  await gm.card().applyAll();
  await gm.setStamina("Thug 1", 10);
  expect(gm.icons("Thug 1")).toEqual(["Dead"]);
  await gm.notice("Revive Thug 1?").press("Revive");
  expect(gm.icons("Thug 1")).toEqual([]);
  expect(gm.defeated).toEqual([]);
});

test("a death that the GM takes off the sheet leaves its victim unconscious, and back in the fight's order", async () => {
  const { gm } = await openTable();
  await gm.wound("Rook", "chest", 99);
  await gm.card().applyAll();
  await gm.act(() => gm.actor("Rook").effects.contents[0].delete());
  expect(gm.icons("Rook")).toEqual(["Unconscious"]);
  expect(gm.defeated).toEqual([]);
});

test("the end of a fight rolls once for each badly hurt limb; the penalty is edited, offered and removed", async () => {
  const { gm, player } = await openTable({ settings: LASTING });
  const aftermath = gm.notice("After the fight");
  for (const part of ["right-arm", "right-arm", "left-arm"]) {
    await gm.wound("Rook", part, 28);
    await gm.card().applyAll({ d10: 1 });
  }
  await gm.combat("delete");
  await player.notice("After the fight").press("Roll for lasting injuries", { d10: [1, 2] });
  expect(aftermath.text).toContain("Rook, Right arm: rolled 1, a lasting injury.");
  expect(aftermath.text).toContain("Rook, Left arm: rolled 2, it heals.");
  await aftermath.press("A turn");
  expect(gm.icons("Rook")).toEqual([]);

  await gm.wound("Rook", "right-arm", 28);
  await gm.card().applyAll({ d10: 1 });
  await gm.command("aftermath");
  await aftermath.press("Roll lasting injuries", { d10: 1 });
  expect(aftermath.text).toContain("Right arm: −10 in all.");

  await player.attack("Laser Pistol", { dice: { d100: 55 } });
  await player.bump.close();
  await player.card().set("Uses the injured Right arm: −10", true);
  expect(player.card().text).toContain("turns the sheet's hit into a miss");

  const body = await gm.open("body", "Rook");
  const injury = body.within("li:has(input)");
  expect(injury.text).toContain("Lasting injury");
  await injury.set("Penalty", -30);
  expect(body.text).toContain("Right arm: −30 in all, over half of maximum Stamina");
  await injury.press("End");
  expect(body.text).not.toContain("in all");
  expect(gm.cards).toHaveLength(5);
});

test("undoing the first of two hits takes its damage, conditions, wear and lasting injury, and leaves the second", async () => {
  const { table, gm, player } = await openTable({ cards: "N", settings: LASTING });
  const full = table.stamina("Guard");
  const guard = gm.actor("Guard");
  await player.target("Guard");
  for (const [roll, part, damage, dice] of [
    [45, "right-arm", 70, { d10: 9 }],
    [6, "head", 14, { d100: 99 }],
  ]) {
    await player.attack("Auto Pistol", { dice: { d100: roll } });
    await player.bump.pick(part);
    await gm.card().set(/^Damage \(/, damage);
    await gm.card().applyAll(dice);
  }
  table.hub.dice.force({ d10: 1 });
  await gm.combat("delete");
  expect(table.conditions("Guard")).toEqual(["dazed", "lasting-injury right-arm", "numbed right-arm"]);

  await gm.card(0).undo();
  expect(table.stamina("Guard")).toBe(full - 7);
  expect(guard.effects.map(({ name }) => name)).toEqual(["Dazed"]);
  expect(guard.items.getName("Skeinsuit").system.accumulatedDamage).toBe(7);
});

test.for(CORES)("one command removes every condition of ours, and nobody else's (v%i)", async (core) => {
  const { table, gm } = await openTable({ core });
  for (const victim of ["Thug 1", "Rook"]) {
    await gm.wound(victim, "left-arm", 28);
    await gm.card().applyAll();
  }
  await gm.act(() => gm.actor("Rook").toggleStatusEffect("prone"));
  await gm.wound("Thug 2", "chest", 99);
  await gm.card().applyAll();
  await gm.act(() => void gm.api.clearConditions());
  await gm.dialog.press("Yes");
  expect(gm.icons("Thug 1")).toEqual([]);
  expect(gm.icons("Rook")).toEqual(["Prone"]);
  expect(gm.icons("Thug 2")).toEqual([]);
  expect(gm.defeated).toEqual(["Thug 2"]);
  expect(table.stamina("Rook")).toBe(27);
});
