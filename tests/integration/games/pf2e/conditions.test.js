import { describe, expect, test } from "vitest";
import { AT, bodyWith, openPf2e } from "../../../support/pf2e-table.js";

const ROUND = { formula: "1", unit: "rounds" };

/** A hit on Orc 1's head brings this condition, with no save. */
async function openBringing(condition, duration) {
  const game = await openPf2e(bodyWith([{ threshold: { points: 1 }, condition, duration }]));
  return { ...game, hit: (victim) => game.strike(1, { d6: 1 }, { victim, d20: 14 }) };
}

const toggle = (gm, name, slug) => gm.act(() => gm.actor(name).toggleStatusEffect(slug));

describe("a condition", () => {
  test.for([
    ["stunned", "condition", "Stunned 1"],
    ["prone", "condition", "Prone"],
    ["status:frightened", "condition", "Frightened 1"],
    ["winded", "effect", "Winded"],
  ])("%s is an item of type %s, which its clock ends", async ([condition, type, name]) => {
    const { gm, hit, items } = await openBringing(condition, ROUND);
    await hit();
    expect(gm.actor("Orc 1").items.getName(name)?.type).toBe(type);
    expect(gm.icons("Orc 1")).toEqual([name]);
    await gm.combat("nextRound", 2);
    expect(items("Orc 1")).toEqual([]);
    expect(gm.warnings).toEqual([]);
  });

  test("still ends after the GM has reloaded", async () => {
    const { table, gm, hit } = await openBringing("stunned", ROUND);
    await hit();
    const reloaded = await table.reload(gm);
    expect(reloaded.icons("Orc 1")).toEqual(["Stunned 1"]);
    await reloaded.combat("nextRound", 2);
    expect(reloaded.icons("Orc 1")).toEqual([]);
  });

  test("of death is the one Active Effect", async () => {
    const { gm, hit } = await openBringing("dead");
    await hit();
    expect([...gm.actor("Orc 1").statuses]).toEqual(["dead"]);
    await gm.card().undo();
    expect(gm.icons("Orc 1")).toEqual([]);
  });

  test("is not given to the immune, and nobody is warned", async () => {
    const { gm, hit, items, wounds } = await openBringing("unconscious");
    await hit("Golem");
    expect(wounds("Golem")).toEqual({ head: 4 });
    expect(items("Golem")).toEqual([]);
    expect(gm.notices).toEqual([]);
  });

  test("that is deleted by hand leaves the Body window, and stays gone", async () => {
    const { gm, hit, items } = await openBringing("stunned");
    await hit();
    const body = await gm.open("body", "Orc 1");
    const listed = () => body.texts("button").filter((text) => text === "End").length;
    expect(listed()).toBe(1);
    await toggle(gm, "Orc 1", "stunned");
    expect(listed()).toBe(0);
    await gm.combat("nextRound");
    await gm.card().undo();
    expect(items("Orc 1")).toEqual([]);
    expect(gm.warnings).toEqual([]);
  });

  test("that was there before the hit is not doubled, and outlasts its Undo", async () => {
    const { gm, hit, items } = await openBringing("prone");
    await toggle(gm, "Orc 1", "prone");
    await hit();
    expect(items("Orc 1")).toEqual(["Prone"]);
    await gm.card().undo();
    expect(items("Orc 1")).toEqual(["Prone"]);
  });

  test("whose value somebody has raised outlasts its clock", async () => {
    const { gm, hit, items } = await openBringing("stunned", ROUND);
    await hit();
    await gm.act(() => gm.actor("Orc 1").items.getName("Stunned 1").update({ "system.value.value": 3 }));
    await gm.combat("nextRound", 2);
    expect(items("Orc 1")).toEqual(["Stunned 3"]);
    expect(gm.warnings).toEqual([]);
  });
});

describe("what Unconscious grants", () => {
  test("goes with Undo", async () => {
    const { gm, hit, items } = await openBringing("unconscious");
    await hit();
    expect(items("Orc 1")).toEqual(["Blinded", "Prone", "Unconscious"]);
    await gm.card().undo();
    expect(items("Orc 1")).toEqual([]);
    expect(gm.warnings).toEqual([]);
  });

  test("leaves the victim prone on waking", async () => {
    const { gm, hit, items } = await openBringing("unconscious", ROUND);
    await hit();
    await gm.combat("nextRound", 2);
    expect(items("Orc 1")).toEqual(["Prone"]);
  });

  test("does not take an earlier Prone away with Undo", async () => {
    const { gm, hit, items } = await openBringing("unconscious");
    await toggle(gm, "Orc 1", "prone");
    await hit();
    await gm.card().undo();
    expect(items("Orc 1")).toEqual(["Prone"]);
  });
});

test.for([
  { level: 1, d20: 12, expected: ["Clumsy 2"] },
  { level: 1, d20: 13, expected: [] },
  { level: 3, d20: 15, expected: ["Clumsy 2"] },
  { level: 3, d20: 16, expected: [] },
])("a Fortitude save of $d20 + 4 at level $level leaves $expected", async ({ level, d20, expected }) => {
  const { gm, strike, items } = await openPf2e();
  await gm.updateActor("Orc 1", { "system.details.level.value": level });
  await strike(1, { d20: AT.leg }, { d20: 20 });
  await gm.card().applyAll({ d20 });
  expect(items("Orc 1")).toEqual(expected);
});

test("cover is an effect that ends with a move, and stops no applied damage", async () => {
  const { gm, strike, items, wounds } = await openPf2e(bodyWith([]));
  await gm.takeCover("Orc 1", "Full");
  expect(items("Orc 1")).toEqual([expect.stringContaining("over")]);
  await strike(1, { d6: 1 });
  expect(wounds("Orc 1")).toEqual({ head: 4 });
  await gm.act(() => gm.token("Orc 1").update({ x: 400 }));
  expect(items("Orc 1")).toEqual([]);
  expect(gm.warnings).toEqual([]);
});

describe("an aim", () => {
  async function openAiming() {
    const game = await openPf2e();
    await (await game.player.open("aim", "Fighter")).pick("head");
    const formulas = () =>
      game.gm.game.messages
        .filter(({ flags }) => flags.pf2e?.context?.type === "attack-roll")
        .map(({ rolls }) => rolls[0].formula);
    return { ...game, formulas };
  }

  test("is the penalty of one attack roll, and the location of that attack's damage alone", async () => {
    const { strike, items, wounds, formulas, gm, player } = await openAiming();
    expect(items("Fighter")).toEqual([expect.stringContaining("Head")]);
    await strike(1, {}, { d20: 15 });
    expect(items("Fighter")).toEqual([]);
    await strike(1);
    expect(formulas()).toEqual(["1d20 + 1", "1d20 + 5"]);
    expect(wounds("Orc 1")).toEqual({ head: 4 });
    expect([...gm.warnings, ...player.warnings]).toEqual([]);
  });

  test("is spent by a miss", async () => {
    const { player, strike, located, formulas } = await openAiming();
    await player.attack("Longsword", { dice: { d20: 2 } });
    await strike(1);
    expect(formulas()).toEqual(["1d20 + 1", "1d20 + 5"]);
    expect(located()).toEqual([]);
  });

  test("costs nothing against another target", async () => {
    const { strike, located, formulas } = await openAiming();
    await strike(1, {}, { victim: "Orc 2" });
    expect(formulas()).toEqual(["1d20 + 5"]);
    expect(located()).toEqual([]);
  });
});
