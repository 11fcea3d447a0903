import type { MessageDoc } from "../foundry/documents.ts";
import { localize } from "../foundry/language.ts";
import { notifyError } from "../foundry/notify.ts";
import { headerOf, isCard, openIfUnsettled } from "../referee/read.ts";
import { text } from "../rules/values/text.ts";
import { applyWaitingHits, waitingOn } from "./apply-waiting.ts";
import { diceBefore } from "./card/chat-log.ts";

// Shows the GM how many hits are waiting. The log is searched once, and from then on only a card that changes is read.

/** The waiting hits of each card that may have any. */
const counts = new Map<string, number>();
const stale = new Set<string>();

/** The sidebar's combat tracker, and any that is popped out. */
const trackers = new Set<HTMLElement>();

const total = (): number => [...counts.values()].reduce((sum, count) => sum + count, 0);

function drawButton(tracker: HTMLElement): void {
  const count = total();
  const old = tracker.querySelector<HTMLButtonElement>(".hitloc-waiting-hits");
  if (count === 0) return old?.remove();
  const button = old ?? document.createElement("button");
  Object.assign(button, {
    type: "button",
    className: "hitloc-waiting-hits",
    textContent: localize(text("sweep.button", { count })),
    onclick: () => void applyWaitingHits().catch(notifyError),
  });
  if (!old) (tracker.querySelector(".combat-tracker-header") ?? tracker).append(button);
}

function recount(): void {
  const before = total();
  for (const id of stale) {
    const message = game.messages.get(id);
    const open = message && !headerOf(message)?.dismissed && openIfUnsettled(message);
    if (open) counts.set(id, waitingOn(open.card));
    else counts.delete(id);
  }
  stale.clear();
  const count = total();
  if (count === before) return;
  // The style sheet draws the badge on the token control from these, so it survives Foundry's redraws.
  document.body.toggleAttribute("data-hitloc-waiting", count > 0);
  document.body.style.setProperty("--hitloc-waiting", `"${count}"`);
  for (const tracker of trackers) {
    if (tracker.isConnected) drawButton(tracker);
    else trackers.delete(tracker);
  }
}

function markStale(id: string): void {
  if (stale.size === 0) queueMicrotask(recount);
  stale.add(id);
}

/** For a message that was there at the start, or was created, changed or deleted. */
export function countWaitingOn(message: MessageDoc): void {
  const { id } = message;
  if (!game.user.isGM || !id || !isCard(message)) return;
  const dice = diceBefore(message);
  if (dice) void dice.then(() => markStale(id));
  else markStale(id);
}

/** A hit on a deleted token no longer waits, unless the token comes back. */
export function recountWaiting(): void {
  for (const id of counts.keys()) markStale(id);
}

export function addTrackerButton(_tracker: unknown, element: HTMLElement): void {
  if (!game.user.isGM) return;
  trackers.add(element);
  drawButton(element);
}
