import { equestria } from "./model/equestria.js";
import { fuzion } from "./model/fuzion.js";
import { starFrontiers } from "./model/star-frontiers.js";

/** Who fights in each ruleset's practice world. `hero` is the player's, `values` vary a declared attack, and
 * damage from `heavy` up brings conditions. In some games the sheet stops the path `clamped` at 0. A hurt is made of
 * one of each list in `hurts`, and healing is by one of the `amounts`. The `curable` hurt brings what healing cures. */
export const WORLDS = {
  "star-frontiers": {
    rules: starFrontiers,
    heavy: 8,
    hero: "Rook",
    villain: "Thug 2",
    weapons: { Rook: ["Auto Pistol", "Laser Pistol"], "Thug 2": ["Auto Pistol"] },
    values: [{ chance: 90 }, { chance: 90, shots: 2 }, { chance: 70, burst: true }],
    sheetChoices: [{ modifier: 40 }, { modifier: 60, shots: 2 }],
    layers: ["Skeinsuit", "Albedo Screen"],
    options: ["star-frontiers-criticals", "star-frontiers-lastingInjuries"],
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
};
