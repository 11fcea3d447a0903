import type { Actor } from "../../client/actor.ts";
import { getProperty } from "../../shared/data.ts";
import type { Host } from "../host.ts";
import { derive, itemsOf, number, postRoll, text } from "../play.ts";
import { attack, cardButton, damage, LEGS, test } from "./cards.ts";
import { ATTRIBUTES, LOCATIONS, SKILLS, world } from "./cast.ts";
import { fromFeatures } from "./features.ts";

/** In feet. The table gives everybody the same. */
const SPEED = 30;

function prepare(actor: Actor): void {
  const total = (key: string): number =>
    Math.max(number(actor, `attributes.${key}.value`) + number(actor, `attributes.${key}.mod`), 0);
  for (const key of ATTRIBUTES) derive(actor, `attributes.${key}`, { total: total(key), tn: total(key) * 10 });
  for (const [key, attribute] of Object.entries(SKILLS)) {
    const base = Math.max(2 * total(attribute) + Math.floor(total("luck") / 2) + 2, 5);
    const rank = Math.min(base + 15 * number(actor, `skills.${key}.tag`) + number(actor, `skills.${key}.points`), 100);
    derive(actor, `skills.${key}`, {
      rank,
      tn: rank + total(attribute) * 5,
      rollMod: number(actor, `skills.${key}.mod`),
    });
  }
  derive(actor, "caster", /unicorn|alicorn/i.test(text(actor, "race")));
  derive(actor, "resources.sats.max", 40 + 5 * total("agi"));
  derive(actor, "dmgPerWound", Math.min(10 + Math.floor(number(actor, "level") / 3), 20) + number(actor, "woundBonus"));
  for (const key of Object.keys(LOCATIONS)) {
    const worn = itemsOf(actor, "armor").filter(({ system }) => system.equipped && getProperty(system, `cover.${key}`));
    const armorDt = Math.max(0, ...worn.map((piece) => number(piece, "dt") - number(piece, `wear.${key}`)));
    const [wounds = 0, naturalDt = 0, crippled] = ["wounds", "dt", "crippled"].map((field) =>
      number(actor, `locations.${key}.${field}`),
    );
    const limit = number(actor, "woundLimits.maim") || total("end");
    const crippleAt = Math.max(1, number(actor, "woundLimits.cripple") || Math.ceil(total("end") / 2));
    const isCrippled = Boolean(crippled) || (wounds > 0 && wounds >= Math.min(crippleAt, limit));
    derive(actor, `locations.${key}`, {
      wounds: Math.max(wounds, 0),
      armorDt,
      naturalDt,
      dtTotal: armorDt + naturalDt,
      crippled: Boolean(crippled),
      isCrippled,
      crippleAt,
      limit,
    });
  }
  const lame = LEGS.filter((key) => number(actor, `locations.${key}.isCrippled`)).length;
  derive(actor, "speed", Math.max(SPEED - 5 * lame + fromFeatures(actor, "speed"), 0));
}

export const equestria: Host = {
  system: { id: "foe-rpg", title: "Fallout: Equestria", version: "0.32.0", primaryTokenAttribute: "resources.sats" },
  sheetVersion: 2,
  tip: "Press Attack. To shoot at an eye or a saddlebag, first right-click your token, press Attack, pick a part and press Aim my next attack.",
  openingTarget: "Raider 1",
  world,
  settings: { armorDegradation: false, weaponDegradation: false, specialAmmo: false },
  dataModel: {
    optional: [
      "system.qty",
      "system.category",
      "system.consumable",
      "system.flat",
      "system.specials",
      "system.ammo",
      "system.active",
    ],
    limits: {
      "system.locations.*.wounds": { min: 0 },
      "system.attributes.*.value": { min: 0, max: 30 },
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
  attack,
  damage,
  cardButton,
  check(client, actor, stat, choices) {
    const baseTn = number(actor, `attributes.${stat}.tn`);
    return test(client, actor, { label: stat.toUpperCase(), baseTn, step: "1", mod: choices.modifier ?? 0 }, choices);
  },
  initiative: (client, actor, choices) => postRoll(client, actor, "1d100", "Initiative", choices),
};
