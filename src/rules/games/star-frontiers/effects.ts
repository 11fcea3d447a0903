import { isWholeBody, type Part, STRUCTURE } from "../../body/body-plan.ts";
import type { Effect, Threshold } from "../../damage/effects.ts";
import type { Duration } from "../../damage/injury.ts";
import { isPlain } from "./bodies.ts";
import type { Options } from "./fields.ts";

/**
 * A row of the effects table. Its threshold is against maximum Stamina, and a save on `stamina` against what the hit
 * leaves.
 */
export interface TableEffect extends Effect {
  /** The kinds of part that it comes from. */
  parts: readonly string[];
  threshold: Exclude<Threshold, { points: unknown }>;
  /** The setting that switches it on. */
  option?: "criticals" | "lastingInjuries";
}

const turns = (formula: string): Duration => ({ formula, unit: "turns" });
const LIMBS = ["arm", "hand", "leg"];

/** Parts that always leave their owner at least 1 Stamina. */
export const NOT_LETHAL = [...LIMBS, "wing"];

// prettier-ignore
export const EFFECTS: readonly TableEffect[] = [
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

/**
 * The effects of a part. A plain part has none, unless the GM gave that actor criticals: then it has those of its
 * region.
 */
export function effectsOn(part: Part, options: Options): TableEffect[] {
  if (!isPlain(part))
    return EFFECTS.filter(({ parts, option }) => parts.includes(part.like) && (!option || options[option] === true));
  if (options.criticalsForActor !== true || isWholeBody(part)) return [];
  const criticals = EFFECTS.filter(({ parts, option }) => option === "criticals" && parts.includes(part.region));
  return criticals.filter(({ save }) => part.like !== STRUCTURE || save === undefined);
}
