import type { MessageDoc } from "../foundry/documents.ts";
import { notifyError } from "../foundry/notify.ts";
import { headerOf } from "../referee/read.ts";
import { openBumps, questionOf, sendDefaultBumps } from "./bumps.ts";
import { diceBefore } from "./card/chat-log.ts";
import { BumpDialog } from "./windows/bump.ts";

/** The questions that this client has put to its user, who may have closed the dialog on them. */
const asked = new WeakMap<MessageDoc, Set<string>>();

async function modifier(message: MessageDoc): Promise<void> {
  const earlier = asked.get(message) ?? new Set();
  const questions = openBumps(message).map(questionOf);
  if (questions.every((question) => earlier.has(question))) return;
  asked.set(message, new Set([...earlier, ...questions]));
  sendDefaultBumps(message);
  const [choice] = openBumps(message);
  if (choice && !foundry.applications.instances.has(BumpDialog.idFor(message)))
    await new BumpDialog(message, choice).show();
}

/** Opens the bump dialog if this user chooses the card's locations, once the dice have stopped. */
export function promptForBump(message: MessageDoc): void {
  if (headerOf(message)?.chooser !== game.user.id || !message.isContentVisible) return;
  Promise.resolve(diceBefore(message))
    .then(() => modifier(message))
    .catch(notifyError);
}
