import { confirmDialog, notify } from "../foundry/notify.ts";
import { ask } from "../referee/ask.ts";
import { assess, type Card, isAftermath, isWaiting, readyToApply, unsettledCards } from "../referee/read.ts";
import { text } from "../rules/values/text.ts";

const SESSION_MS = 12 * 60 * 60 * 1000;

export function waitingOn(card: Card): number {
  return readyToApply(card).filter((hitRef) => isWaiting(assess(hitRef))).length;
}

/** The timestamp of each waiting hit's card. */
function waitingTimestamps(): number[] {
  return unsettledCards().flatMap(({ card, message }) => Array<number>(waitingOn(card)).fill(message.timestamp));
}

/** Applies every waiting hit. One from an earlier fight may have been settled by hand long ago, so the GM is asked. */
export async function applyWaitingHits(): Promise<void> {
  const waiting = waitingTimestamps();
  const lastFight = game.messages.contents.findLast(isAftermath);
  // This computer's clock may be behind the one that stamped the cards. It alone knows of a week without chat.
  const now = Math.max(Date.now(), game.messages.contents.at(-1)?.timestamp ?? 0);
  const old = waiting.filter((timestamp) => timestamp <= Math.max(lastFight?.timestamp ?? 0, now - SESSION_MS)).length;
  if (
    old > 0 &&
    !(await confirmDialog(text("command.applyWaiting"), text("sweep.old", { old, count: waiting.length })))
  )
    return;
  await ask({ action: "applyWaiting" });
  notify(
    waiting.length === 0
      ? text("sweep.nothing")
      : text("sweep.done", { count: waiting.length - waitingTimestamps().length }),
  );
}
