import { expect, test } from "vitest";
import { houseRuleset as house } from "../../../../src/rules/games/house/ruleset.ts";
import { checkDraft } from "../../../../src/rules/own-plans/check.ts";
import { draftOf } from "../../../../src/rules/own-plans/draft.ts";
import { draftOfEffect } from "../../../../src/rules/own-plans/draft-effect.ts";
import { exportPlan, importPlan } from "../../../../src/rules/own-plans/plan-file.ts";
import { RULESETS } from "../../../../src/rules/rulesets.ts";

const STUN = draftOfEffect({
  threshold: { from: 25 },
  save: { formula: "1d20", direction: "over", against: 12 },
  condition: "stunned",
  duration: { formula: "1d4", unit: "rounds" },
});

const save = (typed) => ({ save: { ...STUN.save, ...typed } });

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
  [save({ dice: "D20 + system.abilities.con.mod" }), { save: { formula: "d20 + @abilities.con.mod" } }],
  [save({ against: "system.abilities.con.value" }), { save: { against: "@abilities.con.value" } }],
  [{ condition: "own", name: " Bleeding " }, { condition: "own:Bleeding" }],
  [save({ against: "8 + @attacker.system.level" }), { save: { against: "8 + @attacker.level" } }],
  [{ least: "2 × @level", measure: "points", total: true }, { threshold: { points: "2 * @level", total: true } }],
  [{ damageTypes: " fire,acid, fire," }, { requires: [{ kind: "damageType", anyOf: ["fire", "acid"] }] }],
  [{ damageTypes: "fire，acid、cold" }, { requires: [{ kind: "damageType", anyOf: ["fire", "acid", "cold"] }] }],
  [{ value: " 2" }, { value: 2 }],
  [{ ongoing: "(@attacker.level)d6r1 - 1" }, { ongoing: { formula: "(@attacker.level)d6r1 - 1" } }],
  [{ lasts: "ceil(@damage/10)", unit: "days" }, { duration: { formula: "ceil(@damage/10)", unit: "days" } }],
])("an effect typed as %j is read", ([typed, effect]) => {
  const { plan, faults } = check(typed);
  expect(faults).toEqual([]);
  expect(plan.parts[1].effects[1]).toMatchObject(effect);
});

test.for([
  ["least", "a quarter"],
  ["least", "0.25"],
  ["least", "1,000"],
  ["saveDice", "12"],
  ["lasts", "1d4-4"],
  ["saveDice", "Con save"],
  ["saveDice", "9999d20"],
  ["saveDice", "@damage + 2"],
  ["saveAgainst", "hard"],
  ["saveAgainst", ""],
  ["saveAgainst", "5 +"],
  ["saveAgainst", "5 + damage"],
  ["saveAgainst", "max(10, @damage / 2"],
  ["saveAgainst", "max(10)"],
  ["saveAgainst", "2(3)"],
  ["saveAgainst", "2@damage"],
  ["saveAgainst", "@damage / 0"],
  ["saveAgainst", "alert(1)"],
  ["saveAgainst", "#"],
  ["value", "0"],
  ["value", "two"],
  ["ongoing", "1d8 fire"],
  ["ongoing", "-3"],
  ["ongoing", "1d1x"],
  ["lasts", ""],
  ["lasts", "a while"],
  ["lasts", "0"],
  ["condition", "cover"],
  ["name", " ", "own"],
  ["icon", '"><img>.png', "own"],
])("an effect whose %s is “%s” is refused with its row and number", ([field, cell, condition = "stunned"]) => {
  const typed = { saveDice: save({ dice: cell }), saveAgainst: save({ against: cell }) }[field] ?? { [field]: cell };
  const { faults } = check({ condition, name: "Mine", ...typed });
  expect(faults).toMatchObject([
    { row: 2, field: `effect1-${field}`, text: { data: { where: { data: { row: 2 } }, number: 2 } } },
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
      .filter(({ parts, effects }) => effects ?? parts.some((part) => part.effects))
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

test("a field that the choices hide is neither read nor refused", () => {
  const hidden = { least: "x", total: true, value: "x", ongoing: "x", lasts: "x", name: "x" };
  const { plan, faults } = check({
    ...hidden,
    ...save({ direction: "", dice: "x" }),
    measure: "any",
    condition: "dead",
  });
  expect(faults).toEqual([]);
  expect(plan.parts[1].effects[1]).toEqual({ threshold: { points: 1 }, condition: "dead" });
});

test("a shared effect is refused by its region and its number there", () => {
  const effects = [
    { ...STUN, on: "any" },
    { ...STUN, on: "arm", lasts: "soon" },
  ];
  expect(check({}, { effects }).faults).toMatchObject([
    { field: "effect1-lasts", text: { data: { where: { key: "partEffect.on.arm" }, number: 1 } } },
  ]);
});

const PRONE = { threshold: { points: 1 }, condition: "prone" };
const against = (target, formula = "1d20") => ({ save: { formula, direction: "over", against: target } });

function planWith(effect, more) {
  const head = { id: "head", name: "Head", like: "head", region: "head", multiplier: 1, rolls: [1, 6] };
  const parts = [{ ...head, effects: [{ ...PRONE, ...effect }] }];
  return { id: "own-mine", name: "Mine", ruleset: "house", races: [], parts, ...more };
}

test.for([
  [1, {}],
  [1, { threshold: { from: 25, orCritical: true }, duration: { formula: "1d4 + 1", unit: "hours" } }],
  [1, against("@damage", "1d20 + @save")],
  [1, against("@abilities.con.value", "1d20 + @abilities.con.mod")],
  [2, { threshold: { from: 50, total: true } }],
  [2, { threshold: { points: 1, total: true } }],
  [2, { threshold: { points: "@level" } }],
  [2, { requires: [{ kind: "critical" }, { kind: "fells" }, { kind: "damageType", anyOf: ["fire", "acid"] }] }],
  [2, against("5 + @damage")],
  [2, against("@attacker.dc")],
  [2, against(12, "1d20 + floor(@level / 2)")],
  [2, { value: 2 }],
  [2, { condition: "bleeding" }],
  [2, { ongoing: { formula: "1d8", type: "fire", ...against(15) } }],
  [2, { condition: "link:Item.abc", name: "Lame" }],
  [2, { condition: "table:RollTable.abc", name: "Injuries" }],
  [2, { duration: { formula: "1", unit: "days" } }],
  [2, { duration: { formula: "@damage", unit: "rounds" } }],
  [2, { duration: { until: "healed" } }],
  [2, {}, { effects: [{ ...PRONE, on: "leg" }] }],
  [2, {}, { aimsWithDisadvantage: true }],
])("version %i exports %j %j, and gives it back whole", ([version, effect, more]) => {
  const plan = planWith(effect, more);
  const file = exportPlan(plan);
  expect(JSON.parse(file).version).toBe(version);
  expect(checkDraft(importPlan(file, "own-new", RULESETS), house)).toMatchObject({ plan, faults: [] });
});
