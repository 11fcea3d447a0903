import type { MessageDoc } from "../../foundry/documents.ts";
import { hasFlag } from "../../foundry/flags.ts";
import { watchesBars } from "../../adapters/bar-drops.ts";
import { showsDice } from "../../adapters/reading/flavor.ts";

// The latest rolls and cards, which may explain the drop of a bar. Every GM's tab notes them, as any may become the
// writer. A message's timestamp would not do: it is on its author's clock, and a roll may be added to it later.

/** How long after a roll a drop counts as its damage. */
const ROLL_MS = 60_000;
/** How long after a card's last change a drop may be its damage, taken by hand. */
const CARD_MS = 300_000;

/** Each with the server time until which it counts, in the order in which they came. */
const recent = new Map<MessageDoc, number>();

/** The rolls and cards that still count, the newest first. */
export function recentMessages(): MessageDoc[] {
  for (const [message, until] of recent)
    if (until < game.time.serverTime || !game.messages.has(message.id ?? "")) recent.delete(message);
  return [...recent.keys()].reverse();
}

export function noteRecent(message: MessageDoc, at = game.time.serverTime): void {
  if (!game.user.isGM || Math.abs(game.time.serverTime - at) > CARD_MS || !watchesBars()) return;
  recentMessages();
  if (hasFlag(message, "card")) recent.set(message, at + CARD_MS);
  else if (showsDice(message)) recent.set(message, at + ROLL_MS);
}

/** The messages that came while this tab was the writer, under the present settings. Of any other it can say less. */
export const witnessed = { messages: new WeakSet<MessageDoc>() };
