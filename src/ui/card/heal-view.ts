import type { MessageDoc } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import { assessCard, type Assessed, type Card, conditionName, isTouched, operationsOf } from "../../referee/read.ts";
import { type Text, text } from "../../rules/text.ts";
import { button } from "../controls/control.ts";
import { isSeen, partyName, seesNumbers } from "../secrets.ts";
import { visibilityOf } from "./card-view.ts";
import { change, moveShown } from "./consequences.ts";
import type { NoticeView } from "./notice-view.ts";

function lines(assessed: Assessed): Text[] {
  if (assessed.state !== "applied") return [text("status.undone")];
  if (!seesNumbers(assessed)) return [];
  const gains = assessed.moves.map((move) => moveShown(assessed, move)).filter(({ from, to }) => from !== to);
  const { cured = [], causes = [] } = assessed;
  return [
    ...gains.map(({ track, from, to }) => text("heal.gain", { track, by: change(to - from), from, to })),
    ...(gains.length === 0 ? [text("heal.nothing")] : []),
    ...cured
      .filter(({ id }) => !causes.includes(id))
      .map((cause) => text("heal.cured", { condition: conditionName(cause) })),
  ];
}

/** A card that heals, as this viewer may see it. */
export function healView(message: MessageDoc, card: Card): NoticeView & { isSecret: boolean } {
  const id = message.id ?? "";
  const patients = assessCard(card).filter(({ shot }) => isSeen(shot.target));
  const [first] = patients;
  const isRolled = first?.state === "applied" && patients.some(seesNumbers) && card.dice.length > 0;
  const buttons = [
    ...(operationsOf(card).length > 0 ? [button(text("card.finish"), { action: "apply", card: id, only: "" })] : []),
    ...(patients.some(({ hit }) => isTouched(hit)) ? [button(text("card.undo"), { action: "undo", card: id })] : []),
  ];
  return {
    title: first?.shot.weapon ?? "",
    isSecret: !first,
    lines: isRolled ? [localize(text("heal.rolled", { formula: first.shot.damage ?? "", total: first.rolled }))] : [],
    groups: patients.map((each) => ({ name: localize(partyName(each.shot.target)), facts: lines(each).map(localize) })),
    buttons: game.user.isGM && buttons,
    watch: ["playersSee", ...card.shots.flatMap(({ target }) => (target?.token ? visibilityOf(target.token) : []))],
  };
}
