import { findActor, type MessageDoc } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import { conditionName, type HealingCard, type Patient, planOn } from "../../referee/read.ts";
import { type Text, text } from "../../rules/values/text.ts";
import { button } from "../controls/control.ts";
import { isSeen, visibleName, seesNumbers } from "../secrets.ts";
import { visibilityOf } from "./card-view.ts";
import { signedChange, shownChange } from "./consequences.ts";
import type { NoticeView } from "./notice-types.ts";

const showsNumbers = ({ actor }: Patient): boolean => seesNumbers({ actor: findActor(actor), state: "applied" });

function lines(card: HealingCard, patient: Patient): Text[] {
  if (patient.undone) return [text(`status.undone.${patient.undone}`)];
  if (!showsNumbers(patient)) return [];
  const resourceChanges = patient.resourceChanges.map((each) => shownChange(planOn(card, patient.snapshot), each));
  const gains = resourceChanges.filter(({ from, to }) => from !== to);
  return [
    ...gains.map(({ resource, from, to }) =>
      text("heal.gain", { track: resource, by: signedChange(to - from), from, to }),
    ),
    ...(gains.length === 0 && patient.cured.length === 0 ? [text("heal.nothing")] : []),
    ...patient.cured.map((cause) => text("heal.cured", { condition: conditionName(cause) })),
  ];
}

function amountOf({ dice, formula, rolled }: HealingCard): Text {
  return dice.length > 0 ? text("heal.rolled", { formula, total: rolled }) : text("heal.fixed", { total: rolled });
}

/** A card that heals, as this viewer may see it. */
export function healView(message: MessageDoc, card: HealingCard): NoticeView & { isSecret: boolean } {
  const id = message.id ?? "";
  const patients = card.patients.filter(({ snapshot }) => isSeen(snapshot));
  const isRolled = patients.some((each) => showsNumbers(each) && (card.dice.length > 0 || each.undone));
  const buttons = [
    ...(card.operations.length > 0 ? [button(text("card.finish"), { action: "apply", card: id, only: "" })] : []),
    ...(patients.some(({ undone }) => !undone) ? [button(text("card.undo"), { action: "undo", card: id })] : []),
  ];
  return {
    title: card.name,
    isSecret: patients.length === 0,
    lines: isRolled ? [localize(amountOf(card))] : [],
    groups: patients.map((each) => ({
      name: localize(visibleName(each.snapshot)),
      facts: lines(card, each).map(localize),
    })),
    buttons: game.user.isGM && buttons,
    watch: [
      "playersSee",
      ...card.patients.flatMap(({ snapshot }) => (snapshot.token ? visibilityOf(snapshot.token) : [])),
    ],
  };
}
