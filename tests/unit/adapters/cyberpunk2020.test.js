import { expect, test } from "vitest";
import { cardFrom } from "../../../src/foundry/migrate/card.ts";
import { adapter } from "../../../src/adapters/systems/cyberpunk2020/index.ts";
import { actor, item, message, world } from "./world.js";

const sheet = {
  damage: 0,
  stats: { ref: { total: 8 }, cool: { total: 6 }, bt: { total: 9, modifier: 3 } },
  hitLocations: Object.fromEntries(
    ["Head", "Torso", "rArm", "lArm", "rLeg", "lLeg"].map((zone, index) => [zone, { stoppingPower: 10 + index }]),
  ),
};
const weapon = (system, more = [], stats = sheet) =>
  adapter.weapons(actor(stats, [item("w", "weapon", system), ...more]))[0];

test("its own cards are left alone", () => {
  const messages = [
    message('<div class="cyberpunk cyberpunk-card"></div>'),
    message("<div></div>", { cyberpunk2020: { fireMode: "suppressive" } }),
    message("17"),
  ];
  expect(messages.map(adapter.resolvesItself)).toEqual([true, true, false]);
});

test("hits are what is left of the damage track", () => {
  expect(adapter.cell(actor(sheet), "hits")).toEqual({ path: "system.damage", countsUpTo: 40, min: 0 });
  expect(adapter.cell(actor(sheet), "maxHits")).toEqual({ path: "", constant: 40 });
});

test("stats and armour are read from the sheet", () => {
  const solo = actor(sheet);
  const zones = ["head", "torso", "right-arm", "left-arm", "right-leg", "left-leg"].map((zone) => `armour-${zone}`);
  const values = ["ref", "cool", "bodyModifier", ...zones].map((stat) =>
    foundry.utils.getProperty(solo, adapter.cell(solo, stat).path),
  );
  expect(values).toEqual([8, 6, 3, 10, 11, 12, 13, 14, 15]);
});

test("a weapon finds its skill in the world's language, and uses a chip's level", () => {
  world.words["CYBERPUNK.SkillHandgun"] = "Pistolas";
  const pistol = { weaponType: "Pistol", attackSkill: "Handgun", accuracy: "-1", damage: "2d6+1", rof: 2 };
  const skill = (isChipped) => [item("s", "skill", { level: "5", chipLevel: 3, isChipped }, "Pistolas")];
  expect(weapon(pistol, skill(false))).toMatchObject({
    name: "w",
    item: "w",
    unheld: false,
    damage: "2d6+1",
    damageTypes: [],
    ranges: [],
    allows: { fire: ["single", "semi"], shots: 2, rounds: 2 },
    values: { skill: 5, accuracy: -1, melee: false },
  });
  expect(weapon(pistol, skill(true)).values.skill).toBe(3);
});

test("the fire mode and rounds are given only where the sheet settles them", () => {
  const settled = (system) => ["fire", "rounds"].map((field) => weapon(system).values[field]);
  expect(settled({ rof: 1 })).toEqual(["single", undefined]);
  expect(settled({ rof: 2 })).toEqual([undefined, undefined]);
  expect(settled({ rof: 25, attackType: "Auto" })).toEqual([undefined, 25]);
});

test.each([
  [2, 0, "1d6 - 2"],
  [6, 2, "1d6"],
  [10, 4, "1d6 + 2"],
  [11, 5, "1d6 + 4"],
  [15, 5, "1d6 + 8"],
])("a melee attack at Body %i has the strength bonus", (total, modifier, damage) => {
  expect(weapon({ weaponType: "Melee", damage: "1d6" }, [], { stats: { bt: { total, modifier } } }).damage).toBe(
    damage,
  );
});

test("area weapons are not listed", () => expect(weapon({ attackType: "Grenade" })).toBeUndefined());

test("worn armour that the system does not count is named, over the parts where that matters", () => {
  const worn = (name, Torso, equipped = true) =>
    item(name, "armor", { equipped, coverage: { Head: { stoppingPower: 0 }, Torso: { stoppingPower: Torso } } });
  const implants = ["Skinweave", "Cyberoptic"].map((name) => item(name, "cyberware", { equipped: true }));
  const items = [worn("Blank", "0"), worn("Spare", 0, false), worn("Vest", "10"), worn("Odd", "12/6"), ...implants];
  const solo = actor({ hitLocations: { Head: { stoppingPower: 0 }, Torso: { stoppingPower: NaN } } }, items);
  const over = (region) => adapter.unreadArmour(solo, { region }).map(({ name }) => name);
  expect(over("head")).toEqual(["Blank", "Skinweave"]);
  expect(over("chest")).toEqual(["Blank", "Vest", "Odd", "Skinweave"]);
  expect(adapter.cell(solo, "armour-torso")).toEqual({ path: "", constant: 0 });
});

test("a burst from the sheet that was stored in format 1 keeps the system's rules for range", () => {
  const values = { fire: "burst", difficulty: 25, burstBonus: 0 };
  const shot = { id: "0-0-0", values, corrections: { values: {}, under: values }, taken: 0, remarks: [], hits: [] };
  const [opened] = cardFrom({ dice: [], shots: [shot], operation: null }, { id: "card", timestamp: 0 }).shots;
  expect(opened).toMatchObject({ values: { as2020: true }, corrections: { under: { as2020: true } } });
});
