import { baseActor, type Character, findToken, type Pawn } from "../foundry/documents.ts";
import { hiddenParts } from "../rules/cover.ts";
import { type Card, type CardShot, isTouched } from "./card.ts";
import { unsettledCards, restrike, rollAhead, saveCard } from "./card-store.ts";
import { coverOf } from "./cover.ts";
import { planOn } from "./parties.ts";
import { fitToBody } from "./shots.ts";

/** Works out again the shots that still wait to hurt one of the targets. */
async function revise(
  isTarget: (token: Pawn) => boolean,
  change: (card: Card, shot: CardShot, token: Pawn) => void,
): Promise<void> {
  for (const open of unsettledCards()) {
    const { card } = open;
    const waiting = card.shots.flatMap((shot) => {
      const isOpen =
        !shot.hits.some(isTouched) && shot.hits.some(({ strike, skipped }) => strike.outcome === "hit" && !skipped);
      const token = isOpen ? findToken(shot.target?.token) : undefined;
      return token && isTarget(token) ? [{ shot, token }] : [];
    });
    if (card.dismissed || card.operation || waiting.length === 0) continue;
    for (const { shot, token } of waiting) {
      change(card, shot, token);
      await restrike(card, shot);
    }
    await rollAhead(card);
    await saveCard(open);
  }
}

/** Cover that the GM sets after a roll still counts. */
export function followCover(tokens: readonly Pawn[]): Promise<void> {
  return revise(
    (token) => tokens.includes(token),
    (card, shot, token) => (shot.cover = coverOf(token, planOn(card, shot.target))),
  );
}

/** So does a body plan that the GM picks after the card said that none fits. */
export function followBody(actor: Character): Promise<void> {
  return revise(
    (token) => token.actor !== null && baseActor(token.actor) === baseActor(actor),
    (card, shot, token) => {
      fitToBody(card, shot, token);
      shot.cover = hiddenParts(planOn(card, shot.target), shot.cover);
    },
  );
}
