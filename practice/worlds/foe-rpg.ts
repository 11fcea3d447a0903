import type { Actor, Item } from "../client/actor.ts";
import type { Client } from "../client/client.ts";
import { type Data, getProperty } from "../shared/data.ts";
import { escapeHTML, html, Markup } from "../shared/html.ts";
import { fight, item } from "./fight.ts";
import type { Host, RollChoices } from "./host.ts";
import { derive, itemsOf, number, post, postRoll, roll, text } from "./play.ts";

const ATTRIBUTES = ["str", "per", "end", "cha", "int", "agi", "luck"];
const SKILLS = {
  melee: "str",
  energy: "per",
  explosives: "per",
  bigGuns: "end",
  unarmed: "end",
  magic: "int",
  flight: "agi",
  smallGuns: "agi",
};
const LOCATIONS = {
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
    woundLimits: { cripple: 0, maim: 0 },
    attributes: each(ATTRIBUTES, (key) => ({ value: scores[key] ?? (key === "end" ? 6 : 5), mod: 0 })),
    skills: Object.fromEntries(
      Object.entries(SKILLS).map(([key, attr]) => [
        key,
        { attr, tag: false, points: points[key] ?? 0, bonus: 0, mod: 0 },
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
    rangeInc: 0,
    wear: 0,
    mw: true,
    mounted: false,
    weight: 3,
    aoe,
    ...more,
  });
}

const pistol = weapon("10mm Pistol", "smallGuns", "3d10", { rangeInc: 30, ammo: { value: 12, max: 12 } });
const rifle = weapon("Hunting Rifle", "smallGuns", "4d10", { rangeInc: 60, crit: "x2", mw: false, weight: 6 });
const knife = weapon("Combat Knife", "melee", "2d10", { weight: 1 });
const grenade = weapon("Frag Grenade", "explosives", "5d10", {
  kind: "explosive",
  rangeInc: 15,
  consumable: true,
  qty: 3,
  aoe: { enabled: true, splash: "", inc: "", radius: "10" },
});
const barding = item("Leather Barding", "armor", {
  category: "light",
  dt: 6,
  equipped: true,
  cover: each(Object.keys(LOCATIONS), (key) => key === "torso" || key.endsWith("Leg")),
  wear: each(Object.keys(LOCATIONS), () => 0),
});

function prepare(actor: Actor): void {
  const total = (key: string): number =>
    Math.max(number(actor, `attributes.${key}.value`) + number(actor, `attributes.${key}.mod`), 0);
  for (const key of ATTRIBUTES) derive(actor, `attributes.${key}`, { total: total(key), tn: total(key) * 10 });
  for (const [key, attribute] of Object.entries(SKILLS)) {
    const base = Math.max(2 * total(attribute) + Math.floor(total("luck") / 2) + 2, 5);
    const rank = Math.min(base + 15 * number(actor, `skills.${key}.tag`) + number(actor, `skills.${key}.points`), 100);
    derive(actor, `skills.${key}`, { rank, tn: rank + total(attribute) * 5 });
  }
  derive(actor, "dmgPerWound", Math.min(10 + Math.floor(number(actor, "level") / 3), 20) + number(actor, "woundBonus"));
  for (const key of Object.keys(LOCATIONS)) {
    const worn = itemsOf(actor, "armor").filter(({ system }) => system.equipped && getProperty(system, `cover.${key}`));
    const armorDt = Math.max(0, ...worn.map((piece) => number(piece, "dt") - number(piece, `wear.${key}`)));
    const [wounds = 0, naturalDt = 0, crippled] = ["wounds", "dt", "crippled"].map((field) =>
      number(actor, `locations.${key}.${field}`),
    );
    const isCrippled = Boolean(crippled) || (wounds > 0 && wounds >= total("end") / 2);
    derive(actor, `locations.${key}`, {
      wounds: Math.max(wounds, 0),
      armorDt,
      naturalDt,
      dtTotal: armorDt + naturalDt,
      isCrippled,
    });
  }
}

async function test(
  client: Client,
  actor: Actor,
  label: string,
  baseTn: number,
  choices: RollChoices,
  weapon?: Item,
): Promise<unknown> {
  const mod = choices.modifier ?? 0;
  const die = await roll(client, "1d100");
  const success = die.total <= 5 || (die.total < 96 && die.total <= baseTn + mod);
  const result = (die.total <= 5 || die.total >= 96 ? "crit-" : "") + (success ? "success" : "fail");
  const targets = [...client.user.targets].map(({ document }) => document.uuid);
  const attack = weapon && { targets, called: "", hit: success ? { loc: "torso" } : null };
  const flag = { actorUuid: actor.uuid, itemUuid: weapon?.uuid ?? null, baseTn, step: "1", mod, result, attack };
  const content = html`<div class="foe-card">
    <h3>${label}</h3>
    <p>Needs ${baseTn + mod}: ${result}</p>
    ${new Markup(die._markup())}
  </div>`.text;
  return post(client, actor, { content, rolls: [die], flags: { "foe-rpg": { test: flag } } }, choices);
}

export const equestria: Host = {
  system: { id: "foe-rpg", title: "Fallout: Equestria", version: "0.32.0" },
  sheetVersion: 2,
  tip: "This system resolves its own Attack buttons. For Hit Locations, right-click your token and use Aim or Attack.",
  openingTarget: "Raider 1",
  world: fight({
    scenes: ["Ruined Overpass", "Stable Door"],
    grid: { distance: 5, units: "ft" },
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
        system: pony("Earth Pony"), items: [pistol, knife, item("Canteen", "gear", { qty: 1 })],
      },
      { name: "Alicorn", type: "npc", portrait: "crown", at: [[7, 0]], system: pony("Alicorn", { end: 10 }) },
      { name: "Griffin", type: "npc", portrait: "crow", at: [[8, 5]], system: pony("Griffin"), items: [rifle, barding] },
      { name: "Minotaur", type: "npc", portrait: "user-secret", at: [[6, 6]], system: pony("Minotaur", { end: 8 }), items: [knife] },
    ],
  }),
  dataModel: {
    optional: ["system.qty", "system.category", "system.consumable", "system.flat", "system.specials", "system.ammo"],
    limits: {
      "system.locations.*.wounds": { min: 0 },
      "system.attributes.*.value": { min: 0, max: 12 },
      "system.qty": { min: 0 },
    },
  },
  prepare,
  sheet(actor) {
    const endurance = number(actor, "attributes.end.total");
    const worst = Math.max(...Object.keys(LOCATIONS).map((key) => number(actor, `locations.${key}.wounds`)));
    return {
      health: Object.entries(LOCATIONS).map(([key, label]) => ({ label, path: `system.locations.${key}.wounds` })),
      bar: 1 - worst / endurance,
      stats: Object.fromEntries(["str", "end", "agi"].map((key) => [key, number(actor, `attributes.${key}.total`)])),
      weapons: itemsOf(actor, "weapon").map((item) => ({ item, detail: text(item, "damage") })),
    };
  },
  attack: (client, actor, weapon, choices) =>
    test(client, actor, weapon.name, number(actor, `skills.${text(weapon, "skill")}.tn`), choices, weapon),
  damage: (client, actor, weapon, choices) =>
    postRoll(client, actor, text(weapon, "damage"), `${escapeHTML(weapon.name)} damage`, choices),
  check: (client, actor, stat, choices) =>
    test(client, actor, stat.toUpperCase(), number(actor, `attributes.${stat}.tn`), choices),
  initiative: (client, actor, choices) => postRoll(client, actor, "1d100", "Initiative", choices),
};
