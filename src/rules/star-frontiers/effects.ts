import { type Part, STRUCTURE, WHOLE_BODY } from "../body-plan.ts";
import type { Duration } from "../injury.ts";
import { isPlain } from "./bodies.ts";
import type { Options } from "./fields.ts";

/** Damage against maximum Stamina: over its tens digit, over half of it, or past a percentage of it. */
export type Threshold = "tens" | "half" | { over: number } | { from: number };

export interface Effect {
  /** The kinds of part that it comes from. */
  parts: readonly string[];
  threshold: Threshold;
  condition: string;
  /** The stat to roll against. `stamina` is what this hit leaves. */
  save?: string;
  /** The formula "damage" stands for the damage taken. */
  duration?: Duration;
  amount?: string;
  sequel?: string;
  /** It afflicts the part, not the whole body. */
  local?: true;
  /** The setting that switches it on. */
  option?: "criticals" | "lastingInjuries";
}

const turns = (formula: string): Duration => ({ formula, unit: "turns" });
const LIMBS = ["arm", "hand", "leg"];

/** Parts that always leave their owner at least 1 Stamina. */
export const NOT_LETHAL = [...LIMBS, "wing"];

// prettier-ignore
export const EFFECTS: readonly Effect[] = [
  { parts: ["head"], threshold: "tens", condition: "dazed", save: "maxStamina", duration: turns("1") },
  { parts: ["head"], threshold: "half", condition: "unconscious", save: "maxStamina", duration: turns("1d100") },
  { parts: ["chest"], threshold: "half", condition: "knocked-back", save: "str", amount: "1d2" },
  { parts: ["abdomen"], threshold: "half", condition: "winded", save: "rs", duration: turns("1") },
  { parts: ["hand"], threshold: "tens", condition: "dropped", save: "dex", local: true },
  { parts: ["leg"], threshold: "tens", condition: "prone", save: "dex" },
  { parts: LIMBS, threshold: "half", condition: "numbed", duration: turns("1d10"), local: true },
  { parts: ["wing"], threshold: "half", condition: "cannot-glide", local: true },

  { option: "lastingInjuries", parts: LIMBS, threshold: "half", condition: "badly-hurt", local: true },

  { option: "criticals", parts: ["head"], threshold: { from: 15 }, condition: "unconscious", save: "stamina", duration: { formula: "damage", unit: "minutes" } },
  { option: "criticals", parts: ["head"], threshold: { over: 20 }, condition: "coma", save: "stamina", duration: { formula: "2d10", unit: "hours" }, sequel: "dead" },
  { option: "criticals", parts: ["head"], threshold: { over: 25 }, condition: "dead" },
  { option: "criticals", parts: ["chest"], threshold: { from: 20 }, condition: "unconscious", save: "stamina" },
  { option: "criticals", parts: ["chest"], threshold: { over: 35 }, condition: "dead" },
  { option: "criticals", parts: NOT_LETHAL, threshold: { from: 25 }, condition: "incapacitated", local: true },
];

/** A plain part has no effects, unless the GM gave that actor criticals: then it has those of its region. */
export function effectsOn(part: Part, options: Options): Effect[] {
  if (!isPlain(part))
    return EFFECTS.filter(({ parts, option }) => parts.includes(part.like) && (!option || options[option] === true));
  if (options.criticalsForActor !== true || (part.id === WHOLE_BODY && !part.rolls)) return [];
  const criticals = EFFECTS.filter(({ parts, option }) => option === "criticals" && parts.includes(part.region));
  return criticals.filter(({ save }) => part.like !== STRUCTURE || save === undefined);
}

/** Compares whole numbers, so that no rounding decides a life. */
export function reaches(threshold: Threshold, damage: number, maxStamina: number): boolean {
  if (threshold === "tens") return damage > Math.floor(maxStamina / 10);
  if (threshold === "half") return 2 * damage > maxStamina;
  return "over" in threshold ? 100 * damage > threshold.over * maxStamina : 100 * damage >= threshold.from * maxStamina;
}
