import { describe, expect, test } from "vitest";
import { brought, hit } from "./builders.js";

const turns = (formula) => ({ formula, unit: "turns" });
const endurance = (chance) => ({ stat: "endurance", chance });
const only = (injury) => {
  expect(injury.consequences).toHaveLength(1);
  return injury.consequences[0];
};

test("an arm has a 5% chance to be disarmed for each wound", () => {
  const arm = (damage) => hit("left-arm", damage, { plan: "biped" });
  expect(brought(arm(9))).toEqual([]);
  expect(only(arm(30))).toMatchObject({ save: { chance: 85 }, brings: [{ condition: "disarmed" }] });
  expect(only(arm(300)).save.chance).toBe(0);
});

test("any hit on the horn disrupts spells", () => expect(brought(hit("horn", 1))).toEqual(["spell-disrupted"]));

test("a wing crippled in flight is a fall", () => {
  const wing = (wounds, wings) => brought(hit("left-wing", 10, { "wounds-left-wing": wounds, values: { wings } }));
  expect(wing(1, "flying")).toEqual([]);
  expect(wing(2, "flying")).toEqual(["falling"]);
  expect(wing(2, "spread")).toEqual([]);
});

test.each(["left-foreleg", "mane", "tail", "cutie-mark"])("a wound to the %s has no effect of its own", (part) => {
  expect(brought(hit(part, 50))).toEqual([]);
});

test("a cutie mark is maimed by one hit of as many wounds as Endurance", () => {
  expect(brought(hit("cutie-mark", 60))).toEqual(["dead", "maimed"]);
});

describe("the eye", () => {
  test("shrugs off one wound", () => expect(brought(hit("eye", 13))).toEqual([]));

  test("is blinded by two, which cripple the head and incapacitate", () => {
    const { save, brings } = only(hit("eye", 14));
    expect(save).toBeUndefined();
    expect(brings).toEqual([
      { condition: "blinded", duration: { formula: "30", unit: "minutes" }, sequel: { condition: "lost-eye" } },
      { condition: "crippled", part: "head" },
      { condition: "incapacitated" },
      { condition: "agony", duration: turns("2"), sequel: { condition: "unconscious", save: endurance(30) } },
    ]);
  });
});

describe("an ear", () => {
  const disoriented = { condition: "disoriented", duration: turns("1d4") };

  test("takes an Endurance roll as hard as the shot was, even without a wound", () => {
    const saves = [3, 1].map((steps) => only(hit("left-ear", 1, { struck: { steps } })).save);
    expect(saves).toEqual([endurance(15), endurance(45)]);
  });

  test("rings for 1d4 rounds, or for good on a critical failure", () => {
    const { brings, fumble } = only(hit("left-ear", 10));
    expect(brings).toEqual([{ condition: "hard-of-hearing", duration: turns("1d4") }, disoriented]);
    expect(fumble).toEqual({ from: 96, brings: [{ condition: "hard-of-hearing" }, disoriented] });
  });

  test("deafens somebody already hard of hearing", () => {
    const { brings, fumble } = only(hit("left-ear", 10, { "wounds-right-ear": 6 }));
    expect(brings[0]).toEqual({ condition: "deaf", duration: turns("1d4") });
    expect(fumble.brings[0]).toEqual({ condition: "deaf" });
  });
});

describe("the heart", () => {
  const arrest = (duration) => [
    { condition: "cardiac-arrest", duration, sequel: { condition: "dead" } },
    { condition: "unconscious" },
  ];

  test("is only stopped by one hit that cripples it", () => {
    expect(brought(hit("heart", 14, { "wounds-torso": 2 }))).toEqual([]);
  });

  test("takes Endurance at ¼, with two minutes to live, or one round after a critical failure", () => {
    expect(only(hit("heart", 15))).toMatchObject({
      save: endurance(15),
      brings: arrest({ formula: "2", unit: "minutes" }),
      fumble: { from: 96, brings: arrest(turns("1")) },
    });
  });
});

describe("the genitals", () => {
  test("need a wound", () => expect(brought(hit("genitals", 9))).toEqual([]));

  test("take Endurance at ½ against a round's stun for each wound", () => {
    expect(only(hit("genitals", 20))).toMatchObject({
      save: endurance(30),
      brings: [{ condition: "stunned", duration: turns("2") }],
    });
  });

  test("a torso that was already crippled makes that roll 2 steps harder", () => {
    expect(only(hit("genitals", 10, { "wounds-torso": 2 })).save).toEqual(endurance(30));
    expect(only(hit("genitals", 10, { "wounds-torso": 3 })).save).toEqual(endurance(6));
  });

  test("crippled, they cost the next action whatever the roll", () => {
    const [, { save, brings }] = hit("genitals", 30).consequences;
    expect(save).toBeUndefined();
    expect(brings).toEqual([{ condition: "reeling", duration: turns("1") }]);
  });

  test("maimed, they stun without a roll", () => {
    expect(brought(hit("genitals", 59))).toEqual(["stunned", "reeling"]);
    const [death, { save, brings }] = hit("genitals", 60).consequences;
    expect(death.key).toBe("dead");
    expect(save).toBeUndefined();
    expect(brings).toEqual([
      { condition: "maimed", part: "genitals" },
      { condition: "stunned", duration: turns("6") },
    ]);
  });

  test("a blade is always a critical there, and only once", () => {
    const values = { weaponKind: "blade" };
    expect(hit("genitals", 10, { values }).damage).toBe(20);
    expect(hit("genitals", 10, { values, struck: { critical: true } }).damage).toBe(20);
    expect(hit("torso", 10, { values }).damage).toBe(10);
  });
});
