import type { SharedEffect } from "../body/body-plan.ts";
import { DEAD, outsideCondition } from "../conditions/condition.ts";
import type { PartEffect } from "../damage/effects.ts";
import type { Duration, Ending, SaveDice } from "../damage/injury.ts";
import { conditionById } from "../rulesets.ts";

/** Stands in a draft for a condition of the GM's own, which is then given by `name` and `icon`. */
export const OWN_CONDITION = "own";

/** The requirements that are only on or off. */
export const SWITCHES = ["critical", "aimed", "fells"] as const;

/** A save as it is typed. Without a `direction` there is none. */
export interface DraftSave {
  direction: "" | SaveDice["direction"];
  dice: string;
  against: string;
}

/** An effect as it is typed. A field that the choices hide keeps its text, and is not read. */
export interface DraftEffect extends Record<(typeof SWITCHES)[number], boolean> {
  measure: "any" | "points" | "from" | "orCritical";
  least: string;
  total: boolean;
  /** Separated by commas. Empty for any type. */
  damageTypes: string;
  save: DraftSave;
  condition: string;
  /** Of the GM's own condition, or of what `condition` links to. */
  name: string;
  icon: string;
  value: string;
  /** The damage each turn. Empty for none. */
  ongoing: string;
  ongoingType: string;
  ongoingSave: DraftSave;
  /** Empty for a condition that lasts until it is ended. */
  unit: "" | Duration["unit"] | Ending["until"];
  lasts: string;
}

export type DraftSharedEffect = DraftEffect & Pick<SharedEffect, "on">;

function draftOfSave(save: PartEffect["save"]): DraftSave {
  return { direction: save?.direction ?? "", dice: save?.formula ?? "", against: String(save?.against ?? "") };
}

function draftOfThreshold(threshold: PartEffect["threshold"]): Pick<DraftEffect, "measure" | "least" | "total"> {
  const total = threshold.total === true;
  if ("from" in threshold)
    return { measure: threshold.orCritical ? "orCritical" : "from", least: String(threshold.from), total };
  if (threshold.points === 1 && !total) return { measure: "any", least: "", total };
  return { measure: "points", least: String(threshold.points), total };
}

function draftOfDuration(duration: PartEffect["duration"]): Pick<DraftEffect, "unit" | "lasts"> {
  if (!duration) return { unit: "", lasts: "" };
  return "until" in duration ? { unit: duration.until, lasts: "" } : { unit: duration.unit, lasts: duration.formula };
}

export function draftOfEffect(effect: PartEffect): DraftEffect {
  const { requires = [], condition, ongoing } = effect;
  const { own } = outsideCondition(condition);
  const asks = (kind: string): boolean => requires.some((each) => each.kind === kind);
  return {
    ...draftOfThreshold(effect.threshold),
    critical: asks("critical"),
    aimed: asks("aimed"),
    fells: asks("fells"),
    damageTypes: requires.flatMap((each) => ("anyOf" in each ? each.anyOf : [])).join(", "),
    save: draftOfSave(effect.save),
    condition: own ? OWN_CONDITION : condition,
    name: own ?? effect.name ?? "",
    icon: effect.icon ?? "",
    value: String(effect.value ?? ""),
    ongoing: ongoing?.formula ?? "",
    ongoingType: ongoing?.type ?? "",
    ongoingSave: draftOfSave(ongoing?.save),
    ...draftOfDuration(effect.duration),
  };
}

export function damageTypesOf({ damageTypes }: Pick<DraftEffect, "damageTypes">): string[] {
  return [...new Set(damageTypes.split(/[,，、]/).map((type) => type.trim()))].filter(Boolean);
}

export function isEnding(unit: DraftEffect["unit"]): unit is Ending["until"] {
  return unit === "attackersTurn" || unit === "healed" || unit === "longRest";
}

/** Whether a condition stays on its victim for a time. A death does not, nor does something that happens only once. */
export function canLast(condition: string): boolean {
  return condition !== DEAD.id && !outsideCondition(condition).table && !conditionById(condition).event;
}

/** Whether a condition is a document that the GM dragged in. */
export function isLinked(condition: string): boolean {
  const { link, table } = outsideCondition(condition);
  return (link ?? table) !== undefined;
}
