import { expect, test } from "vitest";
import { adapter } from "../../../src/adapters/systems/foe-rpg/index.ts";
import { actor, item, message } from "./world.js";

const sheet = (rank = 45) => ({
  attributes: { str: { total: 5 }, end: { total: 6 } },
  skills: Object.fromEntries(["smallGuns", "melee", "explosives"].map((skill) => [skill, { rank, tn: rank + 25 }])),
  locations: Object.fromEntries(
    ["head", "frLeg", "rlLeg", "wings"].map((part) => [part, { wounds: 0, dt: 0, dtTotal: 4 }]),
  ),
});
const weapon = (system, rank) => adapter.weapons(actor(sheet(rank), [item("w", "weapon", system)]))[0];

test("its own cards are left alone", () => {
  const messages = [
    message("", { "foe-rpg": { test: {} } }),
    message('<div class="foe-card damage"></div>'),
    message("42"),
  ];
  expect(messages.map(adapter.resolvesItself)).toEqual([true, true, false]);
});

test.each([
  ["endurance", "attributes.end.total"],
  ["dt-head", "locations.head.dtTotal"],
  ["wounds-right-foreleg", "locations.frLeg.wounds"],
  ["wounds-right-arm", "locations.frLeg.wounds"],
  ["wounds-left-hindleg", "locations.rlLeg.wounds"],
  ["wounds-left-leg", "locations.rlLeg.wounds"],
  ["wounds-left-wing", "locations.wings.wounds"],
  ["wounds-right-wing", "locations.wings.wounds"],
])("%s is kept in %s", (stat, path) => expect(adapter.cell(actor(sheet()), stat).path).toBe(`system.${path}`));

test("a part that the sheet lacks has no cell", () =>
  expect(adapter.cell(actor(sheet()), "wounds-tail")).toBeUndefined());

test.each([
  ["Unicorn", "unicorn"],
  ["Jednorożec", "unicorn, Jednorożec"],
  ["Kucyk ziemski", "earth pony, Kucyk ziemski"],
  ["Gryf", "griffin, Gryf"],
  ["Hellhound", "biped, Hellhound"],
  ["Zebra", "Zebra"],
  ["", undefined],
])("the race '%s' reads as '%s'", (race, words) => expect(adapter.race(actor({ race }))).toBe(words));

test("a weapon's base is its skill's target number", () => {
  expect(weapon({ skill: "smallGuns" }).values).toMatchObject({ base: 70 });
  expect(weapon({ skill: "unknown" }).values).not.toHaveProperty("base");
});

test.each([
  [
    { skill: "bigGuns", shots: 3, mounted: true, crit: "x1,5" },
    { weaponKind: "gun", spray: true, grip: "saddle", criticalPercent: 150 },
  ],
  [
    { skill: "explosives", kind: "explosive", aoe: { radius: "10 ft" } },
    { weaponKind: "explosive", spray: false, blast: 10 },
  ],
  [
    { skill: "melee", crit: "x0.5" },
    { weaponKind: "blunt", spray: false, criticalPercent: 50 },
  ],
  [
    { skill: "unarmed", crit: "bleeding" },
    { weaponKind: "natural", spray: false },
  ],
])("%o fills the Attack window", (system, expected) => {
  const { values } = weapon(system);
  expect({ ...values, base: undefined }).toEqual(expected);
});

test.each([
  [{ skill: "smallGuns", damage: "3d10", flat: true }, 45, "3d10"],
  [{ skill: "smallGuns", damage: "3d10" }, 45, "3d10 + 4"],
  [{ skill: "melee", damage: "1d10+STR" }, 24, "1d10+5"],
  [{ skill: "melee", damage: "1d10+STR" }, 25, "1d10+10"],
  [{ skill: "melee", damage: "1d10 + 1.5xSTR" }, 50, "1d10 + 22"],
  [{ skill: "melee", damage: "STR*2" }, 100, "50"],
  [{ skill: "explosives", kind: "explosive", damage: "6d12" }, 50, "floor((6d12) * 0.5)"],
  [{ skill: "explosives", kind: "explosive", damage: "6d12" }, 76, "6d12"],
  [{ skill: "explosives", kind: "explosive", damage: "6d12" }, 100, "6d12 + 10"],
])("%o at rank %i deals %s", (system, rank, damage) => expect(weapon(system, rank).damage).toBe(damage));

test("gear is what a bag would hold, and stacks are counted down", () => {
  const pony = actor({}, [
    item("apples", "gear", { qty: 3 }),
    item("eaten", "gear", { qty: 0 }),
    item("pipbuck", "gear", { category: "pipbuck", qty: 1 }),
    item("rifle", "weapon", { qty: 1 }),
    item("barding", "armor", { equipped: true }),
    item("hat", "armor", { equipped: false }),
  ]);
  expect(adapter.gear(pony)).toEqual([
    { id: "apples", name: "apples", resource: "stack-apples", count: 3 },
    { id: "hat", name: "hat" },
  ]);
  expect(adapter.cell(pony, "stack-apples")).toEqual({ item: "apples", path: "system.qty", min: 0 });
});

test.each([
  [{ skill: "smallGuns", ignoreDT: 5, crit: "×0,5" }, { ignoreDT: 5, criticalPercent: 50 }, []],
  [{ kind: "explosive", aoe: { radius: "15ft (30ft)" } }, { blast: 15 }, ["splash"]],
  [{ kind: "explosive", aoe: { radius: "a cone" } }, { spray: false }, ["radius"]],
  [{ crit: "+1d6", specials: { fire: "hit", scoped: true } }, { spray: false }, ["critical", "specials"]],
  [{ crit: "x1", loaded: "ap", armorless: true }, { criticalPercent: 100 }, ["ammunition", "armourless"]],
])("%j counts %j, and says what it cannot: %j", (system, values, doubts) => {
  expect(weapon(system).values).toMatchObject(values);
  expect(weapon(system).doubts.map(({ key }) => key)).toEqual(doubts.map((id) => `host.foe.${id}`));
});

test("a melee weapon that is too heavy adds no Strength", () => {
  const damage = (weight) => weapon({ skill: "melee", damage: "1d10+STR", weight }).damage;
  expect(damage(10)).toBe("1d10+10");
  expect(damage(11)).toBe("1d10+0");
});

test("areas on one location share its numbers, and a stinger is no horn", () => {
  const areas = [
    { label: "Stinger", loc: "horn", mfd: "1/2" },
    { label: "Middle leg", loc: "rlLeg", mfd: "-" },
    { label: "Back leg", loc: "rlLeg", mfd: "1.5" },
    { label: "Aura", loc: "nowhere" },
  ];
  expect(adapter.plan({ ...actor(), flags: { "foe-rpg": { areas } } }).parts).toMatchObject([
    { name: "Stinger", like: "tail", countsAs: "horn", aim: -2 },
    { id: "left-hindleg", countsAs: "left-hindleg", aim: 0 },
    { id: "left-hindleg-2", countsAs: "left-hindleg", aim: 1 },
  ]);
});
