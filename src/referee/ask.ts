import * as v from "valibot";
import { audienceFor, createMessage } from "../foundry/chat.ts";
import type { UserDoc } from "../foundry/documents.ts";
import { chosenPrivacy } from "../foundry/generations.ts";
import { localizeHtml } from "../foundry/language.ts";
import { notify } from "../foundry/notify.ts";
import { pause } from "../foundry/pause.ts";
import { emit, onPacket } from "../foundry/socket.ts";
import { Refusal, text } from "../rules/values/text.ts";
import { answerHere, type Reply } from "./answer.ts";
import { checkDeclarations } from "./attack/declared.ts";
import { newAttackFlag } from "./attack/flag-attack.ts";
import type { HealOrder, HurtOrder } from "./card/reading/read-hurt.ts";
import type { Declaration } from "./card/stored/attack-flag.ts";
import { isOutOfDate } from "./writer/connection.ts";
import { isWriter } from "./writer/election.ts";
import type { Request } from "./writer/request.ts";

export type { Request } from "./writer/request.ts";

const REPEAT_MS = 1000;
/** How long the writer may be silent before the user is warned, and before they are told that the request failed. */
const WARNING_MS = 10_000;
const PATIENCE_MS = 60_000;
/** The writer must begin this much sooner, so that its answer arrives in time. */
const MARGIN_MS = 10_000;

/** This tab's requests that have no reply yet, each with the server time at which the writer was last heard. */
const asked = new Map<string, { heard: number; resolve: (reply: Reply) => void }>();

export function listenForReplies(): void {
  onPacket((packet, sender) => {
    const waiting = sender.isGM && "id" in packet ? asked.get(packet.id) : undefined;
    if (waiting && packet.type === "pending") waiting.heard = game.time.serverTime;
    if (packet.type === "reply") waiting?.resolve(packet);
  });
}

/**
 * Sends a request every second until the writer replies. The writer may change meanwhile, so every request must be
 * harmless to repeat.
 */
async function replyTo(id: string, request: Request): Promise<Reply> {
  const waiting = { heard: game.time.serverTime, resolve: (_: Reply): void => undefined };
  const replied = new Promise<Reply>((resolve) => (waiting.resolve = resolve));
  asked.set(id, waiting);
  const silence = (): number => game.time.serverTime - waiting.heard;
  for (let isWarned = false; silence() < PATIENCE_MS;) {
    if (isOutOfDate()) throw new Refusal("noGM.lost");
    if (!game.users.activeGM) {
      if (request.action !== "bump") throw new Refusal("noGM.request");
      notify(text("noGM.bump"), "warn");
      while (!(game.users.activeGM as UserDoc | null)) await pause(REPEAT_MS);
      waiting.heard = game.time.serverTime;
    }
    if (!isWarned && silence() >= WARNING_MS) {
      notify(text("noGM.slow"), "warn");
      isWarned = true;
    }
    const isHere = isWriter();
    if (!isHere) emit({ type: "request", id, request, until: waiting.heard + PATIENCE_MS - MARGIN_MS });
    const reply = await (isHere
      ? answerHere(id, request)
      : Promise.race([replied, pause(REPEAT_MS).then(() => undefined)]));
    if (reply) return reply;
    if (isHere) waiting.heard = game.time.serverTime;
  }
  throw new Refusal("noGM.silent");
}

async function requireGranted(request: Request): Promise<Reply> {
  const id = foundry.utils.randomID();
  const sent = request.action === "passTime" ? { stretch: id, ...request } : request;
  const reply = await replyTo(id, sent).finally(() => asked.delete(id));
  if (reply.refusal) throw new Refusal(reply.refusal);
  return reply;
}

/** Asks the writer (the one GM tab that changes documents) to do something. Throws its refusal. */
export async function ask(request: Request): Promise<void> {
  await requireGranted(request);
}

/** Sends a button's request. If that has no visible result, a notification says what happened. */
export async function press(request: Request): Promise<void> {
  const { idle } = await requireGranted(request);
  if (request.action === "passTime" || request.action === "clearConditions") notify(text(`done.${request.action}`));
  else if (idle) notify(text("done.nothing"));
}

/** Gives the id of the card. With no GM online there is none yet, and the attack waits in chat. */
export async function askToAttack(attacks: Declaration[]): Promise<string | undefined> {
  const privacy = chosenPrivacy();
  if (!game.users.activeGM) {
    const audience = audienceFor(privacy, game.user);
    checkDeclarations(attacks, { roller: game.user, audience, card: {} });
    const content = `<p>${localizeHtml(text("noGM.declared"))}</p>`;
    await createMessage({
      speaker: { alias: game.user.name },
      content,
      flags: newAttackFlag(attacks),
      ...audience,
    });
    return undefined;
  }
  const card = foundry.utils.randomID();
  await ask({ action: "attack", card, attacks, privacy });
  if (privacy === "blind" && !game.user.isGM) notify(text("attack.blind"));
  return game.messages.has(card) ? card : undefined;
}

type WithoutCard<A> = Omit<Extract<Request, { action: A }>, "card" | "privacy">;

/** Gives the id of the card, unless another module cancelled it. */
async function askForCard(
  request: WithoutCard<"hurt"> | WithoutCard<"heal">,
  card = foundry.utils.randomID(),
): Promise<string | undefined> {
  await ask({ ...request, card, privacy: chosenPrivacy() });
  return game.messages.has(card) ? card : undefined;
}

export function askToHurt(order: v.InferInput<typeof HurtOrder>, card?: string): Promise<string | undefined> {
  return askForCard({ ...order, action: "hurt" }, card);
}

export function askToHeal(order: v.InferInput<typeof HealOrder>): Promise<string | undefined> {
  return askForCard({ ...order, action: "heal" });
}
