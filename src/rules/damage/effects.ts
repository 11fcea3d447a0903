import * as v from "valibot";
import { DEAD } from "../conditions/condition.ts";
import { Consequence, type InflictedCondition, Lasting, Save, SaveDice } from "./injury.ts";

const OwnSave = v.object({
  /** It may add a sheet's value, as in `1d20 + @abilities.con.mod`. */
  formula: v.string(),
  direction: SaveDice.entries.direction,
  /** A number, a formula, or one of the ruleset's `saves.stats`. */
  against: v.union([v.number(), v.string()]),
});

/** What an effect can ask of a hit besides its damage. A hit `fells` its victim if it takes the last hit point. */
export const Requirement = v.variant("kind", [
  v.object({ kind: v.picklist(["critical", "aimed", "fells"]) }),
  v.object({ kind: v.literal("damageType"), anyOf: v.array(v.string()) }),
]);
export type Requirement = v.InferOutput<typeof Requirement>;

/** A number, or a Foundry formula that may hold `@damage`, the victim's values and `@attacker`'s. */
const Amount = v.union([v.number(), v.string()]);

/** With `total`, a threshold counts all that the part has taken, and is met by the hit that takes it there. */
const total = v.optional(v.literal(true));

/** An effect of a body plan. */
export const PartEffect = v.object({
  /** `{ points: 1 }` is any damage. */
  threshold: v.union([
    v.object({ points: Amount, total }),
    v.object({ from: v.number(), orCritical: v.optional(v.literal(true)), total }),
  ]),
  /** All of these must hold too. */
  requires: v.optional(v.array(Requirement)),
  save: v.optional(OwnSave),
  /** One of the module's conditions, or an id that `outsideCondition` reads. */
  condition: v.string(),
  /** The name of what `condition` links to. */
  name: v.optional(v.string()),
  /** The path of the image for a condition of the GM's own. */
  icon: v.optional(v.string()),
  value: v.optional(Amount),
  ongoing: v.optional(v.object({ formula: v.string(), type: v.optional(v.string()), save: v.optional(OwnSave) })),
  duration: v.optional(Lasting),
});
export type PartEffect = v.InferOutput<typeof PartEffect>;

/**
 * The damage that brings an effect. With a maximum of 45: `tens` is over 4, `half` is 23 or more, `{ from: 20 }` is 9
 * or more, and `{ over: 20 }` is 10 or more. `points` needs no maximum.
 */
export type Threshold =
  | Exclude<PartEffect["threshold"], { points: unknown }>
  | { points: number; total?: true | undefined }
  | "tens"
  | "half"
  | { over: number };

/** An effect with its numbers worked out. */
export interface Effect extends Pick<InflictedCondition, "condition" | "name" | "value" | "ongoing" | "duration"> {
  threshold: Threshold;
  /** A save with its own dice, or the id of a stat to roll against with the ruleset's. */
  save?: Save | string | undefined;
  amount?: string;
  sequel?: string;
  /** It afflicts the part, not the whole body. */
  local?: boolean;
}

export const SHEET_VALUE = /@[\p{L}\d_]+(?:\.[\p{L}\d_]+)*/gu;

/** Stands for the hit's damage in a formula. */
export const HIT_DAMAGE = "@damage";

/** Begins a value of the attacker's, as in `@attacker.prof`. */
export const OF_ATTACKER = "@attacker.";

/** Added to a d20, it is the game system's usual save. Where there is none it adds nothing. */
export const USUAL_SAVE = "@save";

/** For the dice `1d20 + @save.dex`, the id `dex`. It is empty for `1d20 + @save`, and undefined for any other dice. */
export function systemSaveIn(formula: string): string | undefined {
  const found = /^1?d20 ?\+ ?@save(?:\.(\w+))?$/.exec(formula);
  return found ? (found[1] ?? "") : undefined;
}

/** A sheet's value as the id of a stat, which cannot hold a dot. */
export function sheetStat(value: string): string {
  return value.replaceAll(".", "/");
}

/** The path under `system` that a stat stands for, if it is a sheet's value. */
export function sheetPath(stat: string): string | undefined {
  return stat.startsWith("@") ? stat.slice(1).replaceAll("/", ".") : undefined;
}

/** A hit, as far as effects ask about it. Its functions are called only for a number that is needed. */
interface Hit {
  part: string;
  damage: number;
  maximum: () => number;
  stat: (id: string) => number;
  isCritical?: boolean;
  /** All that the part has taken, without this hit and with it. */
  totals?: () => { before: number; after: number };
}

/** Whether so much damage is enough. It compares whole numbers, so that no rounding decides a life. */
function isEnough(damage: number, threshold: Threshold, maximum: () => number): boolean {
  if (threshold === "tens") return damage > Math.floor(maximum() / 10);
  if (threshold === "half") return 2 * damage > maximum();
  if ("points" in threshold) return damage >= threshold.points;
  return "over" in threshold ? 100 * damage > threshold.over * maximum() : 100 * damage >= threshold.from * maximum();
}

export function reaches(threshold: Threshold, { damage, maximum, isCritical, totals }: Hit): boolean {
  if (typeof threshold === "string") return isEnough(damage, threshold, maximum);
  if (isCritical && "orCritical" in threshold) return true;
  if (!("total" in threshold) || !totals) return isEnough(damage, threshold, maximum);
  const { before, after } = totals();
  return isEnough(after, threshold, maximum) && !isEnough(before, threshold, maximum);
}

export function isCertainDeath({ condition, save }: { condition: string; save?: unknown }): boolean {
  return condition === DEAD.id && !save;
}

/** The effects whose thresholds a hit reaches. A certain death leaves no room for the others. */
export function consequencesOf<E extends Effect>(
  effects: readonly E[],
  hit: Hit,
  describe: (effect: E) => Pick<Consequence, "key" | "reason">,
): Consequence[] {
  const met = effects.filter(({ threshold }) => reaches(threshold, hit));
  const fatal = met.filter(isCertainDeath);
  return (fatal.length > 0 ? fatal : met).map((effect) => {
    const { condition, name, value, ongoing, duration, amount, sequel, local } = effect;
    const inflicted = {
      condition,
      ...(name && { name }),
      ...(value && { value }),
      ...(ongoing && { ongoing }),
      ...(local && { part: hit.part }),
      // The formula "damage" stands for the damage taken.
      ...(duration && {
        duration:
          "until" in duration
            ? duration
            : { ...duration, formula: duration.formula.replace("damage", String(hit.damage)) },
      }),
      ...(amount && { amount }),
      ...(sequel && { sequel: { condition: sequel } }),
    };
    const save = typeof effect.save === "string" ? { stat: effect.save, chance: hit.stat(effect.save) } : effect.save;
    return { ...describe(effect), ...(save && { save }), brings: [inflicted] };
  });
}
