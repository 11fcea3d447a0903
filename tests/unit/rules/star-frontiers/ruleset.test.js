import { describe, expect, test } from "vitest";
import { bareShot, bareSituation, bareCreature } from "../../../../src/rules/bare.ts";
import { findPart, planForRace } from "../../../../src/rules/body/body-plan.ts";
import { hiddenParts } from "../../../../src/rules/attack/cover.ts";
import { starFrontiersRuleset as rules } from "../../../../src/rules/games/star-frontiers/ruleset.ts";

const plan = (id) => rules.plans.find((each) => each.id === id);
const dice = (totals) => (key) => totals[key] ?? expect.unreachable(`asked for ${key}`);

function locateHits({ values, body = "human", situationalModifiers = [], ...shot }, totals = {}) {
  const situation = bareSituation(
    plan(body),
    { damage: "1d10", values: { chance: 60, skill: 0, ...values }, ...shot },
    { usualItemPenalty: -20 },
  );
  return rules.attack.locateHits({ ...situation, situationalModifiers }, dice(totals))[0];
}

describe("to hit", () => {
  test.each([
    ["the sheet's verdict stands on 97", { roll: 97, verdict: true, values: { chance: 100 } }, "hit"],
    ["without one, 96 misses", { roll: 96, values: { chance: 100 } }, "miss"],
    ["and 05 hits", { roll: 5, values: { chance: -10 } }, "hit"],
    ["aiming at the head still hits on 45", { roll: 45, verdict: true, aim: "head" }, "hit"],
    ["and turns 46 into a miss", { roll: 46, verdict: true, aim: "head" }, "miss"],
    ["steady aim turns 75 into a hit", { roll: 75, verdict: false, values: { steady: true } }, "hit"],
    ["but is counted once", { roll: 75, verdict: false, values: { steady: true, steadyCounted: true } }, "miss"],
    [
      "the sheet's penalty for hard cover is given back",
      { roll: 80, verdict: false, values: { coverPenalty: -20 } },
      "hit",
    ],
    [
      "a lasting injury counts",
      { roll: 56, verdict: true, situationalModifiers: [{ id: "right-arm", amount: -5, on: true }] },
      "miss",
    ],
    ["an item is hit at the usual penalty", { roll: 40, values: { atItem: true } }, "reported"],
    ["and missed past it", { roll: 41, values: { atItem: true } }, "miss"],
    ["unless the GM sets another", { roll: 41, values: { atItem: true, itemPenalty: -5 } }, "reported"],
    [
      "full cover hides an item too",
      { roll: 6, values: { atItem: true }, cover: hiddenParts(plan("human"), "full") },
      "covered",
    ],
    ["a sheet's burst has its +20 already", { roll: 61, values: { burst: true } }, "miss"],
  ])("%s", (_, shot, outcome) => {
    expect(locateHits(shot).outcome).toBe(outcome);
  });

  test("a burst of our own is +20", () => {
    expect(locateHits({ values: { burst: true } }, { attack: 80 }).outcome).toBe("hit");
    expect(locateHits({ values: { burst: true } }, { attack: 81 }).outcome).toBe("miss");
  });

  test("an aimed hit lands on its part, with no bump", () => {
    expect(locateHits({ roll: 12, aim: "left-hand", values: { skill: 6 } }).choices).toEqual(["left-hand"]);
  });
});

describe("cover", () => {
  const exposed = (preset) =>
    plan("human")
      .parts.map(({ id }) => id)
      .filter((id) => !hiddenParts(plan("human"), preset).includes(id));
  const lowWall = hiddenParts(plan("human"), "low-wall");

  test.each([
    ["low-wall", ["head", "chest", "right-arm", "right-hand", "left-arm", "left-hand"]],
    ["high-wall", ["head", "right-arm", "right-hand", "left-arm", "left-hand"]],
    ["right-corner", ["head", "right-arm", "right-hand"]],
    ["left-corner", ["head", "left-arm", "left-hand"]],
    ["full", []],
  ])("%s exposes %j", (preset, parts) => {
    expect(exposed(preset)).toEqual(parts);
  });

  test("it takes a shot that cannot be bumped out, except in melee or from the flank", () => {
    expect(locateHits({ roll: 35, cover: lowWall }).outcome).toBe("covered");
    expect(locateHits({ roll: 35, cover: lowWall, values: { skill: 1 } }).choices).toEqual(["chest", "right-arm"]);
    expect(locateHits({ roll: 35, cover: lowWall, values: { melee: true } }).choices).toEqual(["abdomen"]);
    expect(locateHits({ roll: 35, cover: lowWall, values: { flanked: true } }).choices).toEqual(["abdomen"]);
  });

  test("against a Dralasite, or with a stunner, the bump only has to get past it", () => {
    expect(locateHits({ roll: 35, body: "dralasite", values: { skill: 2 } }).choices).toEqual(["abdomen"]);
    expect(locateHits({ roll: 35, body: "dralasite", cover: lowWall, values: { skill: 2 } }).choices).toHaveLength(1);
    expect(locateHits({ roll: 35, damage: "", cover: lowWall, values: { skill: 2 } }).choices).toHaveLength(1);
  });
});

test("a burst gains a die for each extra target, and is shared evenly with nothing lost", () => {
  const share = (place) =>
    rules.damage.roll(bareShot({ shares: 3, place, values: { burst: true } }), "5d10", dice({ damage: 27, spray: 11 }));
  expect([0, 1, 2].map(share)).toEqual([13, 13, 12]);
});

describe("an injury", () => {
  const STATS = { stamina: 45, maxStamina: 45, dex: 50, power: 2, suit: 50 };
  const screen = { id: "screen", name: "Screen", stops: "half", power: { resource: "power", perHit: 2 } };
  const suit = { id: "suit", name: "Suit", stops: "half", wear: "suit" };

  function injure(
    { body = "human", part = "abdomen", damage = 21, values = {}, defences = [], stats, ignored = [], options = {} },
    totals = {},
  ) {
    const victim = { ...bareCreature(plan(body), { ...STATS, ...stats }), defences: () => defences };
    return rules.damage.injure(
      { shot: bareShot({ values }), location: {}, part: findPart(plan(body), part), damage, victim, ignored, options },
      dice(totals),
    );
  }

  test("a screen and a suit each leave the smaller half, and pay for it", () => {
    const { damage, changes } = injure({ defences: [screen, suit] });
    expect(damage).toBe(5);
    expect(changes).toEqual([
      { resource: "stamina", by: -5, fatal: -1 },
      { resource: "power", by: -2 },
      { resource: "suit", by: -5 },
    ]);
  });

  test("a screen without power, a worn suit and a line switched off stop less", () => {
    expect(injure({ defences: [screen], stats: { power: 1 } }).changes).toEqual([
      { resource: "stamina", by: -21, fatal: -1 },
    ]);
    expect(injure({ defences: [suit], stats: { suit: 3 } }).damage).toBe(18);
    expect(injure({ defences: [screen, suit], ignored: ["screen"] }).changes).toEqual([
      { resource: "stamina", by: -10, fatal: -1 },
      { resource: "suit", by: -11 },
    ]);
  });

  test("two screens on one pack share its power", () => {
    const defences = [screen, { ...screen, id: "second" }];
    expect(injure({ defences, stats: { power: 4 } }).changes).toEqual([
      { resource: "stamina", by: -5, fatal: -1 },
      { resource: "power", by: -4 },
    ]);
    expect(injure({ defences, stats: { power: 3 } }).changes).toEqual([
      { resource: "stamina", by: -10, fatal: -1 },
      { resource: "power", by: -2 },
    ]);
  });

  test("the wing switch moves an arm hit, and a Vrusk hit from behind rolls its leg", () => {
    expect(injure({ body: "yazirian", part: "left-arm", values: { wing: true } }).part).toBe("left-wing");
    expect(injure({ body: "vrusk", part: "left-leg", values: { fromBehind: true } }, { leg: 6 }).part).toBe("leg-6");
    expect(injure({ part: "left-leg", values: { fromBehind: true, wing: true } }).part).toBe("left-leg");
  });

  test("a machine is wrecked at 0, and never unconscious", () => {
    expect(injure({ body: "machine", part: "body", damage: 44 }).consequences).toEqual([]);
    expect(injure({ body: "machine", part: "body", damage: 45 }).consequences.map(({ key }) => key)).toEqual(["dead"]);
    expect(rules.aftermath.derived(bareCreature(plan("machine"), { stamina: 0 }))).toEqual([]);
  });

  test("only a limb hit for over half is badly hurt, and only with lasting injuries on", () => {
    const keys = (blow) =>
      injure({ part: "left-arm", damage: 23, options: { lastingInjuries: true }, ...blow }).consequences.map(
        ({ key }) => key,
      );
    expect(keys()).toEqual(["numbed", "badly-hurt"]);
    expect(keys({ damage: 22 })).toEqual([]);
    expect(keys({ options: {} })).toEqual(["numbed"]);
    expect(keys({ body: "yazirian", part: "left-wing" })).toEqual(["cannot-glide"]);
  });

  test("amputation looms once the penalty is over half of maximum Stamina", () => {
    const victim = bareCreature(plan("human"), { maxStamina: 40 });
    expect([-20, -21].map((penalty) => rules.aftermath.lasting.amputates(victim, penalty))).toEqual([false, true]);
  });
});

test.each([
  ["YAZIRIAN", "yazirian"],
  ["Vrusk (worker)", "vrusk"],
  ["dralasites", "dralasite"],
  ["robot", "machine"],
  ["Humanoid ooze", undefined],
])("the race %s has the plan %s", (race, id) => {
  expect(planForRace(rules.plans, race)?.id).toBe(id);
});
