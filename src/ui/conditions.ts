import type { ActorDoc } from "../foundry/documents.ts";
import { listed, localize, statName } from "../foundry/language.ts";
import { setting } from "../foundry/settings.ts";
import { adapter } from "../adapters/current.ts";
import {
  conditionHint,
  conditionIcon,
  conditionName,
  conditionDetail,
  lastingInjuries,
  partOfCause,
  penaltyOf,
  sequelOf,
  stateOf,
} from "../referee/read.ts";
import { type BodyPlan, effectsOf, type Part } from "../rules/body/body-plan.ts";
import type { PartEffect } from "../rules/damage/effects.ts";
import { asCondition } from "../rules/conditions/cause.ts";
import { type ActiveCondition, obstacleTo, ownerMayEnd } from "../rules/conditions/state.ts";
import { Values } from "../rules/values/field.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { conditionById } from "../rules/rulesets.ts";
import { signed, type Text, text } from "../rules/values/text.ts";
import { type Button, button, type Control, control } from "./controls/control.ts";
import { seesNote } from "./secrets.ts";

function buttonsFor(actor: ActorDoc, active: ActiveCondition, canEnd: boolean): Button[] {
  const { mainCause } = active;
  const on = { actor: actor.uuid, effect: mainCause.id };
  const { remedy = "end", pausedBy } = conditionById(active.condition);
  const end = canEnd ? [button(text(`remedy.${remedy}`), { action: "end", ...on })] : [];
  const { clock } = mainCause;
  const asked = asCondition(mainCause)?.asked;
  const sequel = sequelOf(actor, mainCause);
  const own = game.user.isGM || (actor.isOwner && ownerMayEnd(active)) ? end : [];
  const mayRoll = actor.isOwner && sequel?.save && setting("saves") === "player";
  if (!sequel || !(game.user.isGM || mayRoll)) return own;
  const { save } = sequel;
  const condition = conditionName({ condition: sequel.condition });
  const confirm = save
    ? text("conditions.rollSequel", { stat: statName(save.stat), chance: save.chance, condition })
    : text("conditions.confirm", { condition });
  return [
    ...(asked === true || save ? [button(confirm, { action: "confirm", ...on })] : []),
    ...own,
    ...(game.user.isGM && clock && pausedBy
      ? [
          button(text(`pause.${pausedBy}.${clock.frozen ? "end" : "start"}`), {
            action: "freeze",
            ...on,
            value: !clock.frozen,
          }),
        ]
      : []),
  ];
}

/** A row of the `hitloc-conditions` partial. */
export interface ConditionRow {
  icon: string;
  name: string;
  detail: string | undefined;
  hint: string;
  /** Why it has no button to end it. */
  obstacle: string | undefined;
  penalty: Control | false;
  buttons: Button[];
}

export function conditionRows(actor: ActorDoc, conditions: readonly ActiveCondition[]): ConditionRow[] {
  const state = stateOf(actor);
  return conditions.map((active): ConditionRow => {
    const { condition, mainCause, causes } = active;
    const isEditable = mainCause.kind === "injury" && game.user.isGM;
    const detail = isEditable ? undefined : conditionDetail(active);
    const obstacle = obstacleTo(state, active);
    const request = { action: "penalty", actor: actor.uuid, effect: mainCause.id } as const;
    return {
      icon: conditionIcon(condition, partOfCause(actor, mainCause)),
      name: localize(conditionName(mainCause)),
      detail: detail ? localize(detail) : undefined,
      hint: localize(conditionHint(condition, partOfCause(actor, mainCause))),
      obstacle: obstacle && localize(obstacle),
      penalty:
        isEditable &&
        control(text("conditions.penalty"), { request }, { type: "number", value: penaltyOf(causes), max: 0 }),
      buttons: buttonsFor(actor, active, !obstacle),
    };
  });
}

/** Each hurt part's penalties added up, with the warning of amputation. */
export function lastingLines(actor: ActorDoc): string[] {
  return lastingInjuries(actor).map(({ part, amount, amputates }) =>
    localize(text(amputates ? "conditions.amputation" : "conditions.total", { part, amount: signed(amount) })),
  );
}

export function damageTypeName(id: string): string {
  return new Map(Object.entries(adapter().damageTypes?.() ?? {})).get(id) ?? id;
}

function thresholdTerms({ threshold, requires = [] }: PartEffect): Text[] {
  if ("from" in threshold) {
    const { from, total, orCritical } = threshold;
    if (total) return [text(`partEffect.term.${orCritical ? "totalOrCritical" : "totalFrom"}`, { from })];
    return [text(`partEffect.term.${orCritical ? "orCritical" : "from"}`, { from })];
  }
  const { points, total } = threshold;
  if (total) return [text("partEffect.term.totalPoints", { points })];
  return points === 1 && requires.length > 0 ? [] : [text("partEffect.term.points", { points })];
}

/** An effect as its name and its terms: "Stunned (critical, save)". */
function threatOf(effect: PartEffect): Text {
  const { condition, name, value, requires = [], save, ongoing } = effect;
  const terms = [
    ...requires.map((each) =>
      each.kind === "damageType" ? each.anyOf.map(damageTypeName).join("/") : text(`partEffect.term.${each.kind}`),
    ),
    ...thresholdTerms(effect),
    ...(save ? [text("partEffect.term.save")] : []),
    ...(ongoing ? [text("partEffect.term.ongoing", { formula: ongoing.formula })] : []),
  ];
  const brought = conditionName({ condition, name, value: typeof value === "number" ? value : undefined });
  return text("partEffect.threat.terms", { name: brought, terms: listed(terms) });
}

/** What a hit on a part may do, in a few words each. */
export function threatsOf(ruleset: Ruleset, plan: BodyPlan, part: Part, options: Values): string[] {
  const rows = effectsOf(plan, part).map(threatOf);
  const note = part.note && seesNote() ? [part.note] : [];
  return [...ruleset.body.threats(part, options), ...rows, ...note].map(localize);
}
