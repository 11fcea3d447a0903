import type { MessageDoc } from "../../../foundry/documents.ts";
import { ifKnown } from "../../../rules/values/field.ts";
import { Refusal } from "../../../rules/values/text.ts";
import { type AnyCard, type Card, type CardShot, headerOf, type HitOnCard, hitsOf, readAnyCard } from "./card.ts";

/** A card that the writer is working on. */
export interface OpenCard<C extends AnyCard = Card> {
  id: string;
  message: MessageDoc;
  card: C;
}

export function openAnyCard(id: string): OpenCard<AnyCard> {
  const message = game.messages.get(id);
  const card = message && readAnyCard(message);
  if (!card) throw new Refusal("refusal.noCard");
  return { id, message, card };
}

export function hasHits(open: OpenCard<AnyCard>): open is OpenCard {
  return open.card.kind !== "healing";
}

export function openCard(id: string): OpenCard {
  const open = openAnyCard(id);
  if (!hasHits(open)) throw new Refusal("refusal.noHit");
  return open;
}

/** The message's card of hits, if it has work left. A broken card is left out, and says so where it is drawn. */
export function openIfUnsettled(message: MessageDoc): OpenCard | undefined {
  return headerOf(message)?.settled === false ? ifKnown(() => openCard(message.id ?? "")) : undefined;
}

/** The cards of hits with work left, the oldest first. */
export function unsettledCards(): OpenCard[] {
  const cards = game.messages.contents.flatMap((message) => openIfUnsettled(message) ?? []);
  return cards.sort((a, b) => a.message.timestamp - b.message.timestamp);
}

export function findHit(card: Card, id: string): HitOnCard {
  const hitRef = hitsOf(card).find(({ hit }) => hit.id === id);
  if (!hitRef) throw new Refusal("refusal.noHit");
  return hitRef;
}

export function findShot(card: Card, id: string): CardShot {
  const shot = card.shots.find((each) => each.id === id);
  if (!shot) throw new Refusal("refusal.noHit");
  return shot;
}
