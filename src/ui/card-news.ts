import { hasDiceSoNice, type Throw, throwDice } from "../foundry/dice-so-nice.ts";
import { findActor, findToken, type MessageDoc } from "../foundry/documents.ts";
import { floatText, visibleToken } from "../foundry/float-text.ts";
import { localize } from "../foundry/language.ts";
import { notifyError } from "../foundry/notify.ts";
import {
  type AnyCard,
  assess,
  type Card,
  headerOf,
  hitsOf,
  HURT_SAVE,
  type Operation,
  readAnyCard,
  victimOf,
} from "../referee/read.ts";
import { ifKnown } from "../rules/values/field.ts";
import { PER_TARGET_DICE } from "../rules/attack/shot.ts";
import { diceBefore } from "./card/chat-log.ts";
import { type Headline, headlineOf, headlineOfHealing, type Severity } from "./headline.ts";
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

/** The dice of a card that was there when the page loaded are no news. */
export function noteOldCard(message: MessageDoc): void {
  const header = headerOf(message);
  if (header) shown.set(message, { dice: header.dice.length, operations: [], words: {} });
}

/** Of these dice, the damage of an attacker and the saves of a victim whom this viewer observes. */
function ownThrows(card: Card, dice: Card["dice"]): Throw[] {
  const roller = game.users.get(card.roller ?? "") ?? game.user;
  const throwers = new Map<string, Omit<Throw, "results">>();
  // Dice that are added for each target would count the hidden ones.
  const names = card.shots.every(({ target }) => isSeen(target)) ? ["damage", PER_TARGET_DICE] : ["damage"];
  for (const hitRef of hitsOf(card).filter((each) => isSeen(victimOf(each)))) {
    const { shot, hit } = hitRef;
    // A miss shares its dice with the hits of its roll, which may all be hidden.
    if (hit.location.outcome !== "hit" && hit.part === undefined) continue;
    const [attacker, victim] = [shot.attacker.actor, hit.actor ?? victimOf(hitRef)?.actor].map(findActor);
    if (observes(attacker))
      for (const owner of [hit.id, `${shot.attack}-${shot.index}`])
        for (const name of names) throwers.set(`${owner}/${name}`, { user: roller, actor: attacker });
    if (observes(victim))
      for (const key of [HURT_SAVE, ...hit.outcomes.map(({ consequence }) => consequence.key)])
        throwers.set(`${hit.id}/${key}-save`, { user: game.user, actor: victim });
  }
  return dice.flatMap(({ key, results }) => {
    const thrower = throwers.get(key);
    return thrower && results ? { ...thrower, results } : [];
  });
}

/** The token that an operation was for, and what may be said of it. */
function newsOf(
  card: AnyCard,
  { hits: ids }: Operation,
): { token?: string | undefined; headline?: Headline | undefined } {
  if (card.kind === "healing") {
    const patient = card.patients.find(({ id }) => ids.includes(id));
    return { token: patient?.snapshot.token, headline: patient && headlineOfHealing(patient) };
  }
  const hits = hitsOf(card).filter(({ hit }) => ids.includes(hit.id));
  return { token: hits[0] && victimOf(hits[0])?.token, headline: headlineOf(hits.map((hitRef) => assess(hitRef))) };
}

/** Floats the headline of one victim's hits. A later button of the same hits floats only what is new. */
function floatHeadline(card: AnyCard, operation: Operation, { words }: Shown): void {
  const { actor, hits: ids } = operation;
  const { token: uuid, headline } = newsOf(card, operation);
  const token = visibleToken(findToken(uuid));
  if (!token || !headline) return;
  const line = localize(headline.words);
  const said = [line, ...ids].join();

  if (words[actor] !== said) floatText(token, line, COLOURS[headline.severity]);
  words[actor] = said;
}

/** For a message that was created or changed. It must run before the card is drawn, which waits for these dice. */
export function showCardNews(message: MessageDoc): void {
  const header = headerOf(message);
  if (!header) return;
  const before: Shown = shown.get(message) ?? { dice: 0, operations: [], words: {} };
  const now: Shown = { ...before, dice: header.dice.length, operations: [] };
  shown.set(message, now);
  const hasDice = now.dice > before.dice && hasDiceSoNice();
  const hasNews = hasDice || before.operations.length > 0 || header.operations.length > 0;
  const card = hasNews && message.isContentVisible && ifKnown(() => readAnyCard(message));
  if (!card) return;
  if (hasDice && card.kind !== "healing")
    throwDice(message, ownThrows(card, card.dice.slice(before.dice)), diceBefore(message));

  // An operation leaves the card when its victim has been written.
  now.operations = card.operations;
  const done = before.operations.filter(({ id }) => !now.operations.some((each) => each.id === id));
  const float = (): void => {
    for (const operation of done) {
      if (operation.verb === "undo") now.words[operation.actor] = undefined;
      else floatHeadline(card, operation, now);
    }
  };
  if (done.length > 0) Promise.resolve(diceBefore(message)).then(float).catch(notifyError);
}
