import { expect, test } from "vitest";
import { fuzion } from "../../../../src/rules/games/fuzion/api.ts";

test.each([
  ["head", [3, 4, 5], 20, -6],
  ["hand", [6], 5, -6],
  ["arm", [7, 8], 5, -3],
  ["shoulder", [9], 10, -3],
  ["chest", [10, 11], 10, -1],
  ["stomach", [12], 15, -3],
  ["vitals", [13], 15, -6],
  ["thigh", [14], 10, -3],
  ["leg", [15, 16], 5, -4],
  ["foot", [17, 18], 5, -5],
])("the %s is hit on %j, turns 10 damage into %i and is called at %i", (part, rolls, damage, penalty) => {
  for (const roll of rolls) expect(fuzion.locate({ roll })).toEqual({ rolled: part });
  expect(fuzion.injure({ part, damage: 10, armour: 0 })).toEqual({ damage });
  expect(fuzion.aim({ part, base: 14, fire: "single" })).toEqual({ total: 14 + penalty });
});

test.each([
  ["table", "semi", 15, 6],
  ["table", "burst", 15, 9],
  ["2020", "single", 15, 11],
  ["2020", "semi", 15, 8],
  ["2013", "single", 15, 7],
  ["2013", "semi", 15, 4],
  ["2013", "single", -3, -3],
])("in the %s edition a %s head shot takes a base of %i to %i", (edition, fire, base, total) => {
  expect(fuzion.aim({ part: "head", base, fire }, { edition })).toEqual({ total });
});

test("injure takes a side, a body modifier and the order of armour", () => {
  const hit = { part: "left-leg", damage: 21, armour: 4, bodyModifier: 2 };
  expect(fuzion.injure(hit)).toEqual({ damage: 7 });
  expect(fuzion.injure(hit, { armourFirst: false })).toEqual({ damage: 5 });
});

test.each([
  [() => fuzion.locate({ roll: 2 }), "fuzion.locate: roll:"],
  [() => fuzion.aim({ part: "head", base: 9, fire: "auto" }), "fire: Full auto cannot make a called shot"],
  [() => fuzion.aim({ part: "tail", base: 9, fire: "single" }), "fuzion.aim: part:"],
  [() => fuzion.aim({ part: "head", base: 9, fire: "single" }, { edition: "red" }), "fuzion.aim: edition:"],
  [() => fuzion.injure({ part: "head", damage: 5, armour: -1 }), "fuzion.injure: armour:"],
])("bad input names its field (%#)", (call, message) => {
  expect(call).toThrow(message);
});
