import { describe, expect, test, vi } from "vitest";
import { chance, hit, rules, shoot, situation } from "./builders.js";

/** Who is hit: "target", or an ally's index. */
const struck = (facts, dice) =>
  shoot(facts, dice).flatMap(({ outcome, bystander }) => (outcome === "hit" ? [bystander ?? "target"] : []));

describe("shooting through allies", () => {
  const allies = ["line", "line"];

  test("each adds a step", () => {
    expect(chance({ allies: ["line"] })).toBe(60);
    expect(chance({ allies })).toBe(40);
  });

  test.each([
    [40, ["target"]],
    [41, [1]],
    [60, [1]],
    [61, [0]],
    [80, [0]],
    [81, []],
  ])("with two in the way, a roll of %i hits %j", (roll, expected) => {
    expect(struck({ allies, roll })).toEqual(expected);
  });

  test("the ally is not hit in the part that was called", () => {
    expect(shoot({ allies, aim: "head", roll: 30 })[1]).toMatchObject({ bystander: 0, choices: ["torso"] });
  });

  test("a bullet that an ally caught goes no farther", () => {
    expect(struck({ allies: ["beyond", "line"], roll: 70 })).toEqual([1]);
  });

  test("melee passes through nobody", () => {
    expect(chance({ allies: ["line", "beyond"], weaponKind: "blade" })).toBe(80);
  });
});

describe("allies beyond the target", () => {
  const allies = ["beyond", "beyond"];
  const miss = (first, second, facts) => struck({ allies, roll: 85, ...facts }, { "luck-0": first, "luck-1": second });

  test("are safe from a hit", () => expect(struck({ allies, roll: 80 })).toEqual(["target"]));
  test("are safe when they roll below the miss", () => expect(miss(84, 1)).toEqual([]));
  test("are hit when they equal it", () => expect(miss(84, 85)).toEqual([1]));
  test("of several, the nearest to the target is hit", () => expect(miss(90, 99)).toEqual([0]));

  test("the GM may split a burst, and only a burst", () => {
    expect(miss(90, 99, { splitBurst: true })).toEqual([0]);
    const [, ...hits] = shoot({ allies, roll: 85, spray: true, splitBurst: true }, { "luck-0": 90, "luck-1": 99 });
    expect(hits.map(({ values }) => hit("torso", 41, { struck: values }).damage)).toEqual([21, 20]);
  });
});

describe("an area attack", () => {
  const blast = { blast: 15, allies: ["area", "line", "area"] };

  test("hits everybody in the area", () => expect(struck({ ...blast, roll: 80 })).toEqual(["target", 0, 2]));
  test("is the GM's to place when it misses", () => expect(struck({ ...blast, roll: 81 })).toEqual([]));
  test("has no critical", () => expect(shoot({ ...blast, roll: 1 })[0].values?.critical).toBeUndefined());

  test("cannot be a called shot", () => {
    expect(() => shoot({ ...blast, roll: 1, aim: "head" })).toThrow("equestria.refusal.blast");
    expect(rules.attack.odds(situation(blast)).parts.head.aimed).toBeUndefined();
  });

  test("rolls its damage once", () => {
    const dice = vi.fn(() => 31);
    expect(rules.damage.roll(situation(blast).shot, "6d12", dice)).toBe(31);
    expect(dice).toHaveBeenCalledWith("damage", "6d12", "roll");
  });
});

describe("the tokens' places", () => {
  const at = (x, y, id, ally = true) => ({ x, y, radius: 2.5, id, ally });
  const survey = (target, others = [], values = {}) =>
    rules.attack.survey({ shooter: at(0, 0), target, others, isAdjacent: false }, values);

  test("allies on the line are in the way or beyond, the nearest first", () => {
    const others = [
      at(40, 0, "far"),
      at(20, 2, "second"),
      at(10, 0, "first"),
      at(15, 0, "enemy", false),
      at(15, 5, "aside"),
      at(-5, 0, "behind"),
    ];
    expect(survey(at(30, 0), others).bystanders).toEqual([
      { id: "first", role: "line" },
      { id: "second", role: "line" },
      { id: "far", role: "beyond" },
    ]);
    expect(survey(at(30, 0), others, { weaponKind: "blade" }).bystanders).toEqual([]);
  });
});
