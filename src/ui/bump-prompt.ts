import { type MessageDoc, valueAt } from "../foundry/documents.ts";
import { FLAGS } from "../foundry/flags.ts";
import { notifyError } from "../foundry/notify.ts";
import { isCard } from "../referee/read.ts";
import { diceBefore, loadDrawer } from "./card/chat-log.ts";

type Dialog = typeof import("./windows/bump.ts");

// Kept, because even a repeated import() waits its turn behind whatever else the page has to do.
let dialog: Promise<Dialog> | undefined;
const loadDialog = (): Promise<Dialog> => (dialog ??= import("./windows/bump.ts"));

/** While the attack is on its way to the GM, so that the dialog does not have to wait for its own code. */
export function prepareForBump(): void {
  Promise.all([loadDialog().then(({ BumpDialog }) => BumpDialog.prepare()), loadDrawer()]).catch(notifyError);
}

export function promptForBump(message: MessageDoc): void {
  if (!isCard(message) || valueAt(message, `${FLAGS}.card.chooser`) !== game.user.id || !message.isContentVisible)
    return;
  Promise.all([loadDialog(), diceBefore(message)])
    .then(([{ BumpDialog }]) => BumpDialog.offer(message))
    .catch(notifyError);
}
