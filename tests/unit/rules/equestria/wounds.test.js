import { describe, expect, test } from "vitest";
import { brought, crippled, hit, maimed, note, rules, victim } from "./builders.js";

const standing = (stats) => victim(stats).conditions;

describe("damage", () => {
  test.each(Object.entries({ head: 30, eye: 30, heart: 40, "left-ear": 20, horn: 20, torso: 20, tail: 20 }))(
    "20 to the %s is %i",
    (part, damage) => expect(hit(part, 20).damage).toBe(damage),
  );

  test("a ×3 critical to the head is ×4.5, rounded down once, before DT", () => {
    const critical = { struck: { critical: true }, values: { criticalPercent: 300 } };
    expect(hit("head", 7, critical).damage).toBe(31);
    expect(hit("head", 7, { ...critical, "dt-head": 10 })).toMatchObject({ damage: 21, layers: [{ absorbed: 10 }] });
  });

  test("DT stops no more than the damage, and the GM can switch it off", () => {
    expect(hit("torso", 8, { "dt-torso": 12 })).toMatchObject({ damage: 0, layers: [{ absorbed: 8 }], changes: [] });
    expect(hit("torso", 8, { "dt-torso": 12, ignored: ["dt-torso"] }).damage).toBe(8);
  });

  test("every full 10 is a wound, unless the victim takes more", () => {
    expect([9, 10, 19, 20].map((damage) => hit("torso", damage).changes[0]?.by)).toEqual([undefined, 1, 1, 2]);
    expect([23, 24].map((damage) => hit("torso", damage, { damagePerWound: 12 }).changes[0].by)).toEqual([1, 2]);
    expect(() => hit("torso", 10, { damagePerWound: 0 })).toThrow("equestria.refusal.perWound");
  });

  test.each([
    ["eye", "head"],
    ["heart", "torso"],
    ["genitals", "torso"],
    ["cutie-mark", "torso"],
    ...["left-ear", "mane", "tail", "horn"].map((part) => [part, part]),
  ])("the %s has the wounds and DT of the %s", (part, pool) => {
    expect(hit(part, 20, { [`dt-${pool}`]: 5 })).toMatchObject({
      layers: [{ absorbed: 5 }],
      changes: [{ resource: `wounds-${pool}` }],
    });
  });

  test("Endurance is not asked for until there is a wound", () => {
    expect(hit("torso", 9, { endurance: undefined }).consequences).toEqual([]);
    expect(() => hit("torso", 10, { endurance: undefined })).toThrow("endurance is missing");
  });
});

describe("wounds", () => {
  test.each([
    [5, 2, []],
    [5, 3, crippled("left-foreleg")],
    [5, 4, crippled("left-foreleg")],
    [5, 5, maimed("left-foreleg")],
    [6, 2, []],
    [6, 3, crippled("left-foreleg")],
  ])("with Endurance %i, %i on a leg leave %j", (endurance, wounds, expected) => {
    expect(standing({ endurance, "wounds-left-foreleg": wounds })).toEqual(expected);
  });

  test.each(["head", "torso"])("as many as Endurance in the %s kill", (part) => {
    expect(brought(hit(part, 10, { [`wounds-${part}`]: 4 }))).toEqual([]);
    expect(brought(hit(part, 10, { [`wounds-${part}`]: 5 }))).toEqual(["dead"]);
    expect(standing({ [`wounds-${part}`]: 6 })).toEqual(crippled(part));
  });

  test("a limb never kills", () => expect(brought(hit("left-hindleg", 500))).toEqual([]));
  test("death leaves no other effect", () => expect(brought(hit("eye", 40))).toEqual(["dead"]));

  test("the card says when a hit cripples", () => {
    expect(note(hit("horn", 10, { "wounds-horn": 2 }), "partNow").data).toEqual({
      part: { key: "part.horn" },
      name: { key: "condition.crippled.name" },
    });
    expect(note(hit("horn", 10, { "wounds-horn": 3 }), "partNow")).toBeUndefined();
  });

  test.each(["mane", "tail", "left-ear"])("the %s can only be maimed", (part) => {
    expect(standing({ [`wounds-${part}`]: 5 })).toEqual([]);
    expect(standing({ [`wounds-${part}`]: 6 })).toContainEqual(maimed(part)[0]);
  });

  test("one maimed ear leaves a victim hard of hearing, and two deaf", () => {
    expect(standing({ "wounds-left-ear": 6 })).toEqual([...maimed("left-ear"), { condition: "hard-of-hearing" }]);
    expect(standing({ "wounds-left-ear": 6, "wounds-right-ear": 6 }).slice(2)).toEqual([{ condition: "deaf" }]);
  });

  test("a crippled or maimed wing grounds", () => {
    const grounded = (wounds) => standing({ "wounds-left-wing": wounds }).at(-1)?.condition === "grounded";
    expect([2, 3, 6].map(grounded)).toEqual([false, true, true]);
  });
});

describe("healing", () => {
  test.each([
    ["dead", "head", 5],
    ["dead", "torso", 5],
    ["blinded", "head", 1],
    ["incapacitated", "head", 1],
    ["crippled", "head", 1],
    ["agony", "head", 1],
    ["cardiac-arrest", "torso", 2],
  ])("ends %s once the %s is down to %i", (condition, part, wounds) => {
    const healed = (left) => rules.aftermath.healed(victim({ [`wounds-${part}`]: left }), { condition, part });
    expect(healed(wounds + 1)).toBe(false);
    expect(healed(wounds)).toBe(true);
  });

  test.each(["lost-eye", "maimed", "hard-of-hearing", "stunned"])("does not end %s", (condition) => {
    expect(rules.aftermath.healed(victim(), { condition })).toBe(false);
  });
});

describe("the Body window", () => {
  const lines = (who) =>
    [rules.aftermath.movement(victim(who)) ?? [], rules.aftermath.describe(victim(who))]
      .flat()
      .map(({ key, data = {} }) => [key.split(".").pop(), ...Object.values(data)].join(" "));
  const legs = ["left-foreleg", "right-foreleg", "left-hindleg"];

  test.each([
    [[], []],
    [crippled(...legs.slice(0, 1)), ["speed 5", "legs 1"]],
    [crippled(...legs.slice(0, 2)), ["speed 10", "legs 2"]],
    [crippled(...legs), ["stranded", "legs 3"]],
    [crippled("head", "torso", "horn", "left-wing"), ["head", "torso", "horn", "wings"]],
    [maimed("horn", "mane", "tail", "genitals", "cutie-mark"), ["noMagic", "mane", "tail", "genitals", "cutieMark"]],
    [
      [{ condition: "blinded" }, { condition: "agony" }],
      ["blinded", "pain 30"],
    ],
  ])("explains %j", (conditions, expected) => expect(lines({ conditions })).toEqual(expected));

  test("a biped needs both legs", () => {
    const conditions = crippled("left-leg", "left-arm");
    expect(lines({ plan: "biped", conditions })).toEqual(["stranded", "legs 1", "arms 1"]);
  });
});
