import { selectedTokens } from "../../foundry/battlefield.ts";
import { statuses } from "../../foundry/generations.ts";
import { locale, localize, statName } from "../../foundry/language.ts";
import { adapter, statusOfCondition } from "../../adapters/current.ts";
import { numericPaths } from "../../adapters/reading/sheet.ts";
import { conditionIcon, conditionName } from "../../referee/read.ts";
import { COMMON_CONDITIONS, outsideCondition } from "../../rules/conditions/condition.ts";
import { HIT_DAMAGE, OF_ATTACKER } from "../../rules/damage/effects.ts";
import { type DraftEffect, OWN_CONDITION } from "../../rules/own-plans/draft-effect.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { CONDITIONS, isGivable } from "../../rules/rulesets.ts";
import { type Phrase, text } from "../../rules/values/text.ts";
import { broughtName } from "./effect-sentence.ts";

export type Choice = readonly [value: string, label: Phrase];

export interface Suggestion {
  value: string;
  label: string;
}

/** The RollTables of the world, each as what an effect brings. */
export function worldTables(): Pick<DraftEffect, "condition" | "name">[] {
  return game.tables.contents.map(({ uuid, name }) => ({ condition: `table:${uuid}`, name }));
}

function broughtLabel(brought: Pick<DraftEffect, "condition" | "name">): Phrase {
  if (brought.condition === OWN_CONDITION) return text("partEffect.own");
  const { status, table } = outsideCondition(brought.condition);
  const name = broughtName(brought);
  if (table) return text("partEffect.ofTable", { name });
  return status ? text("partEffect.ofSystem", { name }) : name;
}

/** The module's conditions, the game system's other statuses, the world's tables, and what the effect brings now. */
export function conditionChoices(ruleset: Ruleset, effect: DraftEffect): Choice[] {
  const ours = [...COMMON_CONDITIONS, ...ruleset.conditions].filter(({ id, hurts }) => isGivable(id) && !hurts);
  const set = ours.flatMap(({ id, resembles }) => (resembles ? [] : statusOfCondition(id)));
  const theirs = statuses().flatMap(({ id }) => (set.includes(id) ? [] : `status:${id}`));
  const choice = (brought: Pick<DraftEffect, "condition" | "name">): [string, string] => [
    brought.condition,
    localize(broughtLabel(brought)),
  ];
  const conditions = [...ours.map(({ id }) => id), ...theirs]
    .map((condition) => choice({ condition, name: "" }))
    .sort(([, a], [, b]) => a.localeCompare(b, locale()));
  const own = choice({ condition: OWN_CONDITION, name: "" });
  return [...new Map([own, ...conditions, ...worldTables().map(choice), choice(effect)])];
}

export function durationChoices(ruleset: Ruleset, chosen: DraftEffect["unit"]): Choice[] {
  const rest = adapter().watchRests ? (["longRest"] as const) : [];
  const units = new Set([
    ruleset.turnUnit,
    "minutes",
    "hours",
    "days",
    "attackersTurn",
    "healed",
    ...rest,
    chosen,
  ] as const);
  return [
    ["", text("partEffect.lasts.open")],
    ...[...units].flatMap((id): Choice[] => (id ? [[id, text(`partEffect.lasts.${id}`)]] : [])),
  ];
}

/** The values that a formula can hold: those that the game system names, or else the numbers of a sheet. */
export function formulaValues(): Suggestion[] {
  const actor = selectedTokens()[0]?.actor ?? game.actors.contents[0];
  const named = adapter().formulaValues?.();
  const values = named
    ? Object.entries(named).map(([value, name]) => ({ path: value.slice(1), name }))
    : numericPaths(actor?.system, "").map(({ path }) => ({ path: path.slice(1), name: path.slice(1) }));
  const of = (whose: "attacker" | "victim", prefix: string): Suggestion[] =>
    values
      .filter(({ path }) => `@${path}` !== HIT_DAMAGE)
      .map(({ path, name }) => ({
        value: prefix + path,
        label: localize(text(`partEffect.values.${whose}`, { name })),
      }));
  const damage = { value: HIT_DAMAGE, label: localize(text("partEffect.damage")) };
  return [damage, ...of("attacker", OF_ATTACKER), ...of("victim", "@")];
}

/** The suggestions of the text fields, by the id of their datalist. */
export function suggestions(ruleset: Ruleset): Record<string, Suggestion[]> {
  return {
    "hitloc-against": [
      ...ruleset.saves.stats.map((value) => ({ value, label: localize(statName(value)) })),
      { value: `5 + ${HIT_DAMAGE}`, label: localize(text("partEffect.example.plusDamage")) },
      { value: `max(10, floor(${HIT_DAMAGE} / 2))`, label: localize(text("partEffect.example.halfDamage")) },
    ],
    "hitloc-icon": [
      ...statuses().map(({ img, name }) => ({ value: img, label: name })),
      ...[...new Set(CONDITIONS.map(({ id }) => id))].map((condition) => ({
        value: conditionIcon(condition),
        label: localize(conditionName({ condition })),
      })),
    ],
  };
}
