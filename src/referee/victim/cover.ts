import { findToken, type TokenDoc } from "../../foundry/documents.ts";
import { hostStatus } from "../../hosts/current.ts";
import type { BodyPlan } from "../../rules/body-plan.ts";
import { COVER } from "../../rules/condition.ts";
import { hiddenParts } from "../../rules/cover.ts";
import { activeMarks, type Marked, marksOf } from "./mark.ts";

/** The cover that ends when this token moves: its own, and any that its actor left behind on another scene. */
export function coverMarks(token: TokenDoc): Marked[] {
  return marksOf(token.actor ?? undefined).filter(
    ({ mark }) =>
      mark.condition === COVER.id && (mark.token === token.uuid || findToken(mark.token)?.parent !== token.parent),
  );
}

export function hasCover(token: TokenDoc): boolean {
  return coverMarks(token).length > 0;
}

/** The hidden parts. Hard cover that only the game system knows of counts as a low wall. */
export function coverOf(token: TokenDoc | undefined, plan: BodyPlan, inCover = false): string[] {
  if (!token) return [];
  // A linked actor's other tokens are not behind this one's wall.
  const hidden = activeMarks(token.actor ?? undefined, COVER.id).find(({ mark }) => mark.token === token.uuid)?.mark
    .hidden;
  const status = hostStatus("hard-cover");
  const isBehindSomething = inCover || (status !== undefined && token.actor?.statuses.has(status));
  return hiddenParts(plan, hidden ?? (isBehindSomething ? "low-wall" : "none"));
}
