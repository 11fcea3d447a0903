import { DEAD, outsideCondition } from "../conditions/condition.ts";
import { HIT_DAMAGE, PartEffect, SHEET_VALUE, systemSaveIn } from "../damage/effects.ts";
import { requireBounded } from "../dice/formula.ts";
import { boundOf, isPlainFormula } from "../dice/notation.ts";
import { Duration, SaveDice, asDuration } from "../damage/injury.ts";
import { LIMITS, requireWithin } from "../values/limits.ts";
import type { Ruleset } from "../ruleset.ts";
import { conditionById, isGivable } from "../rulesets.ts";
import { MAX_NAME } from "../tables/cells.ts";
import { Refusal, type Text, type TextKey } from "../values/text.ts";

export const MAX_EFFECTS = 10;

/** Stands in a draft for a condition of the GM's own, which is then given by `name` and `icon`. */
export const OWN_CONDITION = "own";

/** An effect as it is typed. Without a `direction` it has no save, and without `lasts` no duration. */
export interface DraftEffect {
  least: string;
  measure: "from" | "orCritical" | "points";
  direction: "" | SaveDice["direction"];
  dice: string;
  against: string;
  condition: string;
  name: string;
  icon: string;
  lasts: string;
  unit: Duration["unit"];
}

export function draftOfEffect({ threshold, save, condition, icon = "", duration }: PartEffect): DraftEffect {
  const { own } = outsideCondition(condition);
  return {
    ...("points" in threshold
      ? { least: String(threshold.points), measure: "points" }
      : { least: String(threshold.from), measure: threshold.orCritical ? "orCritical" : "from" }),
    direction: save?.direction ?? "",
    dice: save?.formula ?? "",
    against: String(save?.against ?? ""),
    condition: own ? OWN_CONDITION : condition,
    name: own ?? "",
    icon,
    lasts: asDuration(duration)?.formula ?? "",
    unit: asDuration(duration)?.unit ?? "rounds",
  };
}

/** Whether a condition can have a duration. A death cannot, nor can something that happens only once. */
export function canLast(condition: string): boolean {
  return condition !== DEAD.id && !conditionById(condition).event;
}

const IMAGE = /^[^\s"'<>][^"'<>]*\.(?:svg|png|webp|jpe?g|gif|avif)$/i;

/** A typed formula in one spelling, where `system.hp.value` becomes `@hp.value`. */
const tidy = (typed: string): string =>
  typed
    .trim()
    .replace(/\s+/g, " ")
    .replace(/@?\bsystem\./g, "@")
    .replaceAll("−", "-");

/** Whether any actor has a sheet's value, such as `@abilities.con.mod`. */
export type HasValue = (value: string) => boolean;

/** Gives the effect, after telling `complain` of each field that cannot be read. */
export function readEffect(
  typed: DraftEffect,
  ruleset: Ruleset,
  complain: (field: keyof DraftEffect, problem: Text) => void,
  hasValue: HasValue = (): boolean => true,
): PartEffect {
  const { measure, direction, unit } = typed;
  const require = (field: keyof DraftEffect, isRight: boolean, problem: TextKey, data?: Text["data"]): void => {
    if (!isRight) complain(field, { key: problem, data: { attribute: typed[field].slice(0, 40), ...data } });
  };
  // Refuses a value that no sheet has: the card would ask for it once, and use that answer for every later hit.
  const requireValues = (field: "dice" | "against", written: string): void => {
    const value = written.match(SHEET_VALUE)?.find((each) => each !== HIT_DAMAGE && !hasValue(each));
    require(field, value === undefined, "partEffect.fault.value", { value: value ?? "" });
  };
  const formula = (field: "dice" | "lasts"): string => {
    const written = tidy(typed[field]).replace(/(?<![\p{L}_.@])D(?=\d)/gu, "d");
    try {
      requireBounded(written);
      const bare = field === "dice" ? written.replace(SHEET_VALUE, "1") : written;
      requireWithin("number", boundOf(bare));
      const isUsualSave = direction === "over" && systemSaveIn(written) === "";
      if (field === "dice" && !isUsualSave) requireValues(field, written);
      // A save needs a die, and a duration must come to at least 1.
      const isSound = field === "dice" ? bare.includes("d") : !/-|\b0+\b/.test(bare);
      require(field, isPlainFormula(bare) && isSound, `partEffect.fault.${field}`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      complain(field, error.text);
    }
    return written;
  };
  const target = (): number | string => {
    const against = tidy(typed.against);
    if (/^-?\d{1,5}$/.test(against)) return Number(against);
    const stat = ruleset.saves.stats.find((id) => id.toLowerCase() === against.toLowerCase());
    const isValue = against.length <= LIMITS.characters && against.match(SHEET_VALUE)?.[0] === against;
    require("against", stat !== undefined || isValue, "partEffect.fault.against");
    if (isValue) requireValues("against", against);
    return stat ?? against;
  };

  const least = Number(typed.least.replace(/,(?!\d{3})/, ".").replace(measure === "points" ? /$/ : /%\s*$/, ""));
  require("least", least >= 1 && least <= LIMITS.number, "partEffect.fault.least");
  const save = direction && { formula: formula("dice"), direction, against: target() };

  const isOwn = typed.condition === OWN_CONDITION;
  const [name, icon] = isOwn ? [typed.name.trim(), typed.icon.trim()] : [];
  const condition = isOwn ? `own:${name ?? ""}` : typed.condition;
  const isKnown =
    (outsideCondition(condition).status !== undefined && condition.length <= LIMITS.characters) || isGivable(condition);
  if (isOwn) require("name", name !== "" && typed.name.length <= MAX_NAME, "partEffect.fault.name", { max: MAX_NAME });
  else require("condition", isKnown && !conditionById(condition).hurts, "partEffect.fault.condition");
  if (icon) require("icon", icon.length <= LIMITS.characters && IMAGE.test(icon), "partEffect.fault.icon");

  return {
    threshold:
      measure === "points" ? { points: least } : { from: least, ...(measure === "orCritical" && { orCritical: true }) },
    ...(save && { save }),
    condition,
    ...(icon && { icon }),
    ...(typed.lasts.trim() && canLast(condition) && { duration: { formula: formula("lasts"), unit } }),
  };
}
