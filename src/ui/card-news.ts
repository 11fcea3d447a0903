import { hasDiceSoNice, type Throw, throwDice } from "../foundry/dice.ts";
import { findActor, findToken, type MessageDoc } from "../foundry/documents.ts";
import { FLAGS } from "../foundry/flags.ts";
import { floatText, placedToken } from "../foundry/float-text.ts";
import { localize } from "../foundry/language.ts";
import { notifyError } from "../foundry/notify.ts";
import { listAt } from "../hosts/reading/sheet.ts";
import {
  assess,
  type Card,
  hitsOf,
  HURT_SAVE,
  isCard,
  type Operation,
  operationsOf,
  readCard,
  victimOf,
} from "../referee/read.ts";
import { Refusal } from "../rules/text.ts";
import { diceBefore } from "./card/chat-log.ts";
import { headlineOf, type Severity } from "./headline.ts";
import { isSeen, observes } from "./secrets.ts";

// What a change to a card shows outside the chat: 3D dice, and words over the victim. Each client works them out from
// the card for its own user, so they cost no write.

/** What this client has already shown of a card. */
interface Shown {
  dice: number;
  operations: Operation[];
  /** By victim, what floated last. */
  words: Record<string, string | undefined>;
}
const shown = new WeakMap<MessageDoc, Shown>();

const COLOURS: Record<Severity, string> = {
  none: "#cfe3f5",
  light: "#ffe98a",
  serious: "#ffb04d",
  grave: "#ff7a66",
  fatal: "#ff4d6a",
};

const countOf = (message: MessageDoc, list: string): number => listAt(message, `${FLAGS}.card.${list}`).length;

/** The dice of a card that was there when the page loaded are no news. */
export function noteOldCard(message: MessageDoc): void {
  if (isCard(message)) shown.set(message, { dice: countOf(message, "dice"), operations: [], words: {} });
}

/** Of these dice, the damage of an attacker and the saves of a victim whom this viewer observes. */
function ownThrows(card: Card, dice: Card["dice"]): Throw[] {
  const roller = game.users.get(card.roller ?? "") ?? game.user;
  const throwers = new Map<string, Throw["user"]>();
  for (const placed of hitsOf(card).filter((each) => isSeen(victimOf(each)))) {
    const { shot, hit } = placed;
    if (observes(findActor(shot.attacker.actor)))
      for (const owner of [hit.id, `${shot.attack}-${shot.index}`])
        for (const name of ["damage", "spray"]) throwers.set(`${owner}/${name}`, roller);
    if (observes(findActor(hit.actor ?? victimOf(placed)?.actor)))
      for (const key of [HURT_SAVE, ...hit.outcomes.map(({ consequence }) => consequence.key)])
        throwers.set(`${hit.id}/${key}-save`, game.user);
  }
  return dice.flatMap(({ key, results }) => {
    const user = throwers.get(key);
    return user && results ? { user, results } : [];
  });
}

/** Floats the headline of one victim's hits. A later button of the same hits floats only what is new. */
function floatHeadline(card: Card, { actor, hits: ids = [] }: Operation, { words }: Shown): void {
  const hits = hitsOf(card).filter(({ hit }) => ids.includes(hit.id));
  const token = placedToken(findToken(hits[0] && victimOf(hits[0])?.token));
  const headline = token && headlineOf(hits.map((placed) => assess(placed)));
  if (!headline) return;
  const line = localize(headline.words);
  const said = [line, ...ids].join();

  if (words[actor] !== said) floatText(token, line, COLOURS[headline.severity]);
  words[actor] = said;
}

/** A broken card says so where it is drawn. */
function readIfWhole(message: MessageDoc): Card | undefined {
  try {
    return readCard(message);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** For a message that was created or changed. It must run before the card is drawn, which waits for these dice. */
export function showCardNews(message: MessageDoc): void {
  if (!isCard(message)) return;
  const before: Shown = shown.get(message) ?? { dice: 0, operations: [], words: {} };
  const now: Shown = { ...before, dice: countOf(message, "dice"), operations: [] };
  shown.set(message, now);
  const hasDice = now.dice > before.dice && hasDiceSoNice();
  const hasNews = hasDice || before.operations.length > 0 || countOf(message, "operations") > 0;
  const card = hasNews && message.isContentVisible && readIfWhole(message);
  if (!card) return;
  if (hasDice) throwDice(message, ownThrows(card, card.dice.slice(before.dice)), diceBefore(message));

  // An operation leaves the card when its victim has been written.
  now.operations = operationsOf(card);
  const done = before.operations.filter(({ id }) => !now.operations.some((each) => each.id === id));
  const float = (): void => {
    for (const operation of done) {
      if (operation.undo) now.words[operation.actor] = undefined;
      else floatHeadline(card, operation, now);
    }
  };
  if (done.length > 0) Promise.resolve(diceBefore(message)).then(float).catch(notifyError);
}
