import { diceAnimation, lastThrowAnimation } from "../../foundry/dice-so-nice.ts";
import type { MessageDoc } from "../../foundry/documents.ts";
import { hasFlag } from "../../foundry/flags.ts";
import { notifyError } from "../../foundry/notify.ts";
import { headerOf, isCard, isNotice } from "../../referee/read.ts";
import { draw, redraw } from "./draw.ts";
import { editSystemCard, keepSecret, refreshSystemCards } from "./system-card.ts";

/** The types leave the chat log's members out. */
type ChatLog = typeof ui.chat & { isAtBottom: boolean; scrollBottom: () => Promise<void> };

const stale = new Set<string>();

const SIGHT = "sight";

/** Keeps the chat at its end while cards change their height. Somebody who has scrolled up is reading. */
export function keepingEnd(change: () => void): void {
  const log = ui.chat as ChatLog;
  const isFollowing = log.isAtBottom;
  change();
  if (isFollowing) void log.scrollBottom();
}

/** The dice that must stop before a card may be shown: its attack's and its own. A notice may tell of their result. */
export function diceBefore(message: MessageDoc): Promise<void> | undefined {
  if (isNotice(message)) return lastThrowAnimation();
  const attack = diceAnimation(game.messages.get(headerOf(message)?.source ?? ""));
  const own = diceAnimation(message);
  return attack && own ? attack.then(() => own) : (attack ?? own);
}

/** Keeps the card as it was, or blank, while Dice So Nice rolls, so that it does not give the result away. */
async function drawAfter(
  dice: Promise<void>,
  message: MessageDoc,
  element: HTMLElement,
  content: Element,
): Promise<void> {
  const old = document.querySelector(`.hitloc-card[data-card="${message.id ?? ""}"]`)?.cloneNode(true);
  if (old instanceof HTMLElement) Object.assign(old, { inert: true }).dataset.watch = "";
  content.replaceChildren(...(old ? [old] : []));
  // The card may turn out to be a secret, which even an empty message would give away.
  if (!old?.hasChildNodes()) element.style.display = "none";
  await dice;
  if (element.isConnected) keepingEnd(() => draw(message, content));
  else draw(message, content);
}

export function onRenderMessage(message: MessageDoc, element: HTMLElement): void {
  if (hasFlag(message, "stamp")) editSystemCard(message, element);
  keepSecret(message, element);
  if (!(isCard(message) || isNotice(message)) || !message.isContentVisible) return;
  const content = element.querySelector(".message-content");
  if (!content) return;
  const dice = diceBefore(message);
  if (dice) drawAfter(dice, message, element, content).catch(notifyError);
  else draw(message, content);
}

function redrawStale(): void {
  // In v14 the chat log may be in another browser window.
  const windows = [...foundry.applications.instances.values()].filter(({ rendered }) => rendered);
  const pages = new Set([document, ...windows.map(({ element }) => element.ownerDocument)]);
  const roots = [...pages].flatMap((page) => [...page.querySelectorAll<HTMLElement>(".hitloc-card")]);
  const isStale = ({ dataset: { watch = "" } }: HTMLElement): boolean =>
    watch.split(" ").some((subject) => stale.has(subject));
  const due = roots.filter(isStale);
  const isSightChanged = stale.has(SIGHT) && !game.user.isGM;
  stale.clear();
  if (due.length === 0 && !isSightChanged) return;
  keepingEnd(() => {
    if (isSightChanged) refreshSystemCards(pages);
    for (const root of due) {
      const message = game.messages.get(root.dataset.card ?? "");
      // Redrawing would throw away what is being typed, or swallow a click.
      if (message && !root.querySelector("input:is([type=number], [type=text]):focus, button:active"))
        redraw(message, root);
    }
  });
}

/** After a token was hidden or revealed, or a change to who may see somebody. */
export function refreshSecrets(subject: string): void {
  refreshCards(SIGHT, subject);
}

/** Redraws, on this client only, the cards that show any of these: an actor's uuid, a message's id, or a topic. */
export function refreshCards(...subjects: (string | null | undefined)[]): void {
  if (stale.size === 0) queueMicrotask(redrawStale);
  for (const subject of subjects) if (subject) stale.add(subject);
}
