import { findToken, type MessageDoc, type TokenDoc } from "../../foundry/documents.ts";
import { hasFlag } from "../../foundry/flags.ts";
import { listen } from "../../foundry/hooks.ts";
import { localize } from "../../foundry/language.ts";
import { notifyError } from "../../foundry/notify.ts";
import { pause } from "../../foundry/pause.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { adapter } from "../../adapters/current.ts";
import { readStat } from "../../adapters/stats.ts";
import { ask } from "../../referee/ask.ts";
import { showsDice } from "../../adapters/reading/flavor.ts";
import { isCard, readAttackFlag, attackState } from "../../referee/read.ts";
import { ifKnown } from "../../rules/values/field.ts";
import { text } from "../../rules/values/text.ts";
import { isWithheld } from "../secrets.ts";

/** How long the game system's button may take to change a sheet. */
const PRESS_MS = 5000;

/** Presses are watched one after the other, so that a double click counts each loss once. */
let watching = Promise.resolve();

function healthOf({ actor }: TokenDoc): number {
  const ruleset = currentRuleset();
  return (actor && ifKnown(() => readStat(ruleset, actor, ruleset.health.resource))) ?? NaN;
}

/** Tells the writer what a press of the game system's button really took. The system keeps no record of it. */
async function reportLoss(message: MessageDoc): Promise<void> {
  const tokens = (readAttackFlag(message)?.targets ?? []).flatMap((uuid) => findToken(uuid) ?? []);
  const before = new Map(tokens.filter(({ actor }) => actor?.isOwner).map((token) => [token, healthOf(token)]));
  let stop = (): void => undefined;
  const changed = new Promise<TokenDoc>((resolve) => {
    stop = listen(["updateActor"], (actor: unknown) => {
      const token = tokens.find((each) => each.actor === actor);
      if (token) resolve(token);
    });
  });
  const token = await Promise.race([changed, pause(PRESS_MS)]).finally(stop);
  const amount = token ? (before.get(token) ?? NaN) - healthOf(token) : 0;
  if (!token || !(amount > 0)) return;
  const press = foundry.utils.randomID();
  ask({ action: "hostDamage", message: message.id ?? "", press, token: token.uuid, amount }).catch(notifyError);
}

/** What was taken out of a withheld card, to put back when its token is revealed. */
const takenOut = new WeakMap<HTMLElement, Map<Element, ChildNode[]>>();

/** Withholds a roll's message while it would give a token away. The emptied parts stay, as other packages look for them. */
export function keepSecret(message: MessageDoc, element: HTMLElement): void {
  if (!hasFlag(message, "stamp") && (isCard(message) || !showsDice(message))) return;
  const taken = takenOut.get(element);
  if (isWithheld(message) === (taken !== undefined)) return;
  element.style.display = taken ? "" : "none";
  if (taken) {
    for (const [part, children] of taken) part.replaceChildren(...children);
    takenOut.delete(element);
    return;
  }
  const parts = [...element.querySelectorAll(".message-sender, .flavor-text, .message-content")];
  takenOut.set(element, new Map(parts.map((part) => [part, [...part.childNodes]])));
  for (const part of parts) part.replaceChildren();
}

/** Follows a token that was hidden or revealed, on the attack cards of the game system in these pages. */
export function refreshSystemCards(pages: Iterable<Document>): void {
  for (const page of pages)
    for (const element of page.querySelectorAll<HTMLElement>(".chat-message[data-message-id]")) {
      const message = game.messages.get(element.dataset.messageId ?? "");
      if (message) keepSecret(message, element);
    }
}

/** Keeps the game system's own attack card from giving away a secret, and from dealing its damage as well. */
export function editSystemCard(message: MessageDoc, element: HTMLElement): void {
  // Foundry hides a blind message from its author only if it holds rolls.
  if (message.blind && message.isContentVisible && !game.user.isGM && adapter().isAttack?.(message))
    element.querySelector(".message-content")?.replaceChildren(localize(text("attack.blind")));

  const { damageButtons, takesDamage } = adapter();
  const state = attackState(message);
  if ((state === "waiting" || state === "handled") && message.isContentVisible && adapter().showsOwnHits?.(message))
    element.querySelector(".message-content")?.replaceChildren(localize(text("host.covered")));
  const onPress = (): void => void (watching = watching.then(() => reportLoss(message)).catch(notifyError));
  for (const button of damageButtons ? element.querySelectorAll(damageButtons) : []) {
    if (state === "waiting" || state === "handled") button.remove();
    else if (takesDamage) button.addEventListener("click", onPress);
  }
}
