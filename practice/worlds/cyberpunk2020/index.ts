import type { Actor } from "../../client/actor.ts";
import type { Data } from "../../shared/data.ts";
import { escapeHTML } from "../../shared/html.ts";
import { fight, item } from "../fight.ts";
import type { Host } from "../host.ts";
import { derive, itemsOf, number, postRoll, text } from "../play.ts";
import { FAR_SIDE, low } from "../walls.ts";
import { addMethods, attack, implantDoes, isAutomatic, isFrom, LOCATIONS } from "./attack.ts";

const STATS = ["int", "ref", "tech", "cool", "attr", "luck", "ma", "bt", "emp"];
const DAMAGE_TRACK = 40;

/** The greatest BODY for each body type modifier. */
const BODY_TYPES = [2, 4, 7, 9, 10, Infinity];

/** What a second layer adds, by the least difference between the two. */
// prettier-ignore
const LAYER_BONUS = [[27, 0], [21, 2], [9, 3], [5, 4], [0, 5]] as const;

function person(scores: Record<string, number>): Data {
  return {
    damage: 0,
    stats: Object.fromEntries(STATS.map((key) => [key, { base: scores[key] ?? 5, tempMod: 0 }])),
    hitLocations: Object.fromEntries(Object.entries(LOCATIONS).map(([key, location]) => [key, { location }])),
  };
}

const skill = (name: string, level: number): Data =>
  item(name, "skill", { level, chipLevel: 0, isChipped: false, stat: "ref" });

function weapon(name: string, weaponType: string, attackSkill: string, damage: string, more: Data): Data {
  return item(name, "weapon", {
    equipped: true,
    weaponType,
    attackSkill,
    damage,
    attackType: "",
    accuracy: 0,
    ap: false,
    shots: 12,
    shotsLeft: 12,
    ...more,
  });
}

function armour(name: string, stoppingPower: number, covered: string[]): Data {
  const coverage = Object.keys(LOCATIONS).map((key): [string, Data] => [
    key,
    { stoppingPower: covered.includes(key) ? stoppingPower : 0, ablation: 0 },
  ]);
  return item(name, "armor", { equipped: true, encumbrance: 0, coverage: Object.fromEntries(coverage) });
}

// As in the system's compendium, the pistol is `Auto` and its numbers are text.
const pistol = weapon("Heavy Pistol", "Pistol", "Handgun", "3D6", {
  attackType: "Auto",
  accuracy: "0",
  rof: "2",
  range: "50",
  shots: "8",
  shotsLeft: "8",
});
const smg = weapon("SMG", "SMG", "Submachinegun", "2d6+1", {
  attackType: "Auto",
  accuracy: 1,
  rof: 20,
  range: 150,
  shots: 40,
  shotsLeft: 40,
});
const knife = weapon("Knife", "Melee", "Melee", "1d6", { attackType: "Melee", rof: 1, range: 1 });
const jacket = armour("Armour Jacket", 14, ["Torso", "lArm", "rArm"]);

function layered(inner: number, outer: number): number {
  if (!inner || !outer) return inner + outer;
  return Math.max(inner, outer) + (LAYER_BONUS.find(([gap]) => Math.abs(inner - outer) >= gap)?.[1] ?? 0);
}

function prepare(actor: Actor): void {
  const worn = itemsOf(actor, "armor").filter(({ system }) => system.equipped);
  const woundState = Math.ceil(number(actor, "damage") / 4);
  for (const key of STATS) {
    let total = number(actor, `stats.${key}.base`) + number(actor, `stats.${key}.tempMod`);
    if (key === "ref")
      total -= worn.reduce((sum, piece) => sum + number(piece, "encumbrance"), woundState === 2 ? 2 : 0);
    if (woundState >= 3 && ["ref", "int", "cool"].includes(key)) total = Math.ceil(total / (woundState === 3 ? 2 : 3));
    derive(actor, `stats.${key}.total`, total);
  }
  derive(
    actor,
    "stats.bt.modifier",
    BODY_TYPES.findIndex((most) => number(actor, "stats.bt.total") <= most),
  );
  const implants = itemsOf(actor, "cyberware").filter(
    (implant) => implant.system.equipped && implantDoes(implant, "Armor") && isFrom("1.1", actor),
  );
  for (const key of Object.keys(LOCATIONS)) {
    const layers = [
      ...worn.map((piece) => number(piece, `coverage.${key}.stoppingPower`)),
      ...implants.map((implant) => number(implant, `CyberWorkType.Locations.${key}`)),
    ];
    derive(actor, `hitLocations.${key}.stoppingPower`, layers.reduce(layered, 0));
  }
}

const cyberpunk: Host = {
  system: { id: "cyberpunk2020", title: "Cyberpunk 2020", version: "1.0.3", primaryTokenAttribute: null },
  sheetVersion: 1,
  tip: "Press Attack to shoot. To call a shot, first right-click your token, press Attack, pick a part and press Aim my next attack.",
  openingTarget: "Booster 1",
  world: fight({
    scenes: ["Night Market", "Rooftop"],
    walls: [low(7, 3, 7, 4), ...FAR_SIDE],
    order: ["Booster 2", "Solo", "Booster 1", "Booster 3", "Fixer", "Enforcer"],
    // prettier-ignore
    fighters: [
      {
        name: "Solo", type: "character", portrait: "person-rifle", player: "player", at: [[2, 3]],
        system: person({ ref: 9, cool: 8, bt: 8 }),
        items: [pistol, smg, knife, jacket, skill("Handgun", 6), skill("Submachinegun", 5), skill("Melee", 3)],
      },
      {
        name: "Fixer", type: "character", portrait: "user-tie", player: "player2", at: [[1, 1]],
        system: person({ ref: 6, cool: 9 }), items: [pistol, skill("Handgun", 3)],
      },
      {
        name: "Booster", type: "npc", portrait: "user-ninja", unlinked: true, at: [[4, 3], [5, 1], [5, 5]],
        system: person({ ref: 6, bt: 6 }), items: [pistol, knife, skill("Handgun", 3), armour("Leathers", 4, ["Torso", "lArm", "rArm"])],
      },
      {
        name: "Enforcer", type: "npc", portrait: "user-shield", unlinked: true, at: [[7, 3]],
        system: person({ ref: 8, cool: 7, bt: 10 }), items: [smg, skill("Submachinegun", 4), jacket, armour("Helmet", 20, ["Head"])],
      },
    ],
  }),
  prepare,
  sheet: (actor) => ({
    health: [{ label: "Damage", path: "system.damage", max: DAMAGE_TRACK }],
    bar: 1 - number(actor, "damage") / DAMAGE_TRACK,
    stats: Object.fromEntries(["ref", "cool", "bt"].map((key) => [key, number(actor, `stats.${key}.total`)])),
    weapons: itemsOf(actor, "weapon").map((item) => ({
      item,
      detail: text(item, "damage"),
      burst: isAutomatic(item),
      ...(item.system.weaponType !== "Melee" && { dial: { label: "Rounds", path: "system.shotsLeft" } }),
    })),
  }),
  init: addMethods,
  attack,
  damage: (client, actor, weapon, choices) =>
    postRoll(client, actor, text(weapon, "damage"), `${escapeHTML(weapon.name)} damage`, choices),
  check: (client, actor, stat, choices) =>
    postRoll(client, actor, `1d10x10 + ${number(actor, `stats.${stat}.total`)}`, `${stat} check`, choices),
  initiative: (client, actor, choices) =>
    postRoll(client, actor, `1d10 + ${number(actor, "stats.ref.total")}`, "Initiative", choices),
};

const release = (version: string, settings: Data): Host => ({
  ...cyberpunk,
  system: { ...cyberpunk.system, version },
  settings: { fumbleTableEnabled: true, ...settings },
});

/** The automation of 1.2 is imitated only by its settings, and the flag on its cards. */
export const RELEASES = {
  "1.0.3": cyberpunk,
  "1.1": release("1.1.1", {}),
  "1.2": release("1.2.0", { combatAutomation: true, damageApplyMode: "gmButton" }),
};
