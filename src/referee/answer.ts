import type { UserDoc } from "../foundry/documents.ts";
import { errorText } from "../foundry/notify.ts";
import { emit, onPacket } from "../foundry/socket.ts";
import type { Text } from "../rules/values/text.ts";
import { handleRequest } from "./handlers.ts";
import { Replaced } from "./writer/connection.ts";
import { isWriter } from "./writer/election.ts";
import { enqueue, writesAnything } from "./writer/writer.ts";

// How the writer, the one GM tab that changes the world, answers every tab's requests. A repeated request is done once.

/** How many finished requests are remembered, so that a repeat of one is not done again. */
const REMEMBERED = 50;

export interface Reply {
  refusal?: Text | undefined;
  /** The request was allowed, but there was nothing to change. */
  idle?: boolean | undefined;
}

/** The writer's record of one request. It must not begin after the server time `until`, when the asker gives up. */
interface Answer {
  until: number;
  isDone: boolean;
  reply?: Promise<Reply | undefined>;
}

/** The requests that may still be repeated, and the latest others, by sender and request id. */
const answers = new Map<string, Answer>();

function forgetOldAnswers(): void {
  for (const [key, { isDone, until }] of [...answers].slice(0, -REMEMBERED)) {
    const mayBeRepeated = until !== Infinity && until >= game.time.serverTime;
    if (isDone && !mayBeRepeated) answers.delete(key);
  }
}

async function queueRequest(key: string, answer: Answer, job: () => Promise<void>): Promise<Reply | undefined> {
  const isWanted = (): boolean => game.time.serverTime <= answer.until;
  try {
    return { idle: !(await enqueue(() => writesAnything(job), isWanted)) };
  } catch (error) {
    if (!(error instanceof Replaced)) return { refusal: errorText(error) };
    answers.delete(key);
    return undefined;
  } finally {
    answer.isDone = true;
  }
}

/** Queues a request, or gives the reply that it already has if it is a repeat. */
function answerFor(id: string, request: unknown, sender: UserDoc, until: number): Promise<Reply | undefined> {
  const key = `${sender.id ?? ""}/${id}`;
  forgetOldAnswers();
  const answer = answers.get(key) ?? { until, isDone: false };
  answers.set(key, answer);
  answer.until = until;
  answer.reply ??= queueRequest(key, answer, () => handleRequest(request, sender));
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
