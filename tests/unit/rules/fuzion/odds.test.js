import { expect, test } from "vitest";
import { blob, body, rules, situation } from "./builders.js";

/** How many of the ways that the dice can fall give each total. */
function ways(formula) {
  const [count, faces] = formula.split("d").map(Number);
  let totals = [0];
  for (let die = 0; die < count; die++)
    totals = totals.flatMap((total) => Array.from({ length: faces }, (_, face) => total + face + 1));
  return [...new Set(totals)].map((total) => [total, totals.filter((each) => each === total).length / totals.length]);
}

/** Plays every fall of the dice that the first bullet depends on, and sums where it lands. */
function play(facts, rolls = {}, chance = 1, landed = {}) {
  let open;
  const [first] = rules.attack.locateHits(facts, (key, formula) => {
    if (key in rolls) return rolls[key];
    if (key !== "bullets" && !/^bullet-(?!1-)/.test(key)) open ??= { key, formula };
    return Number(formula.split("d")[0]);
  });
  if (open) {
    for (const [total, share] of ways(open.formula))
      play(facts, { ...rolls, [open.key]: total }, chance * share, landed);
  } else if (first.outcome === "hit") landed[first.rolled] = (landed[first.rolled] ?? 0) + chance;
  return landed;
}

test.each([
  {},
  { options: { edition: "2013" }, values: { fire: "semi", skill: 9 } },
  { options: { edition: "2020", attackDice: "3d6" }, values: { fire: "burst", difficulty: 22 } },
  { options: { coolRoll: false }, cover: ["chest", "left-leg"] },
  { values: { coverPower: 5, cool: 1 }, cover: ["chest"] },
  { values: { fire: "auto", rounds: 20, difficulty: 18 } },
  { plan: blob },
])("the odds are those of playing every roll (%#)", (facts) => {
  const { hit, parts } = rules.attack.odds(situation(facts));
  const blind = play(situation(facts));
  expect(hit).toBeCloseTo(
    Object.values(blind).reduce((a, b) => a + b),
    12,
  );
  for (const { id } of (facts.plan ?? body).parts) {
    expect(parts[id].unaimed, id).toBeCloseTo(blind[id] ?? 0, 12);
    if ("aimed" in parts[id])
      expect(parts[id].aimed, id).toBeCloseTo(play(situation({ ...facts, aim: id }))[id] ?? 0, 12);
  }
});

test("a called head shot is half COOL and 9 or more, half luck", () => {
  expect(rules.attack.odds(situation()).parts.head.aimed).toBeCloseTo(0.5 * 0.2 + 0.5 * 0.8 * (10 / 216), 12);
});

test("only open parts with a penalty can be called, and none on full auto", () => {
  const callable = (facts) =>
    Object.entries(rules.attack.odds(situation({ plan: blob, ...facts })).parts).flatMap(([id, part]) =>
      "aimed" in part ? id : [],
    );
  expect(callable({ cover: ["tentacle-2"] })).toEqual(["eye", "tentacle-1", "tentacle-3", "core"]);
  expect(callable({ values: { fire: "auto" } })).toEqual([]);
});
