import { expect, test } from "vitest";
import { bareShot, bareCreature } from "../../../src/rules/bare.ts";
import { multiply } from "../../../src/rules/damage/multiply.ts";
import { rulesetById } from "../../../src/rules/rulesets.ts";

test("every multiplier in hundredths rounds as whole numbers do", () => {
  const wrong = [];
  for (let hundredths = 0; hundredths <= 400; hundredths++)
    for (let from = 0; from <= 200; from++) {
      const due = { down: Math.floor((from * hundredths) / 100), halfUp: Math.floor((from * hundredths + 50) / 100) };
      for (const [rounding, damage] of Object.entries(due))
        if (multiply(from, hundredths / 100, rounding).damage !== damage) wrong.push({ from, hundredths, rounding });
    }
  expect(wrong).toEqual([]);
});

test("a third of 3 is 1, and a product just short of a whole number is not rounded up to it", () => {
  expect(multiply(3, 1 / 3, "down").damage).toBe(1);
  expect(multiply(1, 0.9999999, "down").damage).toBe(0);
});

test.for([
  { ruleset: "star-frontiers", rolled: 50, damage: 58 },
  { ruleset: "fuzion", rolled: 50, damage: 58 },
  { ruleset: "equestria", rolled: 50, damage: 57 },
  { ruleset: "equestria", rolled: 100, damage: 115 },
  { ruleset: "house", rolled: 50, damage: 57 },
  { ruleset: "house", rolled: 100, damage: 115 },
])("$ruleset makes $damage of $rolled × 1.15", ({ ruleset, rolled, damage }) => {
  const rules = rulesetById(ruleset);
  const [plan] = rules.plans;
  const victim = { ...bareCreature(plan, {}), stat: (id) => (/^(dt|armour|wounds|bodyModifier)/.test(id) ? 0 : 500) };
  const part = { ...plan.parts[0], multiplier: 1.15 };
  const blow = { shot: bareShot(), location: {}, part, damage: rolled, options: {}, victim, ignored: [] };
  expect(rules.damage.injure(blow).damage).toBe(damage);
});
