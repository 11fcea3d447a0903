import { findToken, type Pawn } from "../foundry/documents.ts";
import { currentRuleset } from "../foundry/settings.ts";
import { planOf } from "../hosts/body.ts";
import type { BodyPlan } from "../rules/body-plan.ts";
import { COVER } from "../rules/condition.ts";
import { type CoverPreset, hiddenParts } from "../rules/cover.ts";
import { Refusal } from "../rules/text.ts";
import { addEffects, hostStatus, removeEffects } from "./effects.ts";
import { activeMarks, type Marked, marksOf } from "./mark.ts";

/** The cover that ends when this token moves: its own, and any that its actor left behind on another scene. */
function coverMarks(token: Pawn): Marked[] {
  return marksOf(token.actor ?? undefined).filter(
    ({ mark }) =>
      mark.condition === COVER.id && (mark.token === token.uuid || findToken(mark.token)?.parent !== token.parent),
  );
}

export function hasCover(token: Pawn): boolean {
  return coverMarks(token).length > 0;
}

/** The hidden parts. Hard cover that only the game system knows of counts as a low wall. */
export function coverOf(token: Pawn | undefined, plan: BodyPlan, inCover = false): string[] {
  if (!token) return [];
  // A linked actor's other tokens are not behind this one's wall.
  const hidden = activeMarks(token.actor ?? undefined, COVER.id).find(({ mark }) => mark.token === token.uuid)?.mark
    .hidden;
  const status = hostStatus("hard-cover");
  const isBehindSomething = inCover || (status !== undefined && token.actor?.statuses.has(status));
  return hiddenParts(plan, hidden ?? (isBehindSomething ? "low-wall" : "none"));
}

export async function leaveCover(token: Pawn): Promise<void> {
  if (token.actor)
    await removeEffects(
      token.actor,
      coverMarks(token).map(({ id }) => id),
    );
}

export async function takeCover(token: Pawn, cover: CoverPreset | string[]): Promise<void> {
  if (!token.actor) throw new Refusal("refusal.noActor", { name: token.name });
  const ruleset = currentRuleset();
  const hidden = hiddenParts(planOf(ruleset, token.actor).plan, cover);
  await leaveCover(token);
  if (hidden.length === 0) return;
  await addEffects(token.actor, [{ mark: { condition: COVER.id, ruleset: ruleset.id, token: token.uuid, hidden } }]);
}
