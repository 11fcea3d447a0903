import { describe, expect, test } from "vitest";
import { starFrontiers } from "../../../../src/rules/index.ts";

const TARGET = { stamina: 45, maxStamina: 45, str: 40, dex: 50, rs: 55 };

const hit = (part, damage, { bodyPlan, criticals, ...target } = {}) =>
  starFrontiers.injure({ part, damage, bodyPlan, target: { ...TARGET, ...target } }, { criticals });
const conditions = (...args) => hit(...args).consequences.map(({ condition }) => condition);
const turns = (formula) => ({ formula, unit: "turns" });

test.each([
  ["head", 4, []],
  ["head", 5, ["dazed"]],
  ["head", 22, ["dazed"]],
  ["head", 23, ["dazed", "unconscious"]],
  ["chest", 22, []],
  ["chest", 23, ["knocked-back"]],
  ["abdomen", 22, []],
  ["abdomen", 23, ["winded"]],
  ["left-arm", 22, []],
  ["left-arm", 23, ["numbed"]],
  ["right-hand", 4, []],
  ["right-hand", 5, ["dropped"]],
  ["right-hand", 22, ["dropped"]],
  ["right-hand", 23, ["dropped", "numbed"]],
  ["left-leg", 4, []],
  ["left-leg", 5, ["prone"]],
  ["left-leg", 22, ["prone"]],
  ["left-leg", 23, ["prone", "numbed"]],
])("against Stamina 45, a hit on the %s for %i brings %j", (part, damage, brought) => {
  expect(conditions(part, damage)).toEqual(brought);
  expect(hit(part, damage).stamina).toBe(45 - damage);
});

test("exactly half is not more than half", () => {
  expect(conditions("left-arm", 20, { maxStamina: 40, stamina: 40 })).toEqual([]);
  expect(conditions("left-arm", 21, { maxStamina: 40, stamina: 40 })).toEqual(["numbed"]);
});

test("the tens digit of 120 is 12, however hurt the victim is", () => {
  expect(conditions("head", 12, { maxStamina: 120, stamina: 30 })).toEqual([]);
  expect(conditions("head", 13, { maxStamina: 120, stamina: 30 })).toEqual(["dazed"]);
});

test("each effect has its own save and duration", () => {
  expect(hit("head", 23, { stamina: 30 }).consequences).toEqual([
    { condition: "dazed", save: { stat: "maxStamina", chance: 45 }, duration: turns("1") },
    { condition: "unconscious", save: { stat: "maxStamina", chance: 45 }, duration: turns("1d100") },
  ]);
  expect(hit("chest", 23).consequences).toEqual([{ condition: "knocked-back", save: { stat: "str", chance: 40 } }]);
  expect(hit("abdomen", 23).consequences).toEqual([
    { condition: "winded", save: { stat: "rs", chance: 55 }, duration: turns("1") },
  ]);
  expect(hit("left-hand", 5).consequences).toEqual([{ condition: "dropped", save: { stat: "dex", chance: 50 } }]);
  expect(hit("right-leg", 23).consequences).toEqual([
    { condition: "prone", save: { stat: "dex", chance: 50 } },
    { condition: "numbed", duration: turns("1d10") },
  ]);
});

describe.each(["head", "chest", "abdomen"])("the %s is lethal", (part) => {
  test("more than is left kills, and brings nothing else", () => {
    expect(hit(part, 31, { stamina: 30 })).toEqual({ stamina: -1, consequences: [{ condition: "dead" }] });
  });
  test("exactly what is left knocks out with no save, besides the rest", () => {
    const { stamina, consequences } = hit(part, 30, { stamina: 30 });
    expect(stamina).toBe(0);
    expect(consequences.length).toBeGreaterThan(1);
    expect(consequences.at(-1)).toEqual({ condition: "unconscious" });
  });
  test("no damage does nothing, even to the dying", () => {
    expect(hit(part, 0, { stamina: -3 })).toEqual({ stamina: -3, consequences: [] });
  });
});

test.each([
  [10, 8, 2],
  [10, 9, 1],
  [10, 10, 1],
  [10, 99, 1],
  [1, 5, 1],
  [0, 5, 0],
  [-4, 5, -4],
])("a limb hit at Stamina %i for %i leaves %i", (stamina, damage, left) => {
  for (const part of ["right-arm", "left-hand", "left-leg"]) expect(hit(part, damage, { stamina }).stamina).toBe(left);
});

test("a limb's thresholds count the damage that the floor spared", () => {
  expect(conditions("right-arm", 23, { stamina: 2 })).toEqual(["numbed"]);
});

describe("species", () => {
  test("a Yazirian's wing tears past half, in place of the arm's effects, and never kills", () => {
    expect(conditions("left-wing", 22, { bodyPlan: "yazirian" })).toEqual([]);
    expect(hit("left-wing", 60, { bodyPlan: "yazirian" })).toEqual({
      stamina: 1,
      consequences: [{ condition: "cannot-glide" }],
    });
    expect(conditions("left-wing", 23, { bodyPlan: "yazirian" })).toEqual(["cannot-glide"]);
  });
  test("a Dralasite takes plain, lethal damage anywhere, and no criticals", () => {
    expect(hit("head", 30, { bodyPlan: "dralasite", criticals: true })).toEqual({ stamina: 15, consequences: [] });
    expect(hit("left-hand", 46, { bodyPlan: "dralasite" })).toEqual({
      stamina: -1,
      consequences: [{ condition: "dead" }],
    });
  });
  test("a Vrusk's legs are hurt like anybody's", () => {
    expect(conditions("right-leg", 23, { bodyPlan: "vrusk" })).toEqual(["prone", "numbed"]);
  });
});

describe("criticals, against Stamina 100", () => {
  const strong = { stamina: 100, maxStamina: 100, criticals: true };

  test.each([
    ["head", 14, ["dazed"]],
    ["head", 15, ["dazed", "unconscious"]],
    ["head", 20, ["dazed", "unconscious"]],
    ["head", 21, ["dazed", "unconscious", "coma"]],
    ["head", 25, ["dazed", "unconscious", "coma"]],
    ["head", 26, ["dead"]],
    ["chest", 19, []],
    ["chest", 20, ["unconscious"]],
    ["chest", 35, ["unconscious"]],
    ["chest", 36, ["dead"]],
    ["abdomen", 50, []],
    ["left-arm", 24, []],
    ["left-arm", 25, ["incapacitated"]],
    ["left-hand", 25, ["dropped", "incapacitated"]],
    ["left-leg", 25, ["prone", "incapacitated"]],
  ])("the %s for %i brings %j", (part, damage, brought) => {
    expect(conditions(part, damage, strong)).toEqual(brought);
  });

  test("saves are against what this hit leaves", () => {
    expect(hit("head", 21, { ...strong, stamina: 80 }).consequences.slice(1)).toEqual([
      { condition: "unconscious", save: { stat: "stamina", chance: 59 }, duration: { formula: "21", unit: "minutes" } },
      { condition: "coma", save: { stat: "stamina", chance: 59 }, duration: { formula: "2d10", unit: "hours" } },
    ]);
    expect(hit("chest", 20, strong).consequences).toEqual([
      { condition: "unconscious", save: { stat: "stamina", chance: 80 } },
    ]);
  });

  test("a wing can be incapacitated", () => {
    expect(conditions("right-wing", 25, { ...strong, bodyPlan: "yazirian" })).toEqual(["incapacitated"]);
  });
});

test.each([
  [() => hit("nose", 1), "part"],
  [() => hit("left-wing", 1), "part"],
  [() => hit("head", -1), "damage"],
  [() => hit("head", 1.5), "damage"],
  [() => hit("head", 1, { bodyPlan: "elf" }), "bodyPlan"],
  [() => hit("head", 1, { dex: undefined }), "target.dex"],
])("bad input names its field (%#)", (call, field) => {
  expect(call).toThrow(new RegExp(`: ${field}`));
});
