import { FORMAT } from "../../src/foundry/flags.ts";
import { equestria } from "./model/equestria.js";
import { fuzion } from "./model/fuzion.js";
import { house, OWN_PLAN } from "./model/house.js";
import { starFrontiers } from "./model/star-frontiers.js";

const PRESETS = ["low-wall", "high-wall", "left-corner", "low-wall", "full", "none"];

/**
 * Who fights in each ruleset's practice world. `hero` is the player's, and the `villain` has the sheet of its `twin`.
 * `values` vary a declared attack, and damage from `heavy` up brings conditions. One card puts `mostHits` on a victim.
 * `options` makes the ruleset's options of two switches. In some games the sheet stops the path `clamped` at 0.
 * The module follows the drops of a world's `bar`. One that `showsAbove` keeps a number that is typed above its maximum.
 * A hurt is made of one of each list in `hurts`, and healing is by one of the `amounts`. The `curable` hurt brings
 * what healing cures.
 */
export const WORLDS = {
  "star-frontiers": {
    rules: starFrontiers,
    heavy: 8,
    hero: "Rook",
    villain: "Thug 2",
    twin: "Thug 1",
    mostHits: 2,
    covers: PRESETS,
    grenade: {
      weapon: "Frag Grenade",
      damage: "8d10",
      damageKind: "inertia",
      part: "body",
      radius: 3,
      save: { stat: "rs", success: "half" },
    },
    weapons: { Rook: ["Auto Pistol", "Laser Pistol"], "Thug 2": ["Auto Pistol"] },
    values: [{ chance: 90 }, { chance: 90, shots: 2 }, { chance: 70, burst: true }],
    sheetChoices: [{ modifier: 40 }, { modifier: 60, shots: 2 }],
    layers: ["Skeinsuit", "Albedo Screen"],
    options: (criticals, lastingInjuries) => ({ criticals, lastingInjuries }),
    clamped: "system.stamina.value",
    hurts: {
      dice: ["2d10", "4d10", "7d10", "23"],
      kinds: [undefined, "inertia", "albedo"],
      stats: ["rs", "stamina", "maxStamina", "dex"],
      conditions: ["dazed", "prone", "numbed", "unconscious", "incapacitated"],
    },
    amounts: ["1d10", "10", "3d10", "60"],
    curable: { damage: "28", part: "left-arm", condition: { id: "incapacitated" } },
  },
  fuzion: {
    rules: fuzion,
    heavy: 10,
    hero: "Solo",
    villain: "Booster 2",
    twin: "Booster 1",
    mostHits: 4,
    covers: PRESETS,
    options: (_, wounds) => ({ wounds }),
    weapons: { Solo: ["Heavy Pistol", "SMG"], "Booster 2": ["Heavy Pistol"] },
    values: [{ fire: "single" }, { fire: "semi", shots: 2 }, { fire: "burst" }, { fire: "auto", rounds: 4 }],
    layers: ["armour"],
    hurts: {
      dice: ["3d6", "5d6", "9d6", "21"],
      stats: ["body", "stun", "death"],
      conditions: ["stunned", "unconscious", "maimed"],
    },
    amounts: ["1d6", "3d6", "1", "40"],
  },
  equestria: {
    rules: equestria,
    heavy: 16,
    hero: "Unicorn",
    villain: "Raider 3",
    twin: "Raider 1",
    mostHits: 7,
    covers: [["right-foreleg", "left-hindleg"], ["tail", "right-ear"], "full", "none"],
    options: () => ({}),
    weapons: { Unicorn: ["Hunting Rifle", "10mm Pistol"], "Raider 3": ["10mm Pistol"] },
    values: [{ base: 90 }, { base: 60, explosive: true }, { base: 90, wings: "flying" }],
    layers: ["dt-torso"],
    hurts: {
      dice: ["2d10", "2d20", "5d20", "27"],
      stats: ["endurance", "strength", "luck"],
      conditions: ["stunned", "disoriented", "unconscious"],
    },
    amounts: ["1d4", "3", "1", "2d6"],
    curable: { damage: "14", part: "eye" },
  },
  house: {
    rules: house,
    heavy: 3,
    hero: "Fighter",
    villain: "Orc 2",
    twin: "Orc 1",
    mostHits: 1,
    covers: PRESETS,
    settings: { plans: { version: FORMAT, plans: [OWN_PLAN] }, "house-plan": OWN_PLAN.id },
    options: (bumps, isUsual) => ({ bump: Number(bumps), health: isUsual ? "system" : "module" }),
    weapons: { Fighter: ["Longsword"], "Orc 2": ["Axe"] },
    damage: "1d8+3",
    bar: "system.attributes.hp.value",
    showsAbove: true,
    values: [{}],
    layers: ["armour"],
    hurts: { dice: ["1d6", "2d6", "4d6", "9"], stats: [], conditions: ["stunned", "prone", "numbed", "incapacitated"] },
    amounts: ["1d4", "5", "2d8", "30"],
    curable: { damage: "9", part: "left-leg", condition: { id: "incapacitated" } },
  },
};
