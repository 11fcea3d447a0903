import { audienceFor, createMessage } from "../foundry/chat.ts";
import type { UserDoc } from "../foundry/documents.ts";
import { chosenPrivacy } from "../foundry/generations.ts";
import { localizeHtml } from "../foundry/language.ts";
import { notify } from "../foundry/notify.ts";
import { pause } from "../foundry/pause.ts";
import { emit, onPacket } from "../foundry/socket.ts";
import { Refusal, text } from "../rules/text.ts";
import { answerOnce, type Reply } from "./answer.ts";
import { freshStamp } from "./attack/stamp-roll.ts";
import type { Declaration } from "./card/stamp.ts";
import type { Request } from "./writer/request.ts";
import { isWriter } from "./writer/writer.ts";

export type { Request } from "./writer/request.ts";

const REPEAT_MS = 1000;
const REPEATS = 60;

/** Requests of this tab's that have no reply yet. */
const asked = new Map<string, (reply: Reply) => void>();

export function listenForReplies(): void {
  onPacket((packet, sender) => {
    if (packet.type === "reply" && sender.isGM) asked.get(packet.id)?.(packet);
  });
}

async function askOnce(id: string, request: Request): Promise<Reply | undefined> {
  if (isWriter()) return answerOnce(id, request, game.user);
  const reply = new Promise<Reply>((resolve) => asked.set(id, resolve));
  emit({ type: "request", id, request });
  return Promise.race([reply, pause(REPEAT_MS).then(() => undefined)]).finally(() => asked.delete(id));
}

/** Has the writer do something, asking again while one tab hands over to another. Throws the writer's refusal. */
export async function ask(wanted: Request): Promise<void> {
  // Every request must be harmless to repeat, so passing time says from when.
  const request = wanted.action === "passTime" ? { from: game.time.worldTime, ...wanted } : wanted;
  const id = foundry.utils.randomID();
  for (let tries = 0; tries < REPEATS; tries++) {
    if (!game.users.activeGM) {
      if (request.action !== "bump") throw new Refusal("noGM.request");
      notify(text("noGM.bump"), "warn");
      while (!(game.users.activeGM as UserDoc | null)) await pause(REPEAT_MS);
    }
    const reply = await askOnce(id, request);
    if (reply?.refusal) throw new Refusal(reply.refusal);
    if (reply) return;
  }
  throw new Refusal("noGM.silent");
}

/** Gives the id of the card. With no GM online there is none yet, and the attack waits in chat. */
export async function askToAttack(attacks: Declaration[]): Promise<string | undefined> {
  const privacy = chosenPrivacy();
  if (!game.users.activeGM) {
    const content = `<p>${localizeHtml(text("noGM.declared"))}</p>`;
    await createMessage({
      speaker: { alias: game.user.name },
      content,
      flags: freshStamp(attacks),
      ...audienceFor(privacy, game.user),
    });
    return undefined;
  }
  const card = foundry.utils.randomID();
  await ask({ action: "attack", card, attacks, privacy });
  if (privacy === "blind" && !game.user.isGM) notify(text("attack.blind"));
  return game.messages.has(card) ? card : undefined;
}
