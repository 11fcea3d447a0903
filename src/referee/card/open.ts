import { type MessageDoc, valueAt } from "../../foundry/documents.ts";
import { FLAGS } from "../../foundry/flags.ts";
import { Refusal } from "../../rules/text.ts";
import { type Card, type CardShot, type HitOnCard, hitsOf, isCard, operationsOf, readCard } from "./card.ts";

/** A card that the writer is working on. */
export interface OpenCard {
  id: string;
  message: MessageDoc;
  card: Card;
}

export function openCard(id: string): OpenCard {
  const message = game.messages.get(id);
  const card = message && readCard(message);
  if (!card) throw new Refusal("refusal.noCard");
  return { id, message, card: { ...card, operations: operationsOf(card), operation: null } };
}

/** The message's card, if it has work left. A broken card is left out, and says so where it is drawn. */
export function openIfUnsettled(message: MessageDoc): OpenCard | undefined {
  try {
    return isUnsettled(message) ? openCard(message.id ?? "") : undefined;
  } catch {
    return undefined;
  }
}

function isUnsettled(message: MessageDoc): boolean {
  return valueAt(message, `${FLAGS}.card.settled`) !== true && isCard(message);
}

/** The cards with work left, the oldest first. */
export function unsettledCards(isWanted: (message: MessageDoc) => boolean = (): boolean => true): OpenCard[] {
  return game.messages
    .filter((message) => isUnsettled(message) && isWanted(message))
    .sort((a, b) => a.timestamp - b.timestamp)
    .flatMap((message) => openIfUnsettled(message) ?? []);
}

export function findHit(card: Card, id: string): HitOnCard {
  const placed = hitsOf(card).find(({ hit }) => hit.id === id);
  if (!placed) throw new Refusal("refusal.noHit");
  return placed;
}

export function findShot(card: Card, id: string): CardShot {
  const shot = card.shots.find((each) => each.id === id);
  if (!shot) throw new Refusal("refusal.noHit");
  return shot;
}
