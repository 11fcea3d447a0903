import type { Character } from "../foundry/documents.ts";
import { statName, words } from "../foundry/language.ts";
import { ownerMayEnd } from "../referee/care.ts";
import { markNow } from "../referee/clock.ts";
import { conditionIcon, conditionName, markDetail } from "../referee/effects.ts";
import { lastingInjuries } from "../referee/lasting-injury.ts";
import type { Marked } from "../referee/mark.ts";
import { conditionById } from "../rules/rulesets.ts";
import { type Phrase, say, signed } from "../rules/text.ts";
import { control, request, type Wish } from "./control.ts";

export interface Button {
  label: string;
  request: string;
}

export function button(label: Phrase, wish: Wish): Button {
  return { label: words(label), request: request(wish) };
}

function buttonsFor(actor: Character, { id, mark }: Marked): Button[] {
  const on = { actor: actor.uuid, effect: id };
  const { remedy = "end", freezable } = conditionById(mark.condition);
  const end = button(say(`remedy.${remedy}`), { action: "end", ...on });
  if (!game.user.isGM) return actor.isOwner && ownerMayEnd(mark) ? [end] : [];

  const { sequel, clock, asked } = mark;
  if (!sequel) return [end];
  const { save } = sequel;
  const condition = conditionName({ condition: sequel.condition });
  const confirm = save
    ? say("conditions.rollSequel", { stat: statName(save.stat), chance: save.chance, condition })
    : say("conditions.confirm", { condition });
  return [
    ...((asked ?? save) ? [button(confirm, { action: "confirm", ...on })] : []),
    end,
    ...(clock && freezable
      ? [
          button(say(clock.frozen ? "conditions.thaw" : "conditions.freeze"), {
            action: "freeze",
            ...on,
            value: !clock.frozen,
          }),
        ]
      : []),
  ];
}

/** The rows of the `hitloc-conditions` partial. */
export function conditionRows(actor: Character, marks: readonly Marked[]): object[] {
  return marks.map((marked) => {
    const mark = markNow(actor, marked.mark);
    const isEditable = mark.penalty !== undefined && game.user.isGM;
    const detail = isEditable ? undefined : markDetail(mark);
    const wish = { action: "penalty", actor: actor.uuid, effect: marked.id } as const;
    return {
      icon: conditionIcon(mark.condition),
      name: words(conditionName(mark)),
      detail: detail && words(detail),
      hint: words(say(`condition.${mark.condition}.hint`)),
      penalty:
        isEditable && control(say("conditions.penalty"), { wish }, { type: "number", value: mark.penalty, max: 0 }),
      buttons: buttonsFor(actor, marked),
    };
  });
}

/** Each hurt part's penalties added up, with the warning of amputation. */
export function lastingLines(actor: Character): string[] {
  return lastingInjuries(actor).map(({ part, amount, amputates }) =>
    words(say(amputates ? "conditions.amputation" : "conditions.total", { part, amount: signed(amount) })),
  );
}
