import { valueAt } from "../documents.ts";

/** What an Undo of format 1 could not give back because healing came first. Undoing that healing must leave it out. */
interface Overtaken {
  actor: string;
  /** The timestamp of the last card at the time of the Undo. */
  after: number;
  amounts: Partial<Record<string, number>>;
}

/** It lies on the cards of the undone hits. Nothing adds to it any more, so the chat log is searched once. */
let all: Overtaken[] | undefined;

export function overtakenSince(timestamp: number, actor: string | undefined): Overtaken[] {
  all ??= game.messages.contents.flatMap((message) =>
    message.author?.isGM ? ((valueAt(message, "flags.hit-locations.card.overtaken") ?? []) as Overtaken[]) : [],
  );
  return all.filter((each) => each.actor === actor && each.after >= timestamp);
}
