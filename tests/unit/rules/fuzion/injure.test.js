import { expect, test } from "vitest";
import { bareCreature } from "../../../../src/rules/bare.ts";
import { initialValues } from "../../../../src/rules/values/field.ts";
import { blob, body, rules, situation } from "./builders.js";

function hit(id, damage, { stats, ignored = [], ...facts } = {}) {
  const { shot, options, target } = situation(facts);
  const victim = bareCreature(target.plan, { ...initialValues(rules.stats), ...stats });
  return rules.damage.injure({
    shot,
    options,
    victim,
    ignored,
    damage,
    part: target.plan.parts.find((part) => part.id === id),
  });
}

test("armour comes off before the multiplier, and the rest off the hits", () => {
  expect(hit("head", 12, { stats: { "armour-head": 4 } })).toMatchObject({
    damage: 16,
    layers: [{ id: "armour", absorbed: 4 }],
    notes: [{ key: "working.multiplier", data: { from: 8, by: 2, to: 16 } }],
    changes: [{ resource: "hits", by: -16 }],
    consequences: [],
  });
});

test("the setting multiplies before armour, but still after cover", () => {
  const facts = { stats: { "armour-head": 4 }, options: { armourFirst: false } };
  expect(hit("head", 12, facts).damage).toBe(20);
  expect(hit("head", 12, { ...facts, cover: ["head"], values: { coverPower: 5 } }).damage).toBe(10);
});

test("halves round up", () => {
  expect([hit("left-arm", 7), hit("left-arm", 1), hit("stomach", 7)].map(({ damage }) => damage)).toEqual([4, 1, 11]);
  expect(hit("eye", 50, { plan: blob }).damage).toBe(58);
});

test.each([
  ["head", ["head"]],
  ["torso", ["chest", "stomach", "vitals"]],
  ["right-arm", ["right-hand", "right-arm", "right-shoulder"]],
  ["left-arm", ["left-hand", "left-arm", "left-shoulder"]],
  ["right-leg", ["right-thigh", "right-leg", "right-foot"]],
  ["left-leg", ["left-thigh", "left-leg", "left-foot"]],
])("%s armour covers %j", (zone, parts) => {
  const stats = { [`armour-${zone}`]: 10 };
  expect(body.parts.map(({ id }) => id).filter((id) => hit(id, 10, { stats }).damage === 0)).toEqual(parts);
});

test("a limb without a side has the weaker side's armour", () => {
  expect(hit("tentacle-1", 10, { plan: blob, stats: { "armour-right-arm": 6, "armour-left-arm": 2 } }).damage).toBe(8);
});

test.each([
  [5, 3, 7],
  [5, -3, 7],
  [1, 5, 1],
  [0, 2, 0],
])("%i to the head with a body modifier of %i leaves %i", (damage, bodyModifier, left) => {
  expect(hit("head", damage, { stats: { bodyModifier } }).damage).toBe(left);
});

test("cover meets the bullet before armour, only on hidden parts, and each can be switched off", () => {
  const facts = { cover: ["chest"], values: { coverPower: 10 }, stats: { "armour-torso": 8 } };
  expect(hit("chest", 14, facts)).toMatchObject({
    damage: 0,
    layers: [{ id: "cover", absorbed: 10 }, { absorbed: 4 }],
  });
  expect(hit("chest", 14, { ...facts, ignored: ["armour"] }).damage).toBe(4);
  expect(hit("chest", 14, { ...facts, ignored: ["cover"] }).damage).toBe(6);
  expect(hit("stomach", 14, facts).damage).toBe(9);
});

test("somebody with no hits left is unconscious, unless dead", () => {
  const standing = (hits, conditions = []) => rules.aftermath.derived({ ...bareCreature(body, { hits }), conditions });
  expect(standing(1)).toEqual([]);
  expect(standing(0)).toEqual([{ condition: "unconscious" }]);
  expect(standing(-9, [{ condition: "dead" }])).toEqual([]);
});
