import { targetedTokens } from "../foundry/battlefield.ts";
import type { MessageDoc } from "../foundry/documents.ts";
import { hasFlag } from "../foundry/flags.ts";
import { notifyError } from "../foundry/notify.ts";
import { isAdapterLoaded, whenAdapterLoaded } from "../adapters/current.ts";
import { readerOf } from "../adapters/plain-rolls.ts";
import { ask } from "./ask.ts";
import { flagAttack } from "./attack/flag-attack.ts";

/** How many messages this tab sent before the adapter had loaded, and has not heard back of. It may load meanwhile. */
let unread = 0;

/** Call in `preCreateChatMessage`. Only the adapter can tell an attack. */
export function flagIfLoaded(message: MessageDoc): void {
  if (isAdapterLoaded()) flagAttack(message);
  else unread++;
}

/** Call in `createChatMessage`. If a message that could not be flagged is an attack, the writer is asked for its card. */
export function resolveOnceLoaded(message: MessageDoc, userId: string): void {
  if (unread === 0 || userId !== game.user.id) return;
  unread--;
  const targets = targetedTokens().map(({ uuid }) => uuid);
  whenAdapterLoaded(() => {
    if (!hasFlag(message, "stamp") && readerOf(message).isAttack(message))
      ask({ action: "resolve", message: message.id ?? "", targets }).catch(notifyError);
  });
}
