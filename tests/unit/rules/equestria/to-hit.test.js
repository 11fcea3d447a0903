import { describe, expect, test } from "vitest";
import { chance, crippled, hit, maimed, note, rules, shoot, situation } from "./builders.js";

const AT_STEPS = [80, 60, 40, 20, 8];

describe("the MFD ladder", () => {
  test.each([
    [-3, 90],
    [-2, 90],
    [-1, 67],
    [0, 45],
    [1, 33],
    [2, 22],
    [3, 11],
    [4, 5],
  ])("%i steps make skill 45 a chance of %i", (steps, expected) => {
    expect(chance({ base: 45, steps })).toBe(expected);
  });

  test("flat modifiers come after the MFD", () => expect(chance({ steps: 2, flat: 7 })).toBe(47));
  test("past 1/10 only a critical hits", () => expect(chance({ base: 200, steps: 5, flat: 50 })).toBe(5));
  test("96 always misses", () => expect(chance({ base: 150 })).toBe(95));
  test("easier steps offset harder ones before the ladder ends", () =>
    expect(chance({ aim: "eye", steps: -3 })).toBe(60));

  test("1 to 5 is a critical", () => {
    expect([5, 6].map((roll) => shoot({ roll })[0].values.critical)).toEqual([true, false]);
  });

  test("the attack is rolled when nobody has rolled it", () => {
    expect(note(shoot({ aim: "head" }, { attack: 17 })[0], "roll").data).toEqual({
      roll: 17,
      chance: 40,
      base: 80,
      mfd: "½",
    });
  });

  test("a missing skill is asked for", () => {
    expect(() => shoot({ base: undefined, roll: 50 })).toThrow("base is missing");
  });

  test("a d100 from chat is an attack roll, and other dice are not", () => {
    const rolled = (formula, faces) => rules.attack.readRoll({ formula, total: 7, dice: [{ faces, results: [7] }] });
    expect(rolled("1d100cs<=55", 100)).toEqual({ roll: 7, values: { base: 55 } });
    expect(rolled("1d100", 100)).toEqual({ roll: 7, values: {} });
    expect(rolled("1d20", 20)).toBeUndefined();
  });
});

describe("called shots", () => {
  test.each(
    [
      ["torso"],
      ["left-foreleg", "right-hindleg", "left-wing", "mane", "tail", "saddlebags", "big-gun", "saddle-weapon"],
      ["head", "cutie-mark", "bandolier", "rifle"],
      ["horn", "left-ear", "genitals", "pistol"],
      ["eye", "heart"],
    ].flatMap((parts, steps) => parts.map((aim) => [aim, steps])),
  )("%s is %i steps harder", (aim, steps) => {
    expect(chance({ aim })).toBe(AT_STEPS[steps]);
    expect(shoot({ aim, roll: 6 })[0]).toMatchObject({ outcome: "hit", choices: [aim], values: { steps } });
  });

  test("an arm is 1 step harder", () => expect(chance({ plan: "biped", aim: "left-arm" })).toBe(60));

  test.each(["spread", "flying"])("wings that are %s cost nothing", (wings) => {
    expect(chance({ aim: "left-wing", wings })).toBe(80);
    expect(chance({ aim: "head", wings })).toBe(40);
  });

  test("the genitals of a target on its back or overhead cost 2 steps", () => {
    expect(chance({ aim: "genitals", bellyUp: true })).toBe(40);
    expect(chance({ aim: "heart", bellyUp: true })).toBe(8);
  });
});

describe("a ranged weapon within melee reach", () => {
  test.each([
    ["mouth", false, 1],
    ["mouth", true, 0],
    ["saddle", false, 2],
    ["saddle", true, 1],
    ["telekinesis", false, 0],
    ["upright", false, 0],
  ])("wielded by %s, automatic or shotgun %s: %i steps", (grip, spray, steps) => {
    expect(chance({ adjacent: true, grip, spray })).toBe(AT_STEPS[steps]);
    expect(chance({ grip, spray })).toBe(80);
  });

  test.each(["blade", "blunt", "natural", "spell"])("a %s attack is not hindered", (weaponKind) => {
    expect(chance({ adjacent: true, weaponKind })).toBe(80);
  });
});

describe("a hurt attacker", () => {
  test("a crippled head costs 1 step", () => expect(chance({ hurt: crippled("head") })).toBe(60));
  test("a head crippled twice over counts once", () => expect(chance({ hurt: crippled("head", "head") })).toBe(60));
  test("disorientation costs 1 step", () => expect(chance({ hurt: [{ condition: "disoriented" }] })).toBe(60));

  test.each(Object.entries({ gun: 40, blade: 40, blunt: 40, natural: 40, energy: 80, explosive: 80, spell: 80 }))(
    "a crippled torso leaves a %s attack %i",
    (weaponKind, expected) => expect(chance({ weaponKind, hurt: crippled("torso") })).toBe(expected),
  );

  test("each crippled or maimed leg costs a battle saddle 1 step", () => {
    const hurt = [...crippled("left-foreleg"), ...maimed("right-hindleg")];
    expect(chance({ hurt, grip: "saddle" })).toBe(40);
    expect(chance({ hurt })).toBe(80);
  });

  test("each crippled arm costs 1 step, except with natural weapons", () => {
    const biped = { by: "biped", hurt: crippled("left-arm", "right-arm") };
    expect(chance(biped)).toBe(40);
    expect(chance({ ...biped, weaponKind: "natural" })).toBe(80);
  });

  test("a crippled horn costs spells 2 steps", () => {
    const hurt = crippled("horn");
    expect(chance({ hurt, weaponKind: "spell" })).toBe(40);
    expect(chance({ hurt })).toBe(80);
  });

  test("without a horn there is no magic", () => {
    const hurt = maimed("horn");
    expect(() => chance({ hurt, weaponKind: "spell" })).toThrow("equestria.refusal.horn");
    expect(() => chance({ hurt, grip: "telekinesis" })).toThrow("equestria.refusal.horn");
    expect(chance({ hurt })).toBe(80);
  });

  test.each(["blinded", "lost-eye"])("%s is −25 besides the crippled head", (condition) => {
    expect(chance({ hurt: [{ condition }, ...crippled("head")] })).toBe(35);
  });

  test("fighting on in agony calls for an Endurance roll", () => {
    expect(note(shoot({ roll: 50, hurt: [{ condition: "agony" }] })[0], "fightsOn")).toBeDefined();
    expect(note(shoot({ roll: 50 })[0], "fightsOn")).toBeUndefined();
  });
});

describe("cover", () => {
  const cover = ["torso"];

  test("takes a shot at a hidden part", () => {
    expect(shoot({ roll: 30, cover })[0]).toMatchObject({ outcome: "covered", rolled: "torso", choices: [] });
    expect(shoot({ roll: 30, cover, aim: "head" })[0].outcome).toBe("hit");
    expect(rules.attack.odds(situation({ cover }))).toMatchObject({ hit: 0, parts: { head: { aimed: 0.4 } } });
    expect(rules.attack.odds(situation({ cover })).parts.torso).toEqual({ unaimed: 0 });
  });

  test.each([{ flanked: true }, { weaponKind: "blade" }, { blast: 10 }])("is no help against %o", (values) => {
    expect(shoot({ roll: 30, cover, ...values })[0].outcome).toBe("hit");
  });
});

test("a crippled head costs a spell two steps, and an energy weapon three", () => {
  expect(["spell", "energy"].map((weaponKind) => chance({ hurt: crippled("head"), weaponKind }))).toEqual([40, 20]);
});

test("a critical that multiplies by 1 is not announced", () => {
  const notes = (criticalPercent) => [
    note(shoot({ roll: 3, criticalPercent })[0], "critical"),
    note(hit("genitals", 10, { values: { weaponKind: "blade", criticalPercent } }), "bladed"),
  ];
  expect(notes(100)).toEqual([undefined, undefined]);
  expect(notes(200)).toEqual([{ key: "equestria.critical" }, { key: "equestria.bladed" }]);
});
