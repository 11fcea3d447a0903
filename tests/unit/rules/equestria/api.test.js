import { describe, expect, test } from "vitest";
import { equestria } from "../../../../src/rules/games/equestria/api.ts";

const injure = (part, damage, target, more) =>
  equestria.injure({ part, damage, dt: 0, target: { endurance: 6, ...target }, ...more });

describe("equestria.aim", () => {
  test.each(Object.entries({ torso: 80, leg: 60, arm: 60, wing: 60, "left-wing": 60, head: 40, ear: 20, eye: 8 }))(
    "skill 80 at the %s is %i",
    (part, chance) => expect(equestria.aim({ part, base: 80 })).toEqual({ chance }),
  );

  test("takes further steps, then a flat modifier", () => {
    expect(equestria.aim({ part: "head", base: 80, steps: -1, flat: -25 })).toEqual({ chance: 35 });
    expect(equestria.aim({ part: "eye", base: 80, steps: 1 })).toEqual({ chance: 5 });
  });

  test.each([
    ["part", { part: "elbow", base: 50 }],
    ["base", { part: "head", base: -1 }],
    ["steps", { part: "head", base: 50, steps: 0.5 }],
  ])("names a bad %s", (field, shot) => expect(() => equestria.aim(shot)).toThrow(`equestria.aim: ${field}:`));
});

describe("equestria.injure", () => {
  test("multiplies, takes off DT, and counts wounds", () => {
    expect(injure("head", 10, {}, { multiplier: 3, dt: 6 })).toEqual({
      wounds: 3,
      pool: "head",
      consequences: [{ condition: "crippled", part: "head" }],
    });
  });

  test("counts the wounds already in the pool", () => {
    expect(injure("leg", 10, { wounds: 5 }).consequences).toEqual([{ condition: "maimed", part: "leg" }]);
    expect(injure("torso", 30, { wounds: 3 }).consequences).toEqual([{ condition: "dead" }]);
    expect(injure("cutie-mark", 24, { damagePerWound: 12 })).toEqual({ wounds: 2, pool: "torso", consequences: [] });
  });

  test("lists a head crippled through the eye once", () => {
    const { pool, consequences } = injure("eye", 20);
    expect([pool, ...consequences.map(({ condition }) => condition)].join(" ")).toBe(
      "head blinded crippled incapacitated agony",
    );
  });

  test("gives saves, durations, sequels and what a critical failure changes", () => {
    const save = { stat: "endurance", chance: 15 };
    const arrest = { condition: "cardiac-arrest", sequel: { condition: "dead" } };
    const fumble = { ...arrest, duration: { formula: "1", unit: "turns" } };
    expect(injure("heart", 15).consequences).toStrictEqual([
      { condition: "crippled", part: "torso" },
      { ...arrest, save, duration: { formula: "2", unit: "minutes" }, fumble },
      { condition: "unconscious", save },
    ]);
  });

  test("an ear is its own pool, and its roll is as hard as the called shot", () => {
    expect(injure("ear", 30)).toMatchObject({
      wounds: 3,
      pool: "ear",
      consequences: [{ condition: "hard-of-hearing", save: { chance: 15 } }, { condition: "disoriented" }],
    });
  });

  test("gear is never crippled", () => {
    expect(injure("saddlebags", 90)).toEqual({ wounds: 0, pool: "saddlebags", consequences: [] });
    expect(injure("rifle", 90, { strength: 8 }).consequences).toEqual([
      { condition: "disarmed", save: { stat: "strength", chance: 20 } },
    ]);
  });

  test.each([
    ["part", () => injure("elbow", 1)],
    ["damage", () => injure("head", NaN)],
    ["multiplier", () => injure("head", 1, {}, { multiplier: 0 })],
    ["dt", () => injure("head", 1, {}, { dt: undefined })],
    ["target.endurance", () => injure("head", 1, { endurance: 0 })],
    ["target.damagePerWound", () => injure("head", 1, { damagePerWound: 0 })],
    ["strength", () => injure("rifle", 1)],
  ])("names a bad %s", (field, call) => expect(call).toThrow(field));
});
