import type { MessageDoc } from "../../foundry/documents.ts";
import { pause } from "../../foundry/pause.ts";

/** Foundry may draw a message twice if it is updated while its pop-up is still being drawn. */
const DRAWING_MS = 300;

const arrivals = new WeakMap<object, { id: string; at: number }>();

export function noteNewMessage(message: MessageDoc): void {
  arrivals.set(message, { id: message.id ?? "", at: Date.now() });
}

/** Waits until a new message has been drawn, and tells whether it is still there. Any other document is ready at once. */
export async function readyForUpdate(document: object): Promise<boolean> {
  const arrival = arrivals.get(document);
  const left = arrival ? arrival.at + DRAWING_MS - Date.now() : 0;
  if (!arrival || left <= 0) return true;
  await pause(Math.min(left, DRAWING_MS));
  return game.messages.has(arrival.id);
}
