import { localize, statName } from "../../foundry/language.ts";
import { adapter } from "../../adapters/current.ts";
import { conditionName } from "../../referee/read.ts";
import { outsideCondition } from "../../rules/conditions/condition.ts";
import { systemSaveIn } from "../../rules/damage/effects.ts";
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

const shown = (typed: string): string => typed.trim() || "…";

const nameIn = (names: Record<string, string> | undefined, id: string): string =>
  new Map(Object.entries(names ?? {})).get(id) ?? id;

/** The id of the game system's save that these dice stand for, if they stand for one. */
export function systemSaveOf({ direction, dice }: DraftSave): string | undefined {
  const { saves } = adapter();
  const id = direction === "over" ? systemSaveIn(dice) : undefined;
  return id === "" ? saves?.usual : id;
}

export const saveName = (id: string): string => nameIn(adapter().saves?.names(), id);

export const damageTypeName = (id: string): string => nameIn(adapter().damageTypes?.(), id);

function saveWords(save: DraftSave, ruleset: Ruleset): Text | undefined {
  if (!save.direction) return undefined;
  const stat = ruleset.saves.stats.find((id) => id === save.against.trim());
  const against = stat ? statName(stat) : shown(save.against);
  const id = systemSaveOf(save);
  return id === undefined
    ? text(`partEffect.says.save.${save.direction}`, { dice: shown(save.dice), against })
    : text("partEffect.says.save.system", { name: saveName(id), against });
}

function whenWords(effect: DraftEffect): Text {
  const { measure, total } = effect;
  const least = shown(effect.least.replace(/%\s*$/, ""));
  const types = damageTypesOf(effect).map(damageTypeName);
  const either = new Intl.ListFormat(game.i18n.lang, { type: "disjunction" });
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
  const name = value.trim() ? text("partEffect.says.valued", { name: plain, value: value.trim() }) : plain;
  if (!unit) return name;
  if (isEnding(unit)) return text(`partEffect.says.until.${unit}`, { name });
  return text(`partEffect.says.for.${unit}`, { name, count: shown(lasts) });
}

function withOngoing(result: Phrase, effect: DraftEffect, ruleset: Ruleset): Phrase {
  const [dice, type] = [effect.ongoing.trim(), effect.ongoingType.trim()];
  if (!dice || !canLast(effect.condition)) return result;
  const damage = text(`partEffect.says.${type ? "typedDamage" : "damage"}`, { dice, type: damageTypeName(type) });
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
