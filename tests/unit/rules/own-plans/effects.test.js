import { expect, test } from "vitest";
import { houseRuleset as house } from "../../../../src/rules/games/house/ruleset.ts";
import { checkDraft } from "../../../../src/rules/own-plans/check.ts";
import { draftOf } from "../../../../src/rules/own-plans/draft.ts";
import { exportPlan, importPlan } from "../../../../src/rules/own-plans/plan-file.ts";
import { RULESETS } from "../../../../src/rules/rulesets.ts";

const STUN = {
  least: "25",
  measure: "from",
  direction: "over",
  dice: "1d20",
  against: "12",
  condition: "stunned",
  name: "",
  icon: "",
  lasts: "1d4",
  unit: "rounds",
};

function check(typed, plan) {
  const part = { aim: "", multiplier: "1", like: "chest", region: "chest" };
  const parts = [
    { ...part, name: "Body", rolls: "1-5" },
    { ...part, name: "Head", rolls: "6", effects: [STUN, { ...STUN, ...typed }] },
  ];
  return checkDraft({ id: "own", name: "Mine", ruleset: "house", races: "", parts, ...plan }, house);
}

test.for([
  [{ least: "12,5 %" }, { threshold: { from: 12.5 } }],
  [{ least: " 8", measure: "points" }, { threshold: { points: 8 } }],
  [{ dice: "D20 + system.abilities.con.mod" }, { save: { formula: "d20 + @abilities.con.mod" } }],
  [{ against: "system.abilities.con.value" }, { save: { against: "@abilities.con.value" } }],
  [{ condition: "own", name: " Bleeding " }, { condition: "own:Bleeding" }],
])("an effect typed as %j is read", ([typed, effect]) => {
  const { plan, faults } = check(typed);
  expect(faults).toEqual([]);
  expect(plan.parts[1].effects[1]).toMatchObject(effect);
});

test.for([
  ["least", "a quarter"],
  ["least", "0.25"],
  ["least", "1,000"],
  ["dice", "12"],
  ["lasts", "1d4-4"],
  ["dice", "Con save"],
  ["dice", "9999d20"],
  ["against", "hard"],
  ["lasts", "a while"],
  ["lasts", "0"],
  ["condition", "cover"],
  ["name", " ", "own"],
  ["icon", '"><img>.png', "own"],
])("an effect whose %s is “%s” is refused with its row and number", ([field, cell, condition = "stunned"]) => {
  const { faults } = check({ condition, name: "Mine", [field]: cell });
  expect(faults).toMatchObject([
    { row: 2, field: `effect1-${field}`, text: { data: { problem: { data: { number: 2 } } } } },
  ]);
});

test("a plan's own dice must give its rolls, and no others", () => {
  const problems = (dice) => check({}, { dice }).faults.map(({ text }) => (text.data.problem ?? text).key);
  expect(["d6", "1d4", "2d6", "dice"].map(problems)).toEqual([
    [],
    ["ownPlan.outsideDice"],
    expect.arrayContaining(["ownPlan.outsideDice"]),
    ["ownPlan.dice"],
  ]);
  expect(problems("1d8")).toHaveLength(1);
});

test.for(
  RULESETS.flatMap((ruleset) =>
    ruleset.plans
      .filter(({ parts }) => parts.some(({ effects }) => effects))
      .map((plan) => [plan.id, ruleset.id, plan, ruleset]),
  ),
)("a copy of the %s of %s keeps its effects through an export", ([, , plan, ruleset]) => {
  const copy = checkDraft(
    draftOf(plan, ({ key }) => key),
    ruleset,
  );
  const imported = checkDraft(importPlan(exportPlan(copy.plan), "own", RULESETS), ruleset);
  expect(copy.faults).toEqual([]);
  expect(imported.plan.parts.map(({ effects }) => effects)).toEqual(plan.parts.map(({ effects }) => effects));
});
