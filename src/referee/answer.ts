import type { UserDoc } from "../foundry/documents.ts";
import { errorText } from "../foundry/notify.ts";
import { emit, onPacket } from "../foundry/socket.ts";
import type { Text } from "../rules/text.ts";
import { handleRequest } from "./handlers.ts";
import { enqueue, isWriter, Replaced } from "./writer/writer.ts";

const REMEMBERED = 50;

export interface Reply {
  refusal?: Text | undefined;
}
/** The writer's latest answers, so that a repeated request is not done again. */
const answered = new Map<string, Promise<Reply | undefined>>();

/** Does a request, unless it was done before. Gives undefined when this tab was replaced, and the next writer must be asked. */
export function answerOnce(id: string, request: unknown, sender: UserDoc): Promise<Reply | undefined> {
  const key = `${sender.id ?? ""}/${id}`;
  const reply =
    answered.get(key) ??
    enqueue(() => handleRequest(request, sender)).then(
      () => ({}),
      (error: unknown) => (error instanceof Replaced ? void answered.delete(key) : { refusal: errorText(error) }),
    );
  answered.set(key, reply);
  for (const old of [...answered.keys()].slice(0, -REMEMBERED)) answered.delete(old);
  return reply;
}

export function listenForRequests(): void {
  onPacket((packet, sender) => {
    if (packet.type !== "request" || !isWriter()) return;
    void answerOnce(packet.id, packet.request, sender).then(
      (reply) => reply && emit({ type: "reply", id: packet.id, ...reply }),
    );
  });
}
