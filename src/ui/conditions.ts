import type { ActorDoc } from "../foundry/documents.ts";
import { localize, statName } from "../foundry/language.ts";
import {
  conditionIcon,
  conditionName,
  lastingInjuries,
  markDetail,
  type Marked,
  markNow,
  ownerMayEnd,
} from "../referee/read.ts";
import { conditionById } from "../rules/rulesets.ts";
import { signed, text } from "../rules/text.ts";
import { button, type Button, control, type Control } from "./controls/control.ts";

function buttonsFor(actor: ActorDoc, { id, mark }: Marked): Button[] {
  const on = { actor: actor.uuid, effect: id };
  const { remedy = "end", pausedBy } = conditionById(mark.condition);
  const end = button(text(`remedy.${remedy}`), { action: "end", ...on });
  if (!game.user.isGM) return actor.isOwner && ownerMayEnd(mark) ? [end] : [];

  const { sequel, clock, asked } = mark;
  if (!sequel) return [end];
  const { save } = sequel;
  const condition = conditionName({ condition: sequel.condition });
  const confirm = save
    ? text("conditions.rollSequel", { stat: statName(save.stat), chance: save.chance, condition })
    : text("conditions.confirm", { condition });
  return [
    ...((asked ?? save) ? [button(confirm, { action: "confirm", ...on })] : []),
    end,
    ...(clock && pausedBy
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
  penalty: Control | false;
  buttons: Button[];
}

export function conditionRows(actor: ActorDoc, marks: readonly Marked[]): ConditionRow[] {
  return marks.map((marked): ConditionRow => {
    const mark = markNow(actor, marked.mark);
    const isEditable = mark.penalty !== undefined && game.user.isGM;
    const detail = isEditable ? undefined : markDetail(mark);
    const request = { action: "penalty", actor: actor.uuid, effect: marked.id } as const;
    return {
      icon: conditionIcon(mark.condition),
      name: localize(conditionName(mark)),
      detail: detail ? localize(detail) : undefined,
      hint: localize(text(`condition.${mark.condition}.hint`)),
      penalty:
        isEditable && control(text("conditions.penalty"), { request }, { type: "number", value: mark.penalty, max: 0 }),
      buttons: buttonsFor(actor, marked),
    };
  });
}

/** Each hurt part's penalties added up, with the warning of amputation. */
export function lastingLines(actor: ActorDoc): string[] {
  return lastingInjuries(actor).map(({ part, amount, amputates }) =>
    localize(text(amputates ? "conditions.amputation" : "conditions.total", { part, amount: signed(amount) })),
  );
}
