import type { UserDoc } from "../foundry/documents.ts";
import { errorText } from "../foundry/notify.ts";
import { emit, onPacket } from "../foundry/socket.ts";
import type { Text } from "../rules/values/text.ts";
import { handleRequest } from "./handlers.ts";
import { Replaced } from "./writer/connection.ts";
import { isWriter } from "./writer/election.ts";
import { enqueue, writesAnything } from "./writer/writer.ts";

const REMEMBERED = 50;

export interface Reply {
  refusal?: Text | undefined;
  /** It was granted, and there was nothing to change. */
  idle?: boolean | undefined;
}

/** `until` is the server time at which the asker is told that the request failed, so it must not begin after that. */
interface Answer {
  until: number;
  isDone: boolean;
  reply?: Promise<Reply | undefined>;
}

/** The requests that may still be repeated, and the latest others, so that none is done twice. */
const answers = new Map<string, Answer>();

function answerFor(id: string, request: unknown, sender: UserDoc, until: number): Promise<Reply | undefined> {
  const key = `${sender.id ?? ""}/${id}`;
  for (const [old, { isDone, until: end }] of [...answers].slice(0, -REMEMBERED))
    if (isDone && (end === Infinity || end < game.time.serverTime)) answers.delete(old);
  const answer = answers.get(key) ?? { until, isDone: false };
  answers.set(key, answer);
  answer.until = until;
  answer.reply ??= enqueue(
    () => writesAnything(() => handleRequest(request, sender)),
    () => game.time.serverTime <= answer.until,
  )
    .then(
      (wrote) => ({ idle: !wrote }),
      (error: unknown) => (error instanceof Replaced ? void answers.delete(key) : { refusal: errorText(error) }),
    )
    .finally(() => (answer.isDone = true));
  return answer.reply;
}

/** Does one of this tab's own requests. Gives undefined when the tab was replaced, and the next writer must be asked. */
export function answerHere(id: string, request: unknown): Promise<Reply | undefined> {
  return answerFor(id, request, game.user, Infinity);
}

export function listenForRequests(): void {
  onPacket((packet, sender) => {
    if (packet.type !== "request" || !isWriter()) return;
    const { id, request, until = Infinity } = packet;
    const isWaiting = answers.get(`${sender.id ?? ""}/${id}`)?.isDone === false;
    const reply = answerFor(id, request, sender, until);
    if (isWaiting) emit({ type: "pending", id });
    else void reply.then((answer) => answer && emit({ type: "reply", id, ...answer }));
  });
}
