import { type Audience, gmIds, post } from "../foundry/chat.ts";
import { type Message, patch, type Player, valueAt } from "../foundry/documents.ts";
import { flagPatch, FLAGS, newFlags } from "../foundry/flags.ts";
import { html } from "../foundry/language.ts";
import { partName } from "../rules/body-plan.ts";
import { MissingNumber } from "../rules/field.ts";
import { rulesetById } from "../rules/rulesets.ts";
import { Refusal, say } from "../rules/text.ts";
import { assessCard, isSettled, needingDice, partOf } from "./assess.ts";
import { type Card, type CardShot, hitsOf, isCard, isTouched, type Placed, readCard, victimOf } from "./card.ts";
import { speaker } from "./notice.ts";
import { situationOf } from "./parties.ts";
import { rolling, storedDice } from "./replay.ts";
import { stillWriter } from "./writer.ts";

/** A card that the writer is working on. */
export interface OpenCard {
  id: string;
  message: Message;
  card: Card;
}

export function openCard(id: string): OpenCard {
  const message = game.messages.get(id);
  const card = message && readCard(message);
  if (!card) throw new Refusal("refusal.noCard");
  return { id, message, card };
}

/** The oldest first. A broken card is left out, and says so where it is drawn. */
export function unsettledCards(): OpenCard[] {
  const messages = game.messages
    .filter((message) => valueAt(message, `${FLAGS}.card.settled`) !== true && isCard(message))
    .sort((a, b) => a.timestamp - b.timestamp);
  return messages.flatMap((message) => {
    try {
      return [openCard(message.id)];
    } catch {
      return [];
    }
  });
}

export function findHit(card: Card, id: string): Placed {
  const placed = hitsOf(card).find(({ hit }) => hit.id === id);
  if (!placed) throw new Refusal("refusal.noHit");
  return placed;
}

/** What the chat log shows when the module is off: no numbers, and no hidden name. */
function summary(card: Card): string {
  const lines = hitsOf(card).map((placed) => {
    const victim = victimOf(placed);
    const part = partOf(placed);
    const line = say(isTouched(placed.hit) ? "summary.applied" : "summary.line", {
      victim: victim?.open ? victim.name : say("someone"),
      result: part ? partName(part) : say(`outcome.${placed.hit.strike.outcome}`),
    });
    return `<p>${html(line)}</p>`;
  });
  return lines.join("") || `<p>${html(say("outcome.unknown"))}</p>`;
}

/** Works out a shot's strikes again. A hit that is still there keeps its bump and corrections. */
export async function restrike(card: Card, shot: CardShot, rolls?: Roll[]): Promise<void> {
  const earlier = shot.hits;
  Object.assign(shot, { hits: [], missing: undefined, refusal: undefined });
  try {
    const rule = rulesetById(card.ruleset).strike;
    const strikes = await rolling(card, () => rule(situationOf(card, shot), storedDice(card, shot, shot.id)), rolls);
    shot.hits = strikes.map((strike) => {
      const id = `${shot.id}/${strike.key}`;
      return { ignored: [], outcomes: [], ...earlier.find((hit) => hit.id === id), id, strike };
    });
  } catch (error) {
    if (error instanceof MissingNumber) shot.missing = error.id;
    else if (error instanceof Refusal) shot.refusal = error.text;
    else throw error;
  }
}

/** Rolls whatever the waiting hits need to be shown, such as their damage. */
export async function rollAhead(card: Card): Promise<void> {
  await rolling(card, () => assessCard(card).map(needingDice));
}

function flagsOf(card: Card): { card: Card } {
  return { card: { ...card, settled: isSettled(card) } };
}

export async function saveCard({ message, card }: OpenCard): Promise<void> {
  stillWriter();
  await patch(message, { content: summary(card), ...flagPatch(message, flagsOf(card)) });
}

/** A card is as private as its attack, except that the GMs must see it to apply it. */
export async function postCard(
  id: string,
  card: Card,
  { whisper, blind }: Audience,
  roller: Player,
  rolls: Roll[],
): Promise<void> {
  const readers = blind ? gmIds() : [...whisper, roller.id ?? "", ...(roller.isGM ? [] : gmIds())];
  const isPublic = whisper.length === 0 && !blind;
  stillWriter();
  await post({
    _id: id,
    speaker: speaker(),
    content: summary(card),
    flags: newFlags(flagsOf(card)),
    // Foundry tells everybody of a whispered roll, so a private card carries none.
    ...(isPublic ? { rolls } : { whisper: [...new Set(readers)] }),
  });
}
