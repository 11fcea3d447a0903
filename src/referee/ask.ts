import { audienceFor, post } from "../foundry/chat.ts";
import { pause } from "../foundry/dice.ts";
import type { Player } from "../foundry/documents.ts";
import { chosenPrivacy } from "../foundry/generations.ts";
import { explain, html, tell } from "../foundry/language.ts";
import { emit, onPacket } from "../foundry/socket.ts";
import { Refusal, say, type Text } from "../rules/text.ts";
import type { Request } from "./request.ts";
import { type Declaration, freshStamp } from "./stamp.ts";
import { enqueue, isWriter, Replaced } from "./writer.ts";

const REPEAT_MS = 1000;
const REPEATS = 60;
const REMEMBERED = 50;

interface Reply {
  refusal?: Text | undefined;
}

/** Requests of this tab's that have no reply yet. */
const asked = new Map<string, (reply: Reply) => void>();
/** The writer's latest answers, so that a repeated request is not done again. */
const answered = new Map<string, Promise<Reply | undefined>>();

/** Nothing, when this tab was replaced first and the next writer must be asked. */
function answerOnce(id: string, request: unknown, sender: Player): Promise<Reply | undefined> {
  const key = `${sender.id ?? ""}/${id}`;
  const reply =
    answered.get(key) ??
    enqueue(async () => (await import("./duties.ts")).answer(request, sender)).then(
      () => ({}),
      (error: unknown) => (error instanceof Replaced ? void answered.delete(key) : { refusal: explain(error) }),
    );
  answered.set(key, reply);
  for (const old of [...answered.keys()].slice(0, -REMEMBERED)) answered.delete(old);
  return reply;
}

export function listenForRequests(): void {
  onPacket((packet, sender) => {
    if (packet.type === "reply" && sender.isGM) asked.get(packet.id)?.(packet);
    if (packet.type !== "request" || !isWriter()) return;
    void answerOnce(packet.id, packet.request, sender).then(
      (reply) => reply && emit({ type: "reply", id: packet.id, ...reply }),
    );
  });
}

async function askOnce(id: string, request: Request): Promise<Reply | undefined> {
  if (isWriter()) return answerOnce(id, request, game.user);
  const reply = new Promise<Reply>((resolve) => asked.set(id, resolve));
  emit({ type: "request", id, request });
  return Promise.race([reply, pause(REPEAT_MS).then(() => undefined)]).finally(() => asked.delete(id));
}

/** Has the writer do something, asking again while one tab hands over to another. Throws the writer's refusal. */
export async function ask(wish: Request): Promise<void> {
  // Every request must be harmless to repeat, so passing time says from when.
  const request = wish.action === "passTime" ? { from: game.time.worldTime, ...wish } : wish;
  const id = foundry.utils.randomID();
  for (let tries = 0; tries < REPEATS; tries++) {
    if (!game.users.activeGM) {
      if (request.action !== "bump") throw new Refusal("noGM.request");
      tell(say("noGM.bump"), "warn");
      while (!(game.users.activeGM as Player | null)) await pause(REPEAT_MS);
    }
    const reply = await askOnce(id, request);
    if (reply?.refusal) throw new Refusal(reply.refusal.key, reply.refusal.data);
    if (reply) return;
  }
  throw new Refusal("noGM.silent");
}

/** Gives the id of the card. With no GM online there is none yet, and the attack waits in chat. */
export async function askToAttack(attacks: Declaration[]): Promise<string | undefined> {
  const privacy = chosenPrivacy();
  if (!game.users.activeGM) {
    const content = `<p>${html(say("noGM.declared"))}</p>`;
    await post({
      speaker: { alias: game.user.name },
      content,
      flags: freshStamp(attacks),
      ...audienceFor(privacy, game.user),
    });
    return undefined;
  }
  const card = foundry.utils.randomID();
  await ask({ action: "attack", card, attacks, privacy });
  if (privacy === "blind" && !game.user.isGM) tell(say("attack.blind"));
  return game.messages.has(card) ? card : undefined;
}
