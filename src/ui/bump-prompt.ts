import { type MessageDoc, valueAt } from "../foundry/documents.ts";
import { FLAGS } from "../foundry/flags.ts";
import { notifyError } from "../foundry/notify.ts";
import { isCard } from "../referee/read.ts";
import { diceBefore } from "./card/chat-log.ts";
import { BumpDialog } from "./windows/bump.ts";

/** Opens the bump dialog if this user chooses the card's locations, once the dice have stopped. */
export function promptForBump(message: MessageDoc): void {
  if (!isCard(message) || valueAt(message, `${FLAGS}.card.chooser`) !== game.user.id || !message.isContentVisible)
    return;
  Promise.resolve(diceBefore(message))
    .then(() => BumpDialog.offer(message))
    .catch(notifyError);
}
