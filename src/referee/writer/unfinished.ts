import type { ActorDoc } from "../../foundry/documents.ts";
import type { Operation } from "../card/stored/operation.ts";

/** The unfinished operations by card id, so that no hit has to search the chat log for them. */
export const unfinished = new Map<string, Operation[]>();

export function unfinishedOn({ uuid }: ActorDoc): Operation[] {
  return [...unfinished.values()].flat().filter(({ actor }) => actor === uuid);
}
