import type { Phrase } from "../rules/values/text.ts";
import type { ActorDoc, MessageDoc, UserDoc } from "./documents.ts";
import type { Privacy } from "./generations.ts";
import { localizeHtml } from "./language.ts";

export function gmIds(): string[] {
  return game.users.filter((user) => user.isGM).map((user) => user.id);
}

/** The GMs are owners too. */
export function ownerIds(actor: ActorDoc): string[] {
  return game.users.filter((user) => actor.testUserPermission(user, "OWNER")).map((user) => user.id);
}

/** The ids of the players who own an actor and are at the table. */
export function playersOnline(actor: ActorDoc): string[] {
  return game.users
    .filter((user) => user.active && !user.isGM && actor.testUserPermission(user, "OWNER"))
    .map(({ id }) => id);
}

export interface Audience {
  whisper: string[];
  blind: boolean;
}

export function audienceFor(privacy: Privacy, user: UserDoc): Audience {
  const whisper = { public: [], gm: gmIds(), blind: gmIds(), self: user.id ? [user.id] : [] }[privacy];
  return { whisper, blind: privacy === "blind" };
}

export function audienceOf(message: MessageDoc): Audience {
  return { whisper: message.whisper.flatMap((id) => id ?? []), blind: message.blind };
}

/** A document id hashed from its arguments, so that a repeated job finds its document and makes no second one. */
export function idFor(...causes: (string | number)[]): string {
  let hash = 0n;
  for (const letter of causes.join("/"))
    hash = (hash * 1099511628211n + BigInt(letter.charCodeAt(0))) % (2n ** 80n - 65n);
  return hash.toString(36).padStart(16, "0");
}

/**
 * Lines as HTML to store. Foundry makes rolls and links of `[[1d20]]`, `@UUID[…]` and web addresses in stored text,
 * even if it is escaped, but not across elements.
 */
export function paragraphs(lines: readonly Phrase[]): string {
  return lines.map((line) => `<p>${localizeHtml(line).replace(/\[|:\/\//g, "<span>$&</span>")}</p>`).join("");
}

/** Explicit `whisper` and `blind` mean the same in v13 and v14, which the roll mode does not. */
export async function createMessage(
  data: { _id?: string; content: string; flags: object; rolls?: Roll[]; speaker: object } & Partial<Audience>,
): Promise<void> {
  await ChatMessage.implementation.create(data as ChatMessage.CreateData, { keepId: true });
}

/** Whether a message followed the one with this timestamp. Their authors' clocks may differ, so the log's order counts. */
export function comesAfter(message: MessageDoc, timestamp: number): boolean {
  const log: MessageDoc[] = game.messages.contents;
  const place = log.findLastIndex((each) => each.timestamp === timestamp);
  return place < 0 ? timestamp < message.timestamp : place < log.indexOf(message);
}
