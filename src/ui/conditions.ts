import type { ActorDoc } from "../foundry/documents.ts";
import { localize, statName } from "../foundry/language.ts";
import { setting } from "../foundry/settings.ts";
import {
  conditionHint,
  conditionIcon,
  conditionName,
  heldDetail,
  lastingInjuries,
  partOfCause,
  penaltyOf,
  sequelOf,
  stateOf,
} from "../referee/read.ts";
import { Part } from "../rules/body-plan.ts";
import { asCondition } from "../rules/causes/cause.ts";
import { type Held, obstacleTo, ownerMayEnd } from "../rules/causes/state.ts";
import { Values } from "../rules/field.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { conditionById } from "../rules/rulesets.ts";
import { signed, text } from "../rules/text.ts";
import { type Button, button, type Control, control } from "./controls/control.ts";
import { seesNote } from "./secrets.ts";

function buttonsFor(actor: ActorDoc, held: Held, canEnd: boolean): Button[] {
  const { lead } = held;
  const on = { actor: actor.uuid, effect: lead.id };
  const { remedy = "end", pausedBy } = conditionById(held.condition);
  const end = canEnd ? [button(text(`remedy.${remedy}`), { action: "end", ...on })] : [];
  const { clock } = lead;
  const asked = asCondition(lead)?.asked;
  const sequel = sequelOf(actor, lead);
  const own = game.user.isGM || (actor.isOwner && ownerMayEnd(held)) ? end : [];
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

export function conditionRows(actor: ActorDoc, conditions: readonly Held[]): ConditionRow[] {
  const state = stateOf(actor);
  return conditions.map((held): ConditionRow => {
    const { condition, lead, causes } = held;
    const isEditable = lead.kind === "injury" && game.user.isGM;
    const detail = isEditable ? undefined : heldDetail(held);
    const obstacle = obstacleTo(state, held);
    const request = { action: "penalty", actor: actor.uuid, effect: lead.id } as const;
    return {
      icon: conditionIcon(condition, partOfCause(actor, lead)),
      name: localize(conditionName(lead)),
      detail: detail ? localize(detail) : undefined,
      hint: localize(conditionHint(condition, partOfCause(actor, lead))),
      obstacle: obstacle && localize(obstacle),
      penalty:
        isEditable &&
        control(text("conditions.penalty"), { request }, { type: "number", value: penaltyOf(causes), max: 0 }),
      buttons: buttonsFor(actor, held, !obstacle),
    };
  });
}

/** Each hurt part's penalties added up, with the warning of amputation. */
export function lastingLines(actor: ActorDoc): string[] {
  return lastingInjuries(actor).map(({ part, amount, amputates }) =>
    localize(text(amputates ? "conditions.amputation" : "conditions.total", { part, amount: signed(amount) })),
  );
}

/** What a hit on a part may do, in a few words each. */
export function threatsOf(ruleset: Ruleset, part: Part, options: Values): string[] {
  const rows = (part.effects ?? []).map(({ condition, threshold, save }) => {
    const name = save
      ? text("partEffect.threat.save", { name: conditionName({ condition }) })
      : conditionName({ condition });
    return "points" in threshold
      ? text("partEffect.threat.points", { name, ...threshold })
      : text("partEffect.threat.from", { name, ...threshold });
  });
  return [...ruleset.threats(part, options), ...rows, ...(part.note && seesNote() ? [part.note] : [])].map(localize);
}
