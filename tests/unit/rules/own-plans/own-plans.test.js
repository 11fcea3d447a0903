import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fuzionRuleset as fuzion } from "../../../../src/rules/games/fuzion/ruleset.ts";
import { locationDice } from "../../../../src/rules/body/location-dice.ts";
import { guessAnatomy } from "../../../../src/rules/own-plans/anatomy.ts";
import { checkDraft } from "../../../../src/rules/own-plans/check.ts";
import { draftOf } from "../../../../src/rules/own-plans/draft.ts";
import { partId } from "../../../../src/rules/own-plans/part-id.ts";
import { exportPlan, importPlan } from "../../../../src/rules/own-plans/plan-file.ts";
import { partsOfTable } from "../../../../src/rules/own-plans/table-parts.ts";
import { RULESETS } from "../../../../src/rules/rulesets.ts";
import { starFrontiersRuleset as starFrontiers } from "../../../../src/rules/games/star-frontiers/ruleset.ts";
import { textOfBytes } from "../../../../src/rules/tables/bytes.ts";
import { gridOf } from "../../../../src/rules/tables/grid.ts";
import { readGrid } from "../../../../src/rules/tables/read-grid.ts";
import { GARBLED } from "../tables/fuzion-table.js";

const rulesets = [...new Set([...RULESETS, fuzion])];
const word = (name) => name.key ?? name;
const read = (source) => importPlan(textOfBytes(Buffer.from(source)), "own", rulesets);
const fuzionTable = () => draft(...partsOfTable(readGrid(gridOf(GARBLED)).parts, fuzion).parts);

function draft(...parts) {
  const usual = { name: "Part", rolls: "", aim: "", multiplier: "1", like: "chest", region: "chest" };
  return { id: "own", name: "Mine", ruleset: "fuzion", races: "", parts: parts.map((part) => ({ ...usual, ...part })) };
}

function faultsOf(typed) {
  return checkDraft(typed, fuzion).faults.map(({ row, field, text }) => [row, field, (text.data?.problem ?? text).key]);
}

function refusalOf(source) {
  try {
    return read(source);
  } catch ({ text }) {
    return text.key === "table.row" ? [text.data.problem.key, text.data.row] : [text.key];
  }
}

describe.each(rulesets.flatMap((ruleset) => ruleset.plans.map((plan) => [plan.id, plan, ruleset])))(
  "a copy of the %s plan",
  (_, builtIn, ruleset) => {
    const { plan, faults } = checkDraft(draftOf(builtIn, word), ruleset);

    test("has no faults and differs only by its names", () => {
      expect(faults).toEqual([]);
      expect(plan.parts.map((part) => ({ ...part, name: undefined }))).toEqual(builtIn.parts);
    });

    test("survives export and import under a new id", () => {
      expect(checkDraft(read(Buffer.from(`\ufeff${exportPlan(plan)}`)), ruleset).plan).toEqual({ ...plan, id: "own" });
    });
  },
);

test("a table becomes a plan with the ruleset's kinds", () => {
  const { plan, faults } = checkDraft(fuzionTable(), fuzion);
  expect(faults).toEqual([]);
  expect(locationDice(plan)).toEqual({ count: 3, faces: 6, offset: 0 });
  const row = ({ like, region, rolls, aim, multiplier }) => ({ like, region, rolls, aim, multiplier });
  expect(plan.parts.map(row)).toEqual(fuzion.plans[0].parts.filter(({ side }) => side !== "left").map(row));
});

test.each([
  ["Left Upper Tentacles", starFrontiers, { like: "arm", region: "arm", side: "left" }],
  ["R. foot", starFrontiers, { like: "leg", region: "leg", side: "right" }],
  ["Foot (L)", fuzion, { like: "foot", region: "leg", side: "left" }],
  ["Tail claw", fuzion, { like: "hand", region: "arm" }],
  ["Bright eyes", fuzion, { like: "head", region: "head" }],
  ["Stomach", starFrontiers, { like: "abdomen", region: "abdomen" }],
  ["Abdomen", fuzion, { like: "stomach", region: "abdomen" }],
  ["Wings", starFrontiers, { like: "wing", region: "arm" }],
  ["Armoured gizzard", fuzion, { like: "chest", region: "chest" }],
])("%s is guessed from its name", (name, ruleset, anatomy) => {
  expect(guessAnatomy(name, ruleset)).toEqual(anatomy);
});

describe("part ids", () => {
  test.each([
    ["Left Arm", "left-arm-2"],
    ["Tête No. 2", "tete-no-2"],
    ["頭", "part"],
    ["__proto__", "proto"],
    ["constructor", "part-constructor"],
    ["7", "part-7"],
  ])("%s gives %s", (name, id) => {
    expect(partId(name, new Set(["left-arm"]))).toBe(id);
  });

  test("are safe, distinct and lasting for any names", () => {
    const name = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.constant("long name ".repeat(8)),
      fc.constant("a".repeat(80)),
    );
    fc.assert(
      fc.property(fc.array(name), (names) => {
        const { plan } = checkDraft(draft(...names.map((name) => ({ name }))), fuzion);
        const ids = plan.parts.map(({ id }) => id);
        expect(new Set(ids).size).toBe(names.length);
        for (const id of ids) expect(id).toMatch(/^[a-z\d]+(-[a-z\d]+)*$/);
        expect(checkDraft(draftOf(plan, word), fuzion).plan.parts.map(({ id }) => id)).toEqual(ids);
      }),
    );
  });

  test("stay with a renamed part, even when a new part takes its old name", () => {
    const { plan } = checkDraft(draft({ name: "Head" }, { id: "head", name: "Dome" }), fuzion);
    expect(plan.parts.map(({ id }) => id)).toEqual(["head-2", "head"]);
  });
});

describe("faults", () => {
  const [right, left] = [{ side: "right" }, { side: "left" }].map((part) => ({ ...part, rolls: "1-4" }));

  test.each([
    [
      [{ rolls: "1-2" }, { rolls: "4" }],
      [2, "rolls", "table.gap"],
    ],
    [
      [{ rolls: "1-3" }, { rolls: "3-4" }],
      [2, "rolls", "table.overlap"],
    ],
    [
      [right, right],
      [2, "rolls", "table.overlap"],
    ],
    [
      [right, left, left],
      [3, "rolls", "table.overlap"],
    ],
    [
      [{ rolls: "10-17" }, { rolls: "3-9" }],
      [1, "rolls", "ownPlan.noDice"],
    ],
    [[{ rolls: "50-1000" }], [1, "rolls", "ownPlan.noDice"]],
    [
      [{ rolls: "1" }, { rolls: "two" }, { rolls: "3" }],
      [2, "rolls", "table.roll"],
    ],
    [[{ rolls: "1-6", aim: "hard" }], [1, "aim", "table.aim"]],
    [[{ rolls: "1-6", multiplier: "-1" }], [1, "multiplier", "table.multiplier"]],
    [[{ rolls: "1-6", name: " " }], [1, "name", "table.noName"]],
    [[{ rolls: "1-6", like: "horn" }], [1, "like", "ownPlan.unknownKind"]],
    [[{}], [undefined, undefined, "ownPlan.noRolls"]],
    [Array(201).fill({}), [undefined, undefined, "table.tooMany"]],
  ])("name their row and field (%#)", (parts, fault) => {
    expect(faultsOf(draft(...parts))).toEqual([fault]);
  });

  test("include a plan without a name", () => {
    expect(faultsOf({ ...draft(right, left), name: "" })).toEqual([[undefined, "name", "ownPlan.name"]]);
  });

  test("are not found in 200 parts on a d200", () => {
    expect(faultsOf(draft(...Array.from({ length: 200 }, (_, n) => ({ rolls: `${n + 1}` }))))).toEqual([]);
  });
});

test("races are words between commas", () => {
  expect(checkDraft({ ...draft(), races: " Sathar,, war bot ,?" }, fuzion).plan.races).toEqual(["Sathar", "war bot"]);
});

describe("a plan file is refused", () => {
  const file = exportPlan(checkDraft(fuzionTable(), fuzion).plan);

  test.each([
    ["from a newer version", '{"format":"hit-locations-body-plan","version":3,"bodies":[]}', ["ownPlan.newer"]],
    ["when cut short", file.slice(0, 200), ["ownPlan.notJson"]],
    ["when it is other JSON", '[{"name":"Zik"}]', ["ownPlan.notAPlan"]],
    ["for an unknown ruleset", file.replace('"fuzion"', '"gurps"'), ["ownPlan.unknownRuleset"]],
    ["with a wrong type", file.replace('"multiplier": 0.5', '"multiplier": "half"'), ["ownPlan.damaged", 2]],
    ["with a gap", file.replace("7,", "8,"), ["table.gap", 3]],
    ["with a roll that is not whole", file.replace("7,", "6.5,"), ["table.roll", 3]],
    ["over 1 MB", file + " ".repeat(2 ** 20), ["table.tooBig"]],
  ])("%s", (_, source, refusal) => {
    expect(refusalOf(source)).toEqual(refusal);
  });
});
