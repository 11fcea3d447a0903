import type { Message } from "../../foundry/documents.ts";
import { words } from "../../foundry/language.ts";
import { leftForApplyAll } from "../../referee/apply.ts";
import { assessCard, isWaiting } from "../../referee/assess.ts";
import { type Card, isTouched, victimOf } from "../../referee/card.ts";
import { say } from "../../rules/text.ts";
import { button } from "../conditions.ts";
import { isKnown, partyName } from "../secrets.ts";
import { hitView, stuckView } from "./hit-view.ts";

/** A hit card as this viewer may see it. */
export function cardView(message: Message, card: Card): { watch: string[] } & Record<string, unknown> {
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
  const attacker = attacks === 1 ? partyName(first?.attacker) : say("card.attackers", { count: attacks });
  const victim = targets === 1 ? partyName(first?.target) : say("card.targets", { count: targets });

  const touched = assessed.some(({ hit }) => isTouched(hit));
  const isOpen = assessed.some(
    (each) => ["ready", "unrolled"].includes(each.state) || leftForApplyAll(each, message.whisper).length > 0,
  );
  const commands = [
    (isOpen || card.operation) && {
      ...button(say(card.operation ? "card.finish" : "card.applyAll"), {
        action: "apply",
        card: id,
        ...(card.operation && { hit: card.operation.hit, only: "" }),
      }),
      primary: true,
    },
    touched && button(say("card.undo"), { action: "undo", card: id }),
    !touched &&
      !card.operation &&
      button(say(card.dismissed ? "card.restore" : "card.dismiss"), {
        action: "dismiss",
        card: id,
        value: !card.dismissed,
      }),
  ];
  return {
    title: words(say("card.who", { attacker, victim })),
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
