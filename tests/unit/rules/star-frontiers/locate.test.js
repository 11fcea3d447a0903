import { describe, expect, test } from "vitest";
import { starFrontiers } from "../../../../src/rules/index.ts";

const { locate, odds } = starFrontiers;

describe("the article's examples", () => {
  test("58 with skill 2, read by its ones, hits a leg and may go to the other leg, the left hand or the left arm", () => {
    expect(locate({ roll: 58, skill: 2 }, { digit: "ones" })).toEqual({
      rolled: "right-leg",
      choices: ["left-arm", "left-hand", "right-leg", "left-leg"],
    });
  });

  test.each([
    [3, []],
    [4, ["right-hand"]],
    [5, ["right-arm", "right-hand"]],
    [9, ["head", "right-arm", "right-hand"]],
  ])("area 9 against a head and right arm around a dumpster, with skill %i", (skill, choices) => {
    expect(locate({ roll: 90, skill, exposed: ["head", "right-arm", "right-hand"] })).toEqual({
      rolled: "left-leg",
      choices,
    });
  });
});

test.each([
  [1, "head"],
  [9, "head"],
  [10, "chest"],
  [29, "chest"],
  [30, "abdomen"],
  [39, "abdomen"],
  [40, "right-arm"],
  [58, "right-hand"],
  [60, "left-arm"],
  [79, "left-hand"],
  [80, "right-leg"],
  [99, "left-leg"],
  [100, "head"],
])("the tens digit of %i is the %s", (roll, part) => {
  expect(locate({ roll, skill: 0 })).toEqual({ rolled: part, choices: [part] });
});

test("the chest is two areas wide", () => {
  expect(locate({ roll: 15, skill: 1 }).choices).toEqual(["head", "chest"]);
  expect(locate({ roll: 25, skill: 1 }).choices).toEqual(["chest", "abdomen"]);
});

test("a bump passes from 9 to 0 only when it wraps", () => {
  expect(locate({ roll: 90, skill: 1 }).choices).toEqual(["right-leg", "left-leg"]);
  expect(locate({ roll: 90, skill: 1 }, { wrap: true }).choices).toEqual(["head", "right-leg", "left-leg"]);
});

describe("odds", () => {
  test("at 35%, the tens put every hit on the head or torso, and the ones 15 of the 35", () => {
    const lethal = ({ parts }) => parts.head + parts.chest + parts.abdomen;
    expect(lethal(odds({ chance: 35, skill: 0 }))).toBeCloseTo(0.35);
    expect(lethal(odds({ chance: 35, skill: 0 }, { digit: "ones" }))).toBeCloseTo(0.15);
  });

  test.each([
    [-30, 0.05],
    [5, 0.05],
    [6, 0.06],
    [95, 0.95],
    [140, 0.95],
  ])("a chance of %i hits %f of the time", (chance, hit) => {
    expect(odds({ chance, skill: 0 }).hit).toBe(hit);
  });

  test.each([
    ["head", 0.45],
    ["chest", 0.6],
    ["abdomen", 0.6],
    ["left-arm", 0.55],
    ["right-leg", 0.55],
    ["left-hand", 0.5],
    ["left-wing", 0.55],
  ])("aiming at the %s turns 60% into %f, with no bump", (aim, hit) => {
    const chart = odds({ chance: 60, skill: 3, aim });
    expect(chart.hit).toBe(hit);
    expect(Object.entries(chart.parts).filter(([, chance]) => chance > 0)).toEqual([[aim, hit]]);
    expect(odds({ chance: 60, skill: 3, aim, steady: true }).hit).toBeCloseTo(hit + 0.15);
  });

  test.each([{}, { digit: "ones" }, { wrap: true }])(
    "they are what locate gives over all rolls, with %o",
    (options) => {
      const shot = { skill: 2, exposed: ["head", "chest", "left-arm"] };
      const hits = Array.from({ length: 72 }, (_, index) => locate({ roll: index + 1, ...shot }, options).choices);
      const chart = odds({ chance: 72, ...shot }, options);
      expect(chart.hit).toBe(hits.filter((choices) => choices.length > 0).length / 100);
      for (const [part, chance] of Object.entries(chart.parts))
        expect(chance).toBe(hits.filter((choices) => choices.includes(part)).length / 100);
    },
  );
});

test.each([
  [() => locate({ roll: 101, skill: 0 }), "roll"],
  [() => locate({ roll: 5, skill: -1 }), "skill"],
  [() => locate({ roll: 5 }), "skill"],
  [() => locate({ roll: 5, skill: 0, exposed: ["nose"] }), "exposed"],
  [() => locate({ roll: 5, skill: 0 }, { digit: "hundreds" }), "digit"],
  [() => odds({ chance: "50", skill: 0 }), "chance"],
  [() => odds({ chance: 50, skill: 0, aim: "head", exposed: ["chest"] }), "aim"],
])("bad input names its field (%#)", (call, field) => {
  expect(call).toThrow(new RegExp(`: ${field}`));
});
