import { type Audience, gmIds, ownerIds, paragraphs } from "../../foundry/chat.ts";
import type { ActorDoc, MessageDoc, UserDoc } from "../../foundry/documents.ts";
import { flagPatch, newFlags } from "../../foundry/flags.ts";
import { localize } from "../../foundry/language.ts";
import { text } from "../../rules/values/text.ts";
import { isSettled } from "../card/results/assess.ts";
import type { AnyCard } from "../card/stored/card.ts";
import { type Notice, noticeTitle } from "../card/stored/notice.ts";
import type { OpenCard } from "../card/stored/open.ts";
import { type AttackFlag, storedState } from "../card/stored/attack-flag.ts";
import { summary } from "../card/results/summary.ts";
import { post, update, updateFlags } from "./writes.ts";

/** Records on an attack's chat message how far the module has dealt with it. */
export async function setAttackState(message: MessageDoc | undefined, state: AttackFlag["state"]): Promise<void> {
  if (!message || storedState(message) === state) return;
  await updateFlags(message, { "stamp.state": state });
}

function speaker(): object {
  return { alias: localize(text("title")) };
}

/** Whispers a notice to the GMs and `others`, unless one with this id was posted before. */
export async function postNotice(
  id: string,
  notice: Notice,
  others: ActorDoc | string[] | "everybody" = [],
): Promise<void> {
  if (game.messages.has(id)) return;
  const lines = notice.kind === "report" ? notice.lines : [noticeTitle(notice)];
  const readers = typeof others === "string" || Array.isArray(others) ? others : ownerIds(others);
  const whisper = readers === "everybody" ? [] : [...new Set([...gmIds(), ...readers])];
  await post({ _id: id, speaker: speaker(), whisper, content: paragraphs(lines), flags: newFlags({ notice }) });
}

function flagsOf(card: AnyCard): { card: AnyCard } {
  return { card: { ...card, settled: isSettled(card) } };
}

export async function saveCard({ message, card }: OpenCard<AnyCard>): Promise<void> {
  // If the message has been deleted there is nothing to save, and the card's operations still go on.
  if (!game.messages.has(message.id ?? "")) return;
  await update(message, { content: summary(card), ...flagPatch(message, flagsOf(card)) });
}

/** A card's `whisper` list: that of its attack, plus the GMs, who must apply it. An empty list means everybody. */
export function readersOf({ whisper, blind }: Audience, roller: UserDoc): string[] {
  if (blind) return gmIds();
  return whisper.length === 0 ? [] : [...new Set([...whisper, roller.id ?? "", ...(roller.isGM ? [] : gmIds())])];
}

export async function postCard(
  id: string,
  card: AnyCard,
  audience: Audience,
  roller: UserDoc,
  rolls: Roll[],
): Promise<void> {
  const whisper = readersOf(audience, roller);
  await post({
    _id: id,
    speaker: speaker(),
    content: summary(card),
    flags: newFlags(flagsOf(card)),
    // Foundry tells everybody of a whispered roll, so a private card carries none.
    ...(whisper.length === 0 ? { rolls } : { whisper }),
  });
}
