import { outsideCondition } from "../conditions/condition.ts";
import { HIT_DAMAGE, type PartEffect, type Requirement, SHEET_VALUE, systemSaveIn } from "../damage/effects.ts";
import { requireBounded } from "../dice/formula.ts";
import { boundOf, isPlainFormula } from "../dice/notation.ts";
import { LIMITS, requireWithin, shortened } from "../values/limits.ts";
import type { Ruleset } from "../ruleset.ts";
import { conditionById, isGivable } from "../rulesets.ts";
import { MAX_NAME } from "../tables/cells.ts";
import { Refusal, type Text, text } from "../values/text.ts";
import {
  canLast,
  damageTypesOf,
  type DraftEffect,
  isEnding,
  isLinked,
  OWN_CONDITION,
  SWITCHES,
} from "./draft-effect.ts";
import { hasDice, isFormula, tidyFormula } from "./formulas.ts";

/** What a check asks of the world in which a plan is to be played. */
export interface World {
  /** Whether any actor has a value such as `@abilities.con.mod`. */
  hasValue: (value: string) => boolean;
  /** Whether the game system has the save with this id. */
  hasSave: (id: string) => boolean;
  /** Whether the game system has the status that a condition such as `status:poisoned` names. */
  hasStatus: (condition: string) => boolean;
  isLinkGone: (condition: string) => boolean;
}

/** A file may come from another world. What this one lacks is for the GM to mend in the editor. */
export const ANY_WORLD: World = {
  hasValue: () => true,
  hasSave: () => true,
  hasStatus: () => true,
  isLinkGone: () => false,
};

export type SaveField = "save" | "ongoingSave";
export type EffectField = Exclude<keyof DraftEffect, SaveField> | SaveField | `${SaveField}${"Dice" | "Against"}`;

interface Reading {
  typed: DraftEffect;
  ruleset: Ruleset;
  world: World;
  complain: (field: EffectField, problem: Text) => void;
}

const IMAGE = /^[^\s"'<>][^"'<>]*\.(?:svg|png|webp|jpe?g|gif|avif)$/i;

const quoted = (typed: string): { cell: string } => ({ cell: typed.trim().slice(0, 40) });

/** Whether a formula can come to 1 or more. Without `@` values or brackets, it must always do so. */
const isPositive = (formula: string): boolean => /[@(]/.test(formula) || !/-|(?<![\d.])0+(?![\d.])/.test(formula);

function readFormula(
  { world, complain }: Reading,
  field: EffectField,
  typed: string,
  kind: "points" | "dice" | "against" | "amount" | "ongoing" | "lasts",
  isSound: (formula: string) => boolean = isPositive,
): string {
  const formula = tidyFormula(typed);
  try {
    requireBounded(formula);
    const bare = formula.replace(SHEET_VALUE, "1");
    if (isPlainFormula(bare)) requireWithin("number", boundOf(bare));
    if (!isFormula(formula) || !isSound(formula)) throw new Refusal(text(`partEffect.fault.${kind}`, quoted(typed)));
    const value = formula.match(SHEET_VALUE)?.find((each) => each !== HIT_DAMAGE && !world.hasValue(each));
    if (value) throw new Refusal("partEffect.fault.value", { value });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    complain(field, error.text);
  }
  return formula;
}

const asAmount = (formula: string): number | string => (/^-?\d+$/.test(formula) ? Number(formula) : formula);

function readThreshold(reading: Reading): PartEffect["threshold"] {
  const { measure, least, total } = reading.typed;
  if (measure === "any") return { points: 1 };
  const counted = total && { total };
  if (measure === "points" && /[@(d*/+]/i.test(least))
    return { points: readFormula(reading, "least", least, "points"), ...counted };
  const number = Number(least.replace(/,(?!\d{3})/, ".").replace(measure === "points" ? /$/ : /%\s*$/, ""));
  if (!(number >= 1 && number <= LIMITS.number))
    reading.complain("least", text(`partEffect.fault.${measure === "points" ? "points" : "least"}`, quoted(least)));
  if (measure === "points") return { points: number, ...counted };
  return { from: number, ...(measure === "orCritical" && { orCritical: true }), ...counted };
}

function readText({ typed, complain }: Reading, field: "damageTypes" | "ongoingType"): string {
  if (typed[field].length > LIMITS.characters) complain(field, text("limit.characters", { most: LIMITS.characters }));
  return typed[field].trim();
}

function readRequirements(reading: Reading): Requirement[] {
  const anyOf = damageTypesOf({ damageTypes: readText(reading, "damageTypes") });
  const switched = SWITCHES.filter((kind) => reading.typed[kind]).map((kind) => ({ kind }));
  return anyOf.length > 0 ? [...switched, { kind: "damageType", anyOf }] : switched;
}

function readSave(reading: Reading, field: SaveField): PartEffect["save"] {
  const { direction, dice, against } = reading.typed[field];
  if (!direction) return undefined;
  const named = direction === "over" ? systemSaveIn(tidyFormula(dice)) : undefined;
  if (named && !reading.world.hasSave(named)) reading.complain(field, text("partEffect.fault.save", { cell: named }));
  const formula = named === undefined ? readFormula(reading, `${field}Dice`, dice, "dice", hasDice) : tidyFormula(dice);
  const stat = reading.ruleset.saves.stats.find((id) => id.toLowerCase() === against.trim().toLowerCase());
  return {
    formula,
    direction,
    against: stat ?? asAmount(readFormula(reading, `${field}Against`, against, "against", () => true)),
  };
}

function readCondition({ typed, world, complain }: Reading): Pick<PartEffect, "condition" | "name" | "icon"> {
  const { condition } = typed;
  const [name, icon] = [typed.name.trim(), typed.icon.trim()];
  if (condition === OWN_CONDITION) {
    if (!name || name.length > MAX_NAME) complain("name", text("partEffect.fault.name", { max: MAX_NAME }));
    if (icon && !(icon.length <= LIMITS.characters && IMAGE.test(icon)))
      complain("icon", text("partEffect.fault.icon", quoted(icon)));
    return { condition: `own:${name}`, ...(icon && { icon }) };
  }
  const isOutside = Object.values<string | undefined>(outsideCondition(condition)).some(Boolean);
  const { status } = outsideCondition(condition);
  const isKnown = isOutside ? condition.length <= LIMITS.characters : isGivable(condition);
  if (!isKnown || conditionById(condition).hurts)
    complain("condition", text("partEffect.fault.condition", quoted(condition)));
  else if (status && !world.hasStatus(condition))
    complain("condition", text("partEffect.fault.condition", quoted(status)));
  else if (isLinked(condition) && world.isLinkGone(condition))
    complain("condition", text("partEffect.fault.gone", quoted(name || condition)));
  return { condition, ...(isLinked(condition) && name && { name: shortened(name) }) };
}

function readOngoing(reading: Reading): PartEffect["ongoing"] {
  const { ongoing } = reading.typed;
  if (!ongoing.trim()) return undefined;
  const formula = readFormula(reading, "ongoing", ongoing, "ongoing", (each) => hasDice(each) || isPositive(each));
  const [type, save] = [readText(reading, "ongoingType"), readSave(reading, "ongoingSave")];
  return { formula, ...(type && { type }), ...(save && { save }) };
}

function readDuration(reading: Reading): PartEffect["duration"] {
  const { unit, lasts } = reading.typed;
  if (!unit) return undefined;
  return isEnding(unit) ? { until: unit } : { formula: readFormula(reading, "lasts", lasts, "lasts"), unit };
}

/** What only a condition that stays on its victim can have. */
function readLasting(reading: Reading): Pick<PartEffect, "value" | "ongoing" | "duration"> {
  const typed = reading.typed.value;
  const value = typed.trim() && asAmount(readFormula(reading, "value", typed, "amount"));
  const [duration, ongoing] = [readDuration(reading), readOngoing(reading)];
  return { ...(value && { value }), ...(ongoing && { ongoing }), ...(duration && { duration }) };
}

/** Gives the effect, after telling `complain` of each field that cannot be read. */
export function readEffect(reading: Reading): PartEffect {
  const [threshold, requires, save] = [readThreshold(reading), readRequirements(reading), readSave(reading, "save")];
  return {
    threshold,
    ...(requires.length > 0 && { requires }),
    ...(save && { save }),
    ...readCondition(reading),
    ...(canLast(reading.typed.condition) && readLasting(reading)),
  };
}
