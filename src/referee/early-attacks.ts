import { targetedTokens } from "../foundry/battlefield.ts";
import type { MessageDoc } from "../foundry/documents.ts";
import { notifyError } from "../foundry/notify.ts";
import { whenAdapterLoaded } from "../adapters/current.ts";
import { readerOf } from "../adapters/plain-rolls.ts";
import { ask } from "./ask.ts";

/** A message that this user posted before the adapter had loaded could not be flagged. If it is an attack, the writer is asked for its card. */
export function resolveOnceLoaded(message: MessageDoc): void {
  const targets = targetedTokens().map(({ uuid }) => uuid);
  whenAdapterLoaded(() => {
    if (readerOf(message).isAttack(message))
      ask({ action: "resolve", message: message.id ?? "", targets }).catch(notifyError);
  });
}
