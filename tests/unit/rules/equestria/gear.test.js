import { describe, expect, test } from "vitest";
import { brought, hit, note } from "./builders.js";

const gear = ["potion", "ammo", "apple"].map((id) => ({ id, name: id }));
const dice = { "item-0": 2, "item-1": 2, "item-2": 1 };
const lost = ({ consequences }) => consequences.flatMap(({ loses }) => loses?.id ?? []);

describe.each(["saddlebags", "bandolier"])("a hit on the %s", (part) => {
  test("damages an item for every 10 that gets past its DT, and wounds nobody", () => {
    const injuries = [14, 15, 25].map((damage) => hit(part, damage, { gear, dice, [`dt-${part}`]: 5 }));
    expect(injuries.map(lost)).toEqual([[], ["ammo"], ["ammo", "apple"]]);
    expect(injuries.flatMap(({ changes }) => changes)).toEqual([]);
  });

  test("damages no more than there are", () => {
    const injury = hit(part, 50, { gear, dice });
    expect(lost(injury)).toEqual(["ammo", "apple", "potion"]);
    expect(note(injury, "items").data.items).toBe(3);
  });

  test("takes several of one stack", () => {
    const stacks = [{ id: "potion", name: "potion", count: 2 }, gear[2]];
    const picks = { "item-0": 1, "item-1": 1, "item-2": 1 };
    expect(lost(hit(part, 50, { gear: stacks, dice: picks }))).toEqual(["potion", "potion", "apple"]);
  });

  test("tears it open with a blade or magical energy", () => {
    const by = (weaponKind, damage = 1) => brought(hit(part, damage, { values: { weaponKind } }));
    expect(by("blade")).toEqual(["torn-open"]);
    expect(by("energy")).toEqual(["torn-open"]);
    expect([by("gun"), by("blunt"), by("explosive"), by("blade", 0)].flat()).toEqual([]);
  });
});

test("half of all hits on the torso strike the saddlebags as well", () => {
  const torso = (saddlebags, part = "torso") => hit(part, 20, { gear, "dt-torso": 10, dice: { ...dice, saddlebags } });
  expect([torso(1), torso(2), torso(1, "heart")].map(lost)).toEqual([["ammo", "apple"], [], []]);
  expect(torso(1).changes).toEqual([{ resource: "wounds-torso", by: 1, fatal: 6 }]);
});

describe("a hit on a weapon", () => {
  const saves = (...blow) => hit(...blow).consequences.map(({ save }) => save);
  const levitated = { values: { levitated: true } };

  test.each(["pistol", "rifle", "big-gun"])("a held %s takes Strength at ¼ to keep", (part) => {
    expect(hit(part, 30)).toMatchObject({
      changes: [],
      consequences: [{ save: { stat: "strength", chance: 20 }, brings: [{ condition: "disarmed" }] }],
    });
  });

  test("telekinesis takes magic at ¼, a step easier for each level of Mighty Telekinesis", () => {
    expect(saves("rifle", 1, levitated)).toEqual([{ stat: "magic", chance: 15 }]);
    expect(saves("rifle", 1, { ...levitated, mightyTelekinesis: 2 })).toEqual([{ stat: "magic", chance: 45 }]);
  });

  test("a crippled torso or horn weakens the grip, and a lost horn has none", () => {
    expect(saves("rifle", 1, { "wounds-torso": 3 })[0].chance).toBe(5);
    expect(saves("rifle", 1, { ...levitated, mightyTelekinesis: 2, "wounds-horn": 3 })[0].chance).toBe(15);
    expect(saves("rifle", 1, { ...levitated, "wounds-horn": 6 })).toEqual([undefined]);
  });

  test("a battle saddle cannot be disarmed", () => expect(brought(hit("saddle-weapon", 30))).toEqual([]));

  test.each([
    ["pistol", 9, 60],
    ["pistol", 10, 40],
    ["pistol", 30, 20],
    ["big-gun", 9, 80],
    ["saddle-weapon", 10, 60],
  ])("an explosive %s hit for %i goes off unless Luck 4 rolls %i", (part, damage, chance) => {
    expect(hit(part, damage, { values: { explosive: true } }).consequences.at(-1)).toMatchObject({
      save: { stat: "luck", chance },
      brings: [{ condition: "explosion" }],
    });
  });

  test("optionally costs a step of condition for every 10, whoever holds it", () => {
    const steps = (damage, weaponCondition) =>
      note(hit("rifle", damage, { damagePerWound: 15, options: { weaponCondition } }), "weaponCondition")?.data.wounds;
    expect(steps(9, true)).toBeUndefined();
    expect(steps(20, true)).toBe(2);
    expect(steps(20, false)).toBeUndefined();
  });
});

test("a crippled head makes a Magic save two steps harder, besides a crippled horn's two", () => {
  const chance = (wounds) =>
    hit("rifle", 1, { values: { levitated: true }, mightyTelekinesis: 3, ...wounds }).consequences[0].save.chance;
  expect([{}, { "wounds-head": 3 }, { "wounds-head": 3, "wounds-horn": 3 }].map(chance)).toEqual([60, 30, 6]);
});
