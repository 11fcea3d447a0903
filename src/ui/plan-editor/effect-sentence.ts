import { locale, localize, statName } from "../../foundry/language.ts";
import { adapter } from "../../adapters/current.ts";
import { conditionName } from "../../referee/read.ts";
import { outsideCondition } from "../../rules/conditions/condition.ts";
import { HIT_DAMAGE, OF_ATTACKER, SHEET_VALUE, systemSaveIn } from "../../rules/damage/effects.ts";
import {
  canLast,
  damageTypesOf,
  type DraftEffect,
  type DraftSave,
  isEnding,
  isLinked,
  OWN_CONDITION,
  SWITCHES,
} from "../../rules/own-plans/draft-effect.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { type Phrase, type Text, text } from "../../rules/values/text.ts";
import { damageTypeName } from "../conditions.ts";

const shown = (typed: string): string => typed.trim() || "…";

/** A formula with names in place of the values that the game system names. */
function worded(formula: string): string {
  const names = new Map(Object.entries(adapter().formulaValues?.() ?? {}));
  return shown(formula).replace(SHEET_VALUE, (value) => {
    if (value === HIT_DAMAGE) return localize(text("partEffect.says.value.damage"));
    const name = names.get(value.replace(OF_ATTACKER, "@"));
    const whose = value.startsWith(OF_ATTACKER) ? "attacker" : "victim";
    return name === undefined ? value : localize(text(`partEffect.says.value.${whose}`, { name }));
  });
}

/** The id of the game system's save that these dice stand for, if they stand for one. */
export function systemSaveOf({ direction, dice }: DraftSave): string | undefined {
  const { saves } = adapter();
  const id = direction === "over" ? systemSaveIn(dice) : undefined;
  return id === "" ? saves?.usual : id;
}

export const saveName = (id: string): string => new Map(Object.entries(adapter().saves?.names() ?? {})).get(id) ?? id;

function saveWords(save: DraftSave, ruleset: Ruleset): Text | undefined {
  if (!save.direction) return undefined;
  const stat = ruleset.saves.stats.find((id) => id === save.against.trim());
  const against = stat ? statName(stat) : worded(save.against);
  const id = systemSaveOf(save);
  const isScaled = adapter().saves?.difficulty !== undefined && /^\s*\d+\s*$/.test(save.against);
  return id === undefined
    ? text(`partEffect.says.save.${save.direction}`, { dice: worded(save.dice), against })
    : text(`partEffect.says.save.${isScaled ? "scaled" : "system"}`, { name: saveName(id), against });
}

function whenWords(effect: DraftEffect): Text {
  const { measure, total } = effect;
  const least = worded(effect.least.replace(/%\s*$/, ""));
  const types = damageTypesOf(effect).map(damageTypeName);
  const either = new Intl.ListFormat(locale(), { type: "disjunction" });
  const tests = [
    ...SWITCHES.filter((kind) => effect[kind]).map((kind) => text(`partEffect.says.hit.${kind}`)),
    ...(types.length > 0 ? [text("partEffect.says.hit.damageType", { types: either.format(types) })] : []),
    ...(measure === "any" ? [] : [text(`partEffect.says.${total ? "total" : "hit"}.${measure}`, { least })]),
  ];
  return tests.length > 0 ? text("partEffect.says.when", { tests }) : text("partEffect.says.always");
}

/** What an effect brings, by name alone. */
export function broughtName({ condition, name }: Pick<DraftEffect, "condition" | "name">): Phrase {
  return condition === OWN_CONDITION || isLinked(condition) ? shown(name) : conditionName({ condition });
}

function resultWords(effect: DraftEffect): Phrase {
  const { condition, value, unit, lasts } = effect;
  const plain = broughtName(effect);
  if (outsideCondition(condition).table) return text("partEffect.says.table", { name: plain });
  if (!canLast(condition)) return plain;
  const name = value.trim() ? text("partEffect.says.valued", { name: plain, value: worded(value) }) : plain;
  if (!unit) return name;
  if (isEnding(unit)) return text(`partEffect.says.until.${unit}`, { name });
  return text(`partEffect.says.for.${unit}`, { name, count: worded(lasts) });
}

function withOngoing(result: Phrase, effect: DraftEffect, ruleset: Ruleset): Phrase {
  const [dice, type] = [effect.ongoing.trim(), effect.ongoingType.trim()];
  if (!dice || !canLast(effect.condition)) return result;
  const damage = text(`partEffect.says.${type ? "typedDamage" : "damage"}`, {
    dice: worded(dice),
    type: damageTypeName(type),
  });
  const save = saveWords(effect.ongoingSave, ruleset);
  return save
    ? text("partEffect.says.ongoingUntilSave", { result, damage, save })
    : text("partEffect.says.ongoing", { result, damage });
}

/** An effect as one sentence. It words what is typed, faults and all, so that it follows the typing. */
export function effectSentence(effect: DraftEffect, ruleset: Ruleset): string {
  const [when, save] = [whenWords(effect), saveWords(effect.save, ruleset)];
  const result = withOngoing(resultWords(effect), effect, ruleset);
  return localize(
    save ? text("partEffect.says.unlessSaved", { when, save, result }) : text("partEffect.says.sure", { when, result }),
  );
}
