import * as v from "valibot";
import { gmIds, ownerIds, post } from "../foundry/chat.ts";
import type { Character, Message } from "../foundry/documents.ts";
import { hasFlag, newFlags, readFlag } from "../foundry/flags.ts";
import { html, words } from "../foundry/language.ts";
import { Phrase, say, Text } from "../rules/text.ts";
import { stillWriter } from "./writer.ts";

const about = { actor: v.string(), name: v.string() };

/** The die for one badly hurt part, and the effects that it settles. */
const LastingRoll = v.object({
  ...about,
  part: Phrase,
  effects: v.array(v.string()),
  roll: v.number(),
  lasts: v.boolean(),
});
export type LastingRoll = v.InferOutput<typeof LastingRoll>;

/** Any card of the module's that is not a hit card. */
const Notice = v.variant("kind", [
  v.object({ kind: v.literal("welcome") }),
  v.object({ kind: v.literal("waiting"), messages: v.array(v.string()) }),
  v.object({ kind: v.literal("aftermath"), rolls: v.array(LastingRoll) }),
  v.object({ kind: v.literal("report"), lines: v.array(Text) }),
  v.object({ kind: v.literal("reminder"), ...about }),
  v.object({ kind: v.literal("sequel"), ...about, effect: v.string() }),
  v.object({ kind: v.literal("revival"), ...about, effect: v.string() }),
]);
export type Notice = v.InferOutput<typeof Notice>;

export function isNotice(message: Message): boolean {
  return hasFlag(message, "notice") && message.author?.isGM === true;
}

export function readNotice(message: Message): Notice | undefined {
  return isNotice(message) ? readFlag(message, "notice", Notice) : undefined;
}

export function noticeTitle(notice: Notice): Text {
  return say(`notice.${notice.kind}.title`, "name" in notice ? { name: notice.name } : undefined);
}

export function nameOf(actor: Character): string {
  return actor.token?.name ?? actor.name;
}

export function speaker(): object {
  return { alias: words(say("title")) };
}

/** Whispers a notice to the GMs and `others`, unless one with this id was posted before. */
export async function postNotice(id: string, notice: Notice, others: Character | string[] = []): Promise<void> {
  if (game.messages.has(id)) return;
  const lines = notice.kind === "report" ? notice.lines : [noticeTitle(notice)];
  stillWriter();
  await post({
    _id: id,
    speaker: speaker(),
    whisper: [...new Set([...gmIds(), ...(Array.isArray(others) ? others : ownerIds(others))])],
    content: lines.map((line) => `<p>${html(line)}</p>`).join(""),
    flags: newFlags({ notice }),
  });
}
