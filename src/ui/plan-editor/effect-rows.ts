import { selectedTokens } from "../../foundry/battlefield.ts";
import { statuses } from "../../foundry/generations.ts";
import { localize, statName } from "../../foundry/language.ts";
import { systemStatus } from "../../adapters/current.ts";
import { numericPaths } from "../../adapters/reading/sheet.ts";
import { conditionIcon, conditionName } from "../../referee/read.ts";
import { COMMON_CONDITIONS, outsideCondition, STUNNED } from "../../rules/conditions/condition.ts";
import { HIT_DAMAGE } from "../../rules/damage/effects.ts";
import { effectField } from "../../rules/own-plans/check.ts";
import type { Draft } from "../../rules/own-plans/draft.ts";
import { canLast, type DraftEffect, draftOfEffect, OWN_CONDITION } from "../../rules/own-plans/effects.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { CONDITIONS, isGivable } from "../../rules/rulesets.ts";
import { type Phrase, Refusal, text } from "../../rules/values/text.ts";
import { type Binding, type Control, control, select } from "../controls/control.ts";
import type { OnInput } from "../windows/panel.ts";

/** The editor's list of effects, each worded as a sentence. */
export interface EffectsView {
  rows: { part: number; index: number; label: string; clauses: Control[][] }[];
  /** The suggestions of the controls, by the id of their datalist. */
  lists: Record<string, { value: string; label: string }[]>;
}

/** Adds an effect, on the head unless told where. Gives the name of its first control. */
export function addEffect(
  { parts }: Draft,
  ruleset: Ruleset,
  to = Math.max(
    0,
    parts.findIndex(({ region }) => region === "head"),
  ),
  like?: DraftEffect,
): string {
  const { formula, direction } = ruleset.saves.dice ?? { formula: "1d20", direction: "over" };
  const save = { formula, direction, against: ruleset.saves.stats[0] ?? 12 };
  const duration = { formula: "1d4", unit: ruleset.turnUnit };
  const part = parts[to];
  if (!part) throw new Refusal("ownPlan.noRolls");
  const count = (part.effects ??= []).push({
    ...(like ?? draftOfEffect({ threshold: { from: 25 }, save, condition: STUNNED.id, duration })),
  });
  return `${effectField(count - 1, "part")}-${to}`;
}

/** The conditions to choose from: the module's, the game system's other statuses, and the one that is `chosen`. */
function conditionChoices(ruleset: Ruleset, chosen: string): [string, Phrase][] {
  const ours = [...new Set([...COMMON_CONDITIONS, ...ruleset.conditions])].filter(
    ({ id, hurts }) => isGivable(id) && !hurts,
  );
  const set = ours.flatMap(({ status, resembles }) => (status && !resembles ? systemStatus(status) : []));
  const theirs = statuses().flatMap(({ id }) => (set.includes(id) ? [] : `status:${id}`));
  const ids = new Set([...ours.map(({ id }) => id), ...theirs, chosen, OWN_CONDITION]);
  return [...ids].map((condition) => {
    if (condition === OWN_CONDITION) return [condition, text("partEffect.own")];
    const name = conditionName({ condition });
    return [condition, outsideCondition(condition).status ? text("partEffect.ofSystem", { name }) : name];
  });
}

function suggestions(ruleset: Ruleset, effects: readonly DraftEffect[]): EffectsView["lists"] {
  const actor = selectedTokens()[0]?.actor ?? game.actors.contents[0];
  const onSheet = numericPaths(actor?.system, "").map(({ path, value }) => ({
    value: `@${path.slice(1)}`,
    label: `${actor?.name ?? ""}: ${value}`,
  }));
  const damage = { value: HIT_DAMAGE, label: localize(text("partEffect.damage")) };
  const values = [damage, ...onSheet.filter(({ value }) => value !== HIT_DAMAGE)];
  const [die = "1d20"] = effects.flatMap(({ dice }) => /^\d*d\d+/.exec(dice) ?? []);
  return {
    "hitloc-dice": values.map(({ value, label }) => ({ value: `${die} + ${value}`, label })),
    "hitloc-against": [...ruleset.saves.stats.map((value) => ({ value, label: localize(statName(value)) })), ...values],
    "hitloc-icon": [
      ...statuses().map(({ img, name }) => ({ value: img, label: name })),
      ...[...new Set(CONDITIONS.map(({ id }) => id))].map((condition) => ({
        value: conditionIcon(condition),
        label: localize(conditionName({ condition })),
      })),
    ],
  };
}

/** `onChoice` is told the name of the control to focus, after a choice that changes which controls there are. */
export function effectsView(
  draft: Draft,
  ruleset: Ruleset,
  onInput: OnInput,
  onChoice: (focus: string) => void,
): EffectsView {
  const parts = draft.parts.map(
    ({ name }, index) => [String(index), text("partEffect.partRow", { row: index + 1, name })] as const,
  );
  const rows = draft.parts.flatMap(({ effects = [] }, part) =>
    effects.map((effect, index) => {
      const nameOf = (field: string): string => `${effectField(index, field)}-${part}`;
      const bind = (field: keyof DraftEffect, isChoice = false): Binding =>
        onInput(nameOf(field), (value) => {
          Object.assign(effect, { [field]: String(value) });
          if (isChoice) onChoice(nameOf(field));
        });
      const typed = (field: "least" | "dice" | "against" | "name" | "icon" | "lasts"): Control =>
        control(text(`partEffect.field.${field}`), bind(field), {
          type: "text",
          value: effect[field],
          list: `hitloc-${field}`,
        });
      const choice = (field: "measure" | "direction" | "condition" | "unit", choices: [string, Phrase][]): Control =>
        select(text(`partEffect.field.${field}`), bind(field, true), choices, effect[field]);
      const move = onInput(nameOf("part"), (to) => {
        effects.splice(index, 1);
        onChoice(addEffect(draft, ruleset, Number(to), effect));
      });
      const measures = (["from", "orCritical", "points"] as const).map((id): [string, Phrase] => [
        id,
        text(`partEffect.measure.${id}`),
      ]);
      const directions = (["over", "under"] as const).map((id): [string, Phrase] => [
        id,
        text(`partEffect.direction.${id}`),
      ]);
      const units = (["rounds", "turns", "minutes", "hours"] as const)
        .filter((id) => id === effect.unit || id === ruleset.turnUnit || id === "minutes" || id === "hours")
        .map((id): [string, Phrase] => [id, text(`partEffect.unit.${id}`)]);
      const direction = choice("direction", [["", text("partEffect.noSave")], ...directions]);
      const clauses = [
        [select(text("partEffect.field.part"), move, parts, String(part)), typed("least"), choice("measure", measures)],
        effect.direction ? [direction, typed("dice"), typed("against")] : [direction],
        [
          choice("condition", conditionChoices(ruleset, effect.condition)),
          ...(effect.condition === OWN_CONDITION ? [typed("name"), typed("icon")] : []),
        ],
        canLast(effect.condition) ? [typed("lasts"), choice("unit", units)] : [],
      ];
      return { part, index, clauses, label: localize(text("partEffect.label", { row: part + 1, number: index + 1 })) };
    }),
  );
  return {
    rows,
    lists:
      rows.length > 0
        ? suggestions(
            ruleset,
            draft.parts.flatMap(({ effects = [] }) => effects),
          )
        : {},
  };
}
