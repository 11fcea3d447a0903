import type { BodyPlan } from "../body/body-plan.ts";
import { BLEEDING } from "../conditions/condition.ts";
import { type PartEffect, SHEET_VALUE } from "../damage/effects.ts";
import { isPlainFormula } from "../dice/notation.ts";
import { isLinked } from "./draft-effect.ts";

function isSave1({ formula, against }: NonNullable<PartEffect["save"]>): boolean {
  const isOneValue = typeof against === "number" || /^(?:@[\p{L}\d_.]+|[a-z][a-z-]*)$/iu.test(against);
  return (
    isOneValue && isPlainFormula(formula.replace(SHEET_VALUE, "1")) && !`${formula} ${against}`.includes("@attacker")
  );
}

function isEffect1({ threshold, requires, save, condition, value, ongoing, duration }: PartEffect): boolean {
  if (requires || value !== undefined || ongoing || isLinked(condition) || condition === BLEEDING.id) return false;
  if (threshold.total || ("points" in threshold && typeof threshold.points === "string")) return false;
  if (duration && ("until" in duration || duration.unit === "days" || !isPlainFormula(duration.formula))) return false;
  return !save || isSave1(save);
}

/** Whether a release that knows only version 1 of the file reads all of a plan. It would drop other fields in silence. */
export function fitsVersion1({ parts, effects = [], aimsWithDisadvantage }: BodyPlan): boolean {
  return effects.length === 0 && !aimsWithDisadvantage && parts.every((part) => (part.effects ?? []).every(isEffect1));
}
