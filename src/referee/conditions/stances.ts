import type { ActorDoc, TokenDoc } from "../../foundry/documents.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { planOf } from "../../hosts/body.ts";
import { findPart, partName, planName } from "../../rules/body-plan.ts";
import { AIMING, COVER } from "../../rules/condition.ts";
import { type CoverPreset, hiddenParts } from "../../rules/cover.ts";
import type { Values } from "../../rules/field.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { Refusal } from "../../rules/text.ts";
import { aimValues } from "../victim/aim.ts";
import { coverMarks, coverOf } from "../victim/cover.ts";
import { marksOf } from "../victim/mark.ts";
import { addEffects, removeEffects } from "./effects.ts";

export function checkAim(ruleset: Ruleset, target: TokenDoc, id: string): void {
  const { plan } = planOf(ruleset, target.actor ?? undefined);
  const part = findPart(plan, id);
  if (part?.aim === undefined)
    throw new Refusal("refusal.aimPart", { part: part ? partName(part) : id, plan: planName(plan) });
  if (coverOf(target, plan).includes(id)) throw new Refusal("refusal.aimCovered", { part: partName(part) });
}

export async function dropAim(actor: ActorDoc): Promise<void> {
  await removeEffects(
    actor,
    marksOf(actor).flatMap(({ id, mark }) => (mark.condition === AIMING.id ? [id] : [])),
  );
}

export async function takeAim(
  token: TokenDoc,
  target: TokenDoc,
  part: string | undefined,
  values: Values,
): Promise<void> {
  if (!token.actor) throw new Refusal("refusal.noActor", { name: token.name });
  const ruleset = currentRuleset();
  if (part !== undefined) checkAim(ruleset, target, part);
  const partName = findPart(planOf(ruleset, target.actor ?? undefined).plan, part)?.name;
  const aim = {
    target: target.uuid,
    values: aimValues(ruleset, values),
    after: game.messages.contents.at(-1)?.timestamp,
  };
  await dropAim(token.actor);
  await addEffects(token.actor, [
    { mark: { condition: AIMING.id, ruleset: ruleset.id, token: token.uuid, part, partName, aim } },
  ]);
}

export async function leaveCover(token: TokenDoc): Promise<void> {
  if (token.actor)
    await removeEffects(
      token.actor,
      coverMarks(token).map(({ id }) => id),
    );
}

export async function takeCover(token: TokenDoc, cover: CoverPreset | string[]): Promise<void> {
  if (!token.actor) throw new Refusal("refusal.noActor", { name: token.name });
  const ruleset = currentRuleset();
  const hidden = hiddenParts(planOf(ruleset, token.actor).plan, cover);
  await leaveCover(token);
  if (hidden.length === 0) return;
  await addEffects(token.actor, [{ mark: { condition: COVER.id, ruleset: ruleset.id, token: token.uuid, hidden } }]);
}
