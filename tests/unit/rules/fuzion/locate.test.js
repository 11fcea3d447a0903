import { describe, expect, test } from "vitest";
import { Refusal } from "../../../../src/rules/values/text.ts";
import { blob, body, rules, situation } from "./builders.js";

/** Bullets without a scripted location land on the chest; any other unscripted die fails the test. */
function fire(facts, rolls) {
  const asked = {};
  const locations = rules.attack.locateHits(situation(facts), (key, formula) => {
    asked[key] = formula;
    const roll = rolls[key] ?? (key.endsWith("location") ? 10 : undefined);
    if (roll === undefined) throw new Error(`No roll for ${key}`);
    return roll;
  });
  const total = locations[0].notes.find(({ key }) => key === "fuzion.roll").data.total;
  return {
    locations,
    asked,
    total,
    landed: locations.map(({ outcome, rolled }) => (outcome === "hit" ? rolled : outcome)),
  };
}

describe("the attack", () => {
  test("hits when REF + skill + accuracy + 1d10 meets the difficulty", () => {
    expect(fire({}, { attack: 3 })).toMatchObject({ total: 15, landed: ["chest"], asked: { attack: "1d10" } });
    expect(fire({}, { attack: 2 }).landed).toEqual(["miss"]);
  });

  test("rolls 3d6 by the setting", () => {
    expect(fire({ options: { attackDice: "3d6" } }, { attack: 9 }).asked.attack).toBe("3d6");
  });

  test("asks for a missing REF, and for COOL only on a called shot", () => {
    expect(() => fire({ values: { ref: undefined } }, { attack: 5 })).toThrow("ref is missing");
    expect(() => fire({ aim: "head", values: { cool: undefined } }, {})).toThrow("cool is missing");
    expect(fire({ values: { cool: undefined } }, { attack: 5 }).landed).toEqual(["chest"]);
  });

  test("keeps an outside verdict unless a modifier changed the total", () => {
    expect(fire({ roll: 1, verdict: true }, {}).landed).toEqual(["chest"]);
    expect(fire({ roll: 1, verdict: true, aim: "head" }, { cool: 10 }).landed).toEqual(["miss"]);
  });

  test("takes a paired part's side from a die", () => {
    const at = (side) => fire({}, { attack: 9, "bullet-1-location": 7, "bullet-1-side": side });
    expect(at(1)).toMatchObject({ landed: ["right-arm"], asked: { "bullet-1-location": "3d6" } });
    expect(at(2).landed).toEqual(["left-arm"]);
  });

  test("rolls an own plan's dice, and picks among all parts that share a roll", () => {
    expect(fire({ plan: blob }, { attack: 9, "bullet-1-location": 4, "bullet-1-side": 3 })).toMatchObject({
      landed: ["tentacle-3"],
      asked: { "bullet-1-location": "1d4", "bullet-1-side": "1d3" },
    });
  });
});

describe("a called shot", () => {
  test("needs COOL + 1d10 to meet 12", () => {
    expect(fire({ aim: "head" }, { cool: 6, attack: 9 })).toMatchObject({ total: 15, landed: ["head"] });
  });

  test("goes ahead unaimed and unpenalised when COOL fails", () => {
    const facts = { aim: "head", values: { fire: "semi" } };
    expect(fire(facts, { cool: 5, attack: 3 })).toMatchObject({ total: 15, landed: ["chest"] });
  });

  test("needs no COOL with the setting off", () => {
    expect(fire({ aim: "head", options: { coolRoll: false } }, { attack: 9 }).landed).toEqual(["head"]);
  });

  test.each([
    [1, 16],
    [2, 13],
    [5, 13],
  ])("among %i semi-automatic shots totals %i", (shots, total) => {
    expect(fire({ aim: "chest", values: { fire: "semi", shots } }, { cool: 10, attack: 5 }).total).toBe(total);
  });

  test("is refused on full auto before any die is rolled", () => {
    expect(() => fire({ aim: "head", values: { fire: "auto" } }, {})).toThrow(Refusal);
  });

  test("shows the 2020 penalty on the plan", () => {
    expect(rules.body.fitPlan(blob, { edition: "2020" }).parts.map(({ aim }) => aim)).toEqual([
      -4,
      undefined,
      -4,
      -4,
      -4,
      -4,
    ]);
    expect(rules.body.fitPlan(body, { edition: "table" })).toBe(body);
  });
});

describe("a three-round burst", () => {
  const values = { fire: "burst" };

  test("gains +3 unaimed, and locates each of 1d3 bullets", () => {
    const burst = fire({ values }, { attack: 1, bullets: 2, "bullet-2-location": 4 });
    expect(burst).toMatchObject({ total: 16, landed: ["chest", "head"], asked: { bullets: "1d3" } });
    expect(burst.locations.map(({ key }) => key)).toEqual(["bullet-1", "bullet-2"]);
  });

  test.each([
    [1, ["vitals", "vitals", "chest"]],
    [2, ["vitals", "chest", "chest"]],
  ])("called, loses the +3 and keeps its second bullet on a coin of 1 (%i)", (stays, landed) => {
    const rolls = { cool: 10, attack: 9, bullets: 3, stays };
    expect(fire({ values, aim: "vitals" }, rolls)).toMatchObject({ total: 15, landed });
  });

  test("gets its +3 back when COOL fails", () => {
    expect(fire({ values, aim: "head" }, { cool: 1, attack: 1, bullets: 1 }).total).toBe(16);
  });

  test("is one hit in melee", () => {
    expect(fire({ values: { ...values, melee: true } }, { attack: 3 })).toMatchObject({ total: 15, landed: ["chest"] });
  });
});

describe("full auto", () => {
  test.each([
    [{ rounds: 29, difficulty: 15 }, 5, 19, 4],
    [{ rounds: 20, difficulty: 16 }, 8, 18, 2],
    [{ rounds: 9, difficulty: 15 }, 3, 15, 1],
    [{ rounds: 4, difficulty: 10 }, 10, 22, 4],
  ])("%j with a roll of %i totals %i and lands %i bullets", (values, attack, total, bullets) => {
    const landed = Array(bullets).fill("chest");
    expect(fire({ values: { fire: "auto", ...values } }, { attack })).toMatchObject({ total, landed });
  });

  test("shares its rounds between targets", () => {
    const at = (place) => fire({ shares: 2, place, values: { fire: "auto", rounds: 5 } }, { attack: 10 }).landed.length;
    expect(at(0)).toBe(3);
    expect(at(1)).toBe(2);
  });
});

describe("cover", () => {
  const cover = ["chest"];

  test("without a stopping power stops the bullet", () => {
    expect(fire({ cover }, { attack: 9 }).locations).toMatchObject([
      { outcome: "covered", rolled: "chest", choices: [] },
    ]);
  });

  test.each([{ coverPower: 10 }, { coverPower: 0 }, { melee: true }])("lets it through with %j", (values) => {
    expect(fire({ cover, values }, { attack: 9 }).landed).toEqual(["chest"]);
  });

  test("offers its stopping power only where it matters", () => {
    const { shot } = situation({ cover });
    const on = (id) =>
      rules.attack.switches(
        shot,
        body,
        body.parts.find((part) => part.id === id),
      );
    expect(on("chest")).toEqual(["coverPower"]);
    expect(on("head")).toEqual([]);
    expect(on(undefined)).toEqual(["coverPower"]);
  });
});

test.each([
  [{ fire: "single", shots: 3 }, 1, 1],
  [{ fire: "semi", shots: 3 }, 3, 1],
  [{ fire: "burst" }, 1, 1],
  [{ fire: "auto", rounds: 4 }, 1, 4],
  [{ fire: "auto", rounds: 30 }, 1, 10],
])("%j makes %i rolls at up to %i targets", (values, shots, targets) => {
  expect(rules.attack.volley(values)).toEqual({ shots, targets });
});

describe("a roll from chat", () => {
  const read = (total, faces, ...results) => rules.attack.readRoll({ formula: "", total, dice: [{ faces, results }] });

  test("leaves the base to the sheet when it is bare dice", () => {
    expect(read(11, 6, 2, 4, 5)).toEqual({ roll: 11, values: { fire: "semi", shots: 1 } });
  });

  test("takes what it adds as the base, also after an exploding ten", () => {
    expect(read(27, 10, 10, 3)).toEqual({
      roll: 13,
      values: { fire: "semi", shots: 1, ref: 14, skill: 0, accuracy: 0 },
    });
  });

  test("is left alone when it has other dice", () => {
    expect(read(7, 6, 3, 4)).toBeUndefined();
    expect(read(7, 10, 3, 4)).toBeUndefined();
    expect(read(7, 20, 7)).toBeUndefined();
  });
});
