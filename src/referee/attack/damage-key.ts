import { idFor } from "../../foundry/chat.ts";
import { isTakenBack, readCard } from "../card/stored/card.ts";

/** A key always gives the same card, so a report that is repeated finds it there. */
export function cardIdOf(key: string): string {
  return idFor("dealt", key);
}

export function isWithdrawn(key: string): boolean {
  const message = game.messages.get(cardIdOf(key));
  const card = message && readCard(message);
  return card !== undefined && isTakenBack(card);
}
