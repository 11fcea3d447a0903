import { describe, expect, test } from "vitest";
import { planForRace } from "../../../../src/rules/body/body-plan.ts";
import { ALL_ROLLS } from "../../../../src/rules/dice/percentile.ts";
import { hit, maimed, planOf, rules, shoot, situation, victim } from "./builders.js";

const options = { randomLocation: true };
const landing = (die, facts, dice) =>
  shoot({ roll: 50, options, ...facts }, { "shot-location-0": die, ...dice })[0].rolled;

/** The table as its bands: "hindleg 1-6". */
function bands(facts) {
  const kinds = ALL_ROLLS.map((die) => landing(die, facts).replace(/^(left|right)-/, ""));
  const ends = ALL_ROLLS.filter((die) => kinds[die - 1] !== kinds[die]);
  return ends.map((last, index) => `${kinds[last - 1]} ${(ends[index - 1] ?? 0) + 1}-${last}`).join(", ");
}

describe("an uncalled shot", () => {
  test("hits the torso", () => {
    expect(shoot({ roll: 50 })[0].choices).toEqual(["torso"]);
    expect(rules.attack.odds(situation())).toMatchObject({ hit: 0.8, parts: { torso: { unaimed: 0.8 } } });
  });

  test.each([
    ["front", "hindleg 1-6, foreleg 7-40, torso 41-71, wing 72-85, head 86-96, horn 97-100"],
    ["side", "hindleg 1-18, foreleg 19-36, torso 37-50, wing 51-62, torso 63-80, head 81-95, horn 96-100"],
    ["back", "hindleg 1-40, torso 41-76, wing 77-88, head 89-98, horn 99-100"],
    ["above", "hindleg 1-10, foreleg 11-20, torso 21-40, wing 41-60, torso 61-79, head 80-94, horn 95-100"],
  ])("may be rolled on the %s table", (facing, table) => expect(bands({ facing })).toBe(table));

  test("hits the torso for missing wings, and the head for a missing horn", () => {
    expect(bands({ plan: "earth-pony", facing: "side" })).toBe("hindleg 1-18, foreleg 19-36, torso 37-80, head 81-100");
    expect(bands({ plan: "biped" })).toBe("leg 1-6, arm 7-40, torso 41-85, head 86-100");
  });

  test("hits the left on an odd roll", () => {
    expect(landing(7)).toBe("left-foreleg");
    expect(landing(8)).toBe("right-foreleg");
  });

  test("adds 10 in melee", () => {
    expect([30, 31, 100].map((die) => landing(die, { weaponKind: "blunt" }))).toEqual([
      "right-foreleg",
      "torso",
      "horn",
    ]);
  });

  test("is rolled again on a maimed part", () => {
    const targetHurt = maimed("horn");
    expect(landing(99, { targetHurt }, { "shot-location-1": 50 })).toBe("torso");
    const { parts } = rules.attack.odds(situation({ options, targetHurt }));
    expect(parts.horn.unaimed).toBe(0);
    expect(parts.torso.unaimed).toBeCloseTo((0.8 * 31) / 96);
  });

  test.each(rules.plans.map(({ id }) => id))("has exact odds against a %s", (plan) => {
    const facts = { plan, facing: "above", weaponKind: "blade" };
    const landings = ALL_ROLLS.map((die) => landing(die, facts));
    const odds = rules.attack.odds(situation({ options, ...facts }));
    expect(odds.hit).toBeCloseTo(0.8);
    for (const [id, { unaimed }] of Object.entries(odds.parts)) {
      expect(unaimed).toBeCloseTo(landings.filter((part) => part === id).length * 0.008, 6);
    }
  });
});

describe("bodies", () => {
  test.each([
    ["earth", "earth-pony"],
    ["Zebra", "earth-pony"],
    ["Bat pony", "pegasus"],
    ["Alicorn (once a mule)", "alicorn"],
    ["buffalo", "unicorn"],
    ["Gryphon", "griffin"],
    ["Hellhounds", "biped"],
  ])("%s is drawn as %s", (race, id) => expect(planForRace(rules.plans, race).id).toBe(id));

  test("a setting hides the genitals, and nothing else", () => {
    const plan = planOf("unicorn");
    const { parts } = rules.body.fitPlan(plan, { hideGenitals: true, randomLocation: true });
    expect(plan.parts.filter((part) => !parts.includes(part)).map(({ id }) => id)).toEqual(["genitals"]);
    expect(rules.body.fitPlan(plan, { hideGenitals: false, randomLocation: true })).toEqual(plan);
  });

  test("a body shows its rolls only when locations are rolled", () => {
    expect(rules.body.fitPlan(planOf("unicorn"), {}).parts.flatMap(({ rolls }) => rolls ?? [])).toEqual([]);
  });

  test("hits take from the torso's wounds first, and only pools have a resource", () => {
    const resources = rules.stats.filter(({ resource }) => resource).map(({ id }) => id);
    expect(rules.stats[0].id).toBe("wounds-torso");
    expect(resources).toEqual(expect.arrayContaining(["wounds-head", "wounds-left-ear", "wounds-right-arm"]));
    for (const id of ["eye", "heart", "saddlebags", "pistol"]) expect(resources).not.toContain(`wounds-${id}`);
  });

  test("the card offers the switches that matter", () => {
    const switches = (id, facts = {}) => {
      const { shot, target } = situation(facts);
      const part = target.plan.parts.find((each) => each.id === id);
      return rules.attack.switches(shot, target.plan, part, facts.options);
    };
    expect(switches("torso")).toEqual([]);
    expect(switches("left-wing", { options })).toEqual(["wings", "facing"]);
    expect(switches("rifle")).toEqual(["levitated", "explosive"]);
    expect(switches(undefined, { spray: true })).toEqual(["splitBurst"]);
  });

  test("a part names its threats", () => {
    const heart = planOf("biped").parts.find(({ id }) => id === "heart");
    expect(rules.body.threats(heart, {})).toEqual([
      { key: "equestria.threat.damage", data: { by: 2 } },
      { key: "equestria.threat.lethal" },
      { key: "condition.cardiac-arrest.name" },
    ]);
  });
});

describe("a GM's own plan", () => {
  const part = (id, like, rolls, more) => ({ id, name: id, like, region: "chest", rolls, multiplier: 1, ...more });
  const plan = {
    id: "scorpion",
    name: "Radscorpion",
    ruleset: "equestria",
    races: [],
    parts: [
      part("shell", "torso", [2, 6]),
      part("claw-a", "arm", [7, 7]),
      part("claw-b", "arm", [7, 7]),
      part("sting", "venom", [8, 12], { aim: -2, multiplier: 1.15 }),
      part("core", "heart"),
    ],
  };

  test("rolls its own dice from every side, and a die between parts that share a roll", () => {
    expect(landing(8, { plan, facing: "back", weaponKind: "blade" })).toBe("sting");
    expect(landing(7, { plan }, { "shot-side-0": 2 })).toBe("claw-b");
    const { parts } = rules.attack.odds(situation({ plan, options }));
    expect(parts["claw-a"].unaimed).toBeCloseTo(0.8 / 12);
    expect(parts.sting.aimed).toBe(0.4);
    expect(parts.shell.aimed).toBeUndefined();
  });

  test("is rolled on whatever the setting when it has no torso", () => {
    expect(landing(9, { plan: { ...plan, parts: plan.parts.slice(3) }, options: {} })).toBe("sting");
  });

  test("is hit in its first part when it has neither rolls nor a torso", () => {
    expect(rules.attack.odds(situation({ plan: { ...plan, parts: plan.parts.slice(4) }, options })).hit).toBe(0.8);
  });

  test("counts wounds by what each part is like", () => {
    expect(hit("core", 20, { plan }).changes).toEqual([{ resource: "wounds-torso", by: 2, fatal: 6 }]);
    expect(hit("sting", 100, { plan })).toMatchObject({ damage: 115, changes: [{ resource: "wounds-sting", by: 11 }] });
    expect(victim({ plan, "wounds-sting": 6 }).conditions).toEqual(maimed("sting"));
  });
});
