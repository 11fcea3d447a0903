import type { MessageDoc } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import { assessCard, type Card, isTouched, isWaiting, leftForApplyAll, victimOf } from "../../referee/read.ts";
import { text } from "../../rules/text.ts";
import { button } from "../controls/control.ts";
import { isKnown, partyName } from "../secrets.ts";
import { hitView, stuckView } from "./hit-view.ts";

/** A hit card as this viewer may see it. */
export function cardView(message: MessageDoc, card: Card): { watch: string[] } & Record<string, unknown> {
  const id = message.id ?? "";
  const assessed = assessCard(card);
  const hits = card.shots.flatMap((shot) =>
    shot.hits.length === 0
      ? [stuckView({ id, card, shot })]
      : assessed.filter((each) => each.shot === shot).map((each) => hitView({ id, whisper: message.whisper }, each)),
  );
  const [first] = card.shots;
  const attacks = new Set(card.shots.map(({ attack }) => attack)).size;
  const targets = new Set(card.shots.map(({ target }) => target?.token)).size;
  const attacker = attacks === 1 ? partyName(first?.attacker) : text("card.attackers", { count: attacks });
  const victim = targets === 1 ? partyName(first?.target) : text("card.targets", { count: targets });

  const touched = assessed.some(({ hit }) => isTouched(hit));
  const isOpen = assessed.some(
    (each) => ["ready", "unrolled"].includes(each.state) || leftForApplyAll(each, message.whisper).length > 0,
  );
  const commands = [
    (isOpen || card.operation) && {
      ...button(text(card.operation ? "card.finish" : "card.applyAll"), {
        action: "apply",
        card: id,
        ...(card.operation && { hit: card.operation.hit, only: "" }),
      }),
      primary: true,
    },
    touched && button(text("card.undo"), { action: "undo", card: id }),
    !touched &&
      !card.operation &&
      button(text(card.dismissed ? "card.restore" : "card.dismiss"), {
        action: "dismiss",
        card: id,
        value: !card.dismissed,
      }),
  ];
  return {
    title: localize(text("card.who", { attacker, victim })),
    weapon: [...new Set(card.shots.map((shot) => (isKnown(shot.attacker) ? shot.weapon : "")))]
      .filter(Boolean)
      .join(", "),
    dismissed: card.dismissed,
    unfinished: card.operation !== null,
    isVolley: hits.length > 1,
    hits,
    commands: game.user.isGM && commands.filter(Boolean),
    watch: assessed
      .filter(isWaiting)
      .flatMap((each) => [each.actor?.uuid, each.actor?.id, victimOf(each)?.token].flatMap((subject) => subject ?? [])),
  };
}
