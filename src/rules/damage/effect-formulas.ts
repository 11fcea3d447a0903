import { requireBounded } from "../dice/formula.ts";
import { DICE, isPlainFormula } from "../dice/notation.ts";
import type { DamageContext, Dice } from "../ruleset.ts";
import { ifKnown } from "../values/field.ts";
import { Refusal } from "../values/text.ts";
import {
  type Effect,
  HIT_DAMAGE,
  OF_ATTACKER,
  type PartEffect,
  SHEET_VALUE,
  sheetStat,
  systemSaveIn,
} from "./effects.ts";
import type { Save } from "./injury.ts";

// Works out the formulas of one effect for one hit. Whatever cannot be worked out is a `Refusal` that says why.

export interface Working {
  context: DamageContext;
  /** The hit's damage, after armour and multipliers. */
  damage: number;
  /** The chance of a save on one of the ruleset's stats. */
  stat: (id: string) => number;
  dice: Dice;
}

function valueOf(value: string, { context: { victim, attacker }, damage }: Working): number {
  if (value === HIT_DAMAGE) return damage;
  if (value.startsWith(OF_ATTACKER)) {
    const number = attacker?.valueAt?.(value.slice(OF_ATTACKER.length));
    if (number === undefined)
      throw new Refusal(`partEffect.skipped.${attacker ? "attacker" : "noAttacker"}`, { value });
    return number;
  }
  // The GM may have typed a number that the sheet lacks.
  const number = victim.valueAt?.(value.slice(1)) ?? ifKnown(() => victim.stat(sheetStat(value)));
  if (number === undefined) throw new Refusal("partEffect.skipped.victim", { value });
  return number;
}

/** A formula with its values in place. It is checked now, as one that failed at Apply would hold up the whole hit. */
function filledIn(written: string, working: Working): string {
  const formula = written
    .replace(SHEET_VALUE, (value) => String(valueOf(value, working)))
    .replace(/([+-]) ?-/g, (_, sign) => (sign === "+" ? "- " : "+ "));
  requireBounded(formula);
  if (isPlainFormula(formula) || working.context.canRoll?.(formula) !== false) return formula;
  throw new Refusal("partEffect.skipped.formula", { formula: written });
}

export function numberFrom(amount: number | string, key: string, working: Working): number {
  if (typeof amount === "number") return amount;
  const formula = filledIn(amount, working);
  return /^-?\d+$/.test(formula) ? Number(formula) : working.dice(key, formula);
}

/** A formula that is rolled later. One without dice is worked out now, so that the card shows a number. */
function diceFrom(written: string, key: string, working: Working, least: number): string {
  const formula = filledIn(written, working);
  const hasDice = DICE.test(formula) || /\d+d\d|\)d|d\(/i.test(formula);
  return hasDice ? formula : String(Math.max(least, numberFrom(formula, key, working)));
}

function targetOf(against: number | string, key: string, working: Working): Save {
  if (typeof against === "number") return { stat: "", chance: against };
  if (/^[a-z]+$/i.test(against)) return { stat: against, chance: working.stat(against) };
  const isVictims =
    against.match(SHEET_VALUE)?.[0] === against && against !== HIT_DAMAGE && !against.startsWith(OF_ATTACKER);
  return { stat: isVictims ? sheetStat(against) : "", chance: numberFrom(against, key, working) };
}

function saveFrom(
  { formula, direction, against }: NonNullable<PartEffect["save"]>,
  key: string,
  working: Working,
): Save {
  const target = targetOf(against, key, working);
  const named = direction === "over" ? systemSaveIn(formula) : undefined;
  const bySystem =
    named === undefined
      ? undefined
      : working.context.victim.systemSave?.(named, target.chance, typeof against === "string");
  return bySystem ?? { ...target, dice: { formula: filledIn(named === "" ? "1d20" : formula, working), direction } };
}

/** What an effect brings, and its save, in numbers. */
export function workedOut(effect: PartEffect, working: Working): Omit<Effect, "threshold"> {
  const { condition, name, save, value, ongoing, duration } = effect;
  if (working.context.isLinkGone?.(condition))
    throw new Refusal("partEffect.skipped.link", { name: name ?? condition });
  const eachTurn = ongoing && diceFrom(ongoing.formula, "ongoing", working, 0);
  return {
    condition,
    name,
    save: save && saveFrom(save, "against", working),
    value: value === undefined ? undefined : Math.max(1, numberFrom(value, "value", working)),
    ongoing:
      ongoing && eachTurn && eachTurn !== "0"
        ? {
            formula: eachTurn,
            ...(ongoing.type && { type: ongoing.type }),
            ...(ongoing.save && { save: saveFrom(ongoing.save, "ongoing-against", working) }),
          }
        : undefined,
    duration:
      duration && "formula" in duration
        ? { ...duration, formula: diceFrom(duration.formula, "duration", working, 1) }
        : duration,
  };
}
