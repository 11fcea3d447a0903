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

/** The cards with work left, the oldest first. A broken card is left out, and says so where it is drawn. */
export function unsettledCards(isWanted: (message: MessageDoc) => boolean = (): boolean => true): OpenCard[] {
  const messages = game.messages
    .filter((message) => valueAt(message, `${FLAGS}.card.settled`) !== true && isCard(message) && isWanted(message))
    .sort((a, b) => a.timestamp - b.timestamp);
  return messages.flatMap((message) => {
    try {
      return [openCard(message.id)];
    } catch {
      return [];
    }
  });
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
