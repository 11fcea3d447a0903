import type { MessageDoc } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import {
  assessCard,
  type Card,
  isTouched,
  isWaiting,
  leftForApplyAll,
  operationsOf,
  victimOf,
} from "../../referee/read.ts";
import { groupBy } from "../../rules/group-by.ts";
import { text } from "../../rules/text.ts";
import { button, type Button } from "../controls/control.ts";
import { isKnown, partyName } from "../secrets.ts";
import { type HitSummary, hitView, type HitView, unresolvedShotView } from "./hit-view.ts";

interface CardView {
  title: string;
  weapon: string;
  dismissed: boolean | undefined;
  /** An Apply or Undo was interrupted. */
  unfinished: boolean;
  isVolley: boolean;
  hits: (HitView | HitSummary)[];
  commands: Button[];
  /** The subjects of `refreshCards` for which the card is drawn again. */
  watch: string[];
}

/** A hit card as this viewer may see it. */
export function cardView(message: MessageDoc, card: Card): CardView {
  const id = message.id ?? "";
  const assessed = assessCard(card);
  const byShot = groupBy(assessed, ({ shot }) => shot);
  const hits = card.shots.flatMap(
    (shot) =>
      byShot.get(shot)?.map((each) => hitView({ id, whisper: message.whisper }, each)) ?? [
        unresolvedShotView({ id, card, shot }),
      ],
  );
  const [first] = card.shots;
  const attacks = new Set(card.shots.map(({ attack }) => attack)).size;
  const targets = new Set(card.shots.map(({ target }) => target?.token)).size;
  const attacker = attacks === 1 ? partyName(first?.attacker) : text("card.attackers", { count: attacks });
  const victim = targets === 1 ? partyName(first?.target) : text("card.targets", { count: targets });

  const unfinished = operationsOf(card).length > 0;
  const touched = assessed.some(({ hit }) => isTouched(hit));
  const isOpen = assessed.some(
    (each) => ["ready", "unrolled"].includes(each.state) || leftForApplyAll(each, message.whisper).length > 0,
  );
  const commands: (Button | false)[] = [
    (isOpen || unfinished) && {
      // No button has the empty key, so that asks only for what is unfinished.
      ...button(text(unfinished ? "card.finish" : "card.applyAll"), {
        action: "apply",
        card: id,
        ...(unfinished && { only: "" }),
      }),
      primary: true,
    },
    touched && button(text("card.undo"), { action: "undo", card: id }),
    !touched &&
      !unfinished &&
      button(text(card.dismissed ? "card.restore" : "card.dismiss"), {
        action: "dismiss",
        card: id,
        value: !card.dismissed,
      }),
  ];
  return {
    title: localize(text("card.who", { attacker, victim })),
    weapon: [
      ...new Set(card.shots.map((shot) => (isKnown(shot.attacker) ? localize(shot.weaponLabel ?? shot.weapon) : ""))),
    ]
      .filter(Boolean)
      .join(", "),
    dismissed: card.dismissed,
    unfinished,
    isVolley: hits.length > 1,
    hits,
    commands: game.user.isGM ? commands.flatMap((command) => command || []) : [],
    watch: assessed
      .filter((each) => isWaiting(each) || (!unfinished && each.open.length > 0))
      .flatMap((each) => [each.actor?.uuid, each.actor?.id, victimOf(each)?.token].flatMap((subject) => subject ?? [])),
  };
}
