import type { Data } from "../../shared/data.ts";
import { fight, item } from "../fight.ts";
import { door, low, solid } from "../walls.ts";

export const ATTRIBUTES = ["str", "per", "end", "cha", "int", "agi", "luck"];
export const SKILLS = {
  melee: "str",
  energy: "per",
  explosives: "per",
  bigGuns: "end",
  unarmed: "end",
  magic: "int",
  flight: "agi",
  smallGuns: "agi",
};
export const LOCATIONS = {
  head: "Head",
  torso: "Torso",
  flLeg: "L fore",
  frLeg: "R fore",
  rlLeg: "L hind",
  rrLeg: "R hind",
  wings: "Wings",
  horn: "Horn",
};

const each = (keys: string[], value: (key: string) => unknown): Data =>
  Object.fromEntries(keys.map((key) => [key, value(key)]));

function pony(race: string, scores: Record<string, number> = {}, points: Record<string, number> = {}): Data {
  return {
    race,
    level: 1,
    woundBonus: 0,
    resources: { sats: { value: 40 + 5 * (scores.agi ?? 5), max: 65 }, luck: { value: 5, max: 5 } },
    woundLimits: { cripple: 0, maim: 0 },
    attributes: each(ATTRIBUTES, (key) => ({ value: scores[key] ?? (key === "end" ? 6 : 5), mod: 0 })),
    skills: Object.fromEntries(
      Object.entries(SKILLS).map(([key, attr]) => [
        key,
        { attr, tag: false, points: points[key] ?? 0, bonus: 0, mod: 0, known: true },
      ]),
    ),
    locations: each(Object.keys(LOCATIONS), () => ({ wounds: 0, dt: 0, crippled: false })),
  };
}

function weapon(name: string, skill: string, damage: string, more: Data = {}): Data {
  const aoe = { enabled: false, splash: "", inc: "", radius: "" };
  return item(name, "weapon", {
    skill,
    kind: skill,
    damage,
    shots: 1,
    crit: "x1",
    ignoreDT: 0,
    flat: false,
    consumable: false,
    qty: 1,
    ammo: { value: 0, max: 0 },
    rangeInc: 0,
    wear: 0,
    mw: true,
    mounted: false,
    weight: 3,
    aoe,
    ...more,
  });
}

const pistol = weapon("10mm Pistol", "smallGuns", "3d10", { rangeInc: 50, ammo: { value: 12, max: 12 } });
const rifle = weapon("Hunting Rifle", "smallGuns", "4d10", {
  rangeInc: 60,
  ammo: { value: 5, max: 5 },
  crit: "x2",
  mw: false,
  weight: 6,
});
const knife = weapon("Combat Knife", "melee", "2d10", { weight: 1 });
const grenade = weapon("Frag Grenade", "explosives", "5d10", {
  kind: "explosive",
  rangeInc: 40,
  consumable: true,
  qty: 3,
  aoe: { enabled: true, splash: "", inc: "", radius: "10ft" },
});
const barding = item("Leather Barding", "armor", {
  category: "light",
  dt: 6,
  equipped: true,
  cover: each(Object.keys(LOCATIONS), (key) => key === "torso" || key.endsWith("Leg")),
  wear: each(Object.keys(LOCATIONS), () => 0),
});

const CRAB_AREAS = [
  { label: "Body", loc: "torso", mfd: "1", dt: "8" },
  { label: "Claw, L", loc: "flLeg", mfd: "3/4", dt: "12" },
  { label: "Claw, R", loc: "frLeg", mfd: "3/4", dt: "12" },
  { label: "Antennae", loc: "horn", mfd: "1/4", dt: "0" },
];

/** As the bestiary imports a monster: its areas are kept on a pony's locations. */
const crab = {
  flags: { "foe-rpg": { bestiary: "Cave Crab", areas: CRAB_AREAS } },
  system: {
    ...pony("Cave Crab"),
    woundLimits: { cripple: 2, maim: 4 },
    locations: each(Object.keys(LOCATIONS), (key) => ({
      wounds: 0,
      dt: Number(CRAB_AREAS.find(({ loc }) => loc === key)?.dt ?? 0),
      crippled: false,
    })),
  },
  items: [weapon("Pinch", "unarmed", "2d10 + 6", { kind: "", flat: true, mw: false, weight: 0 })],
};

export const world = fight({
  scenes: ["Ruined Overpass", "Stable Door"],
  grid: { distance: 5, units: "ft" },
  walls: [low(8, 5, 8, 6), solid(7, 0, 7, 0.9), door(0, 6, 1.2, 6), solid(1.2, 6, 1.2, 7)],
  order: ["Raider 2", "Unicorn", "Raider 1", "Earth Pony", "Pegasus", "Alicorn", "Griffin", "Minotaur"],
  // Raider 1 is in the clear. The Earth Pony stands in the line to Raider 2, and the Pegasus beyond it.
  // prettier-ignore
  fighters: [
      {
        name: "Unicorn", type: "character", portrait: "horse-head", player: "player", at: [[1, 3]],
        system: pony("Unicorn", { agi: 7 }, { smallGuns: 27 }), items: [pistol, rifle, knife, grenade, barding],
      },
      {
        name: "Earth Pony", type: "character", portrait: "horse", player: "player2", at: [[3, 3]],
        system: pony("Earth Pony", { end: 8, str: 7 }, { melee: 20 }), items: [knife, barding],
      },
      {
        name: "Pegasus", type: "npc", portrait: "feather", friendly: true, at: [[8, 3]],
        system: pony("Pegasus", { agi: 8 }), items: [pistol],
      },
      {
        name: "Raider", type: "npc", portrait: "horse", unlinked: true, at: [[3, 1], [6, 3], [4, 6]],
        system: pony("Earth Pony"), items: [pistol, knife, item("Canteen", "gear", { category: "misc", qty: 1 })],
      },
      { name: "Alicorn", type: "npc", portrait: "crown", at: [[7, 0]], system: pony("Alicorn", { end: 10 }) },
      { name: "Griffin", type: "npc", portrait: "crow", at: [[8, 5]], system: pony("Griffin"), items: [rifle, barding] },
      { name: "Minotaur", type: "npc", portrait: "user-secret", at: [[6, 6]], system: pony("Minotaur", { end: 8 }), items: [knife] },
      { name: "Cave Crab", type: "npc", portrait: "user-secret", unlinked: true, at: [[0, 6]], ...crab },
    ],
});
