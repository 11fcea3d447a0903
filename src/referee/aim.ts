import type { Character, Pawn } from "../foundry/documents.ts";
import { currentRuleset } from "../foundry/settings.ts";
import { planOf } from "../hosts/body.ts";
import { findPart, partName, planName } from "../rules/body-plan.ts";
import { AIMING } from "../rules/condition.ts";
import { checkValues, type Values } from "../rules/field.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { Refusal } from "../rules/text.ts";
import { coverOf } from "./cover.ts";
import { addEffects, removeEffects } from "./effects.ts";
import { activeMarks, type Marked, marksOf } from "./mark.ts";

export function aimOf(actor: Character | undefined): Marked | undefined {
  return activeMarks(actor, AIMING.id).findLast(({ mark }) => mark.ruleset === currentRuleset().id);
}

/** The switches that a player may set with an aim. Checked again when it is used, as its owner can edit the effect. */
export function aimValues(ruleset: Ruleset, values: Values): Values {
  return checkValues(
    ruleset.attackFields.filter(({ on, gmOnly }) => on.includes("aim") && !gmOnly),
    values,
  );
}

export function checkAim(ruleset: Ruleset, target: Pawn, id: string): void {
  const { plan } = planOf(ruleset, target.actor ?? undefined);
  const part = findPart(plan, id);
  if (part?.aim === undefined)
    throw new Refusal("refusal.aimPart", { part: part ? partName(part) : id, plan: planName(plan) });
  if (coverOf(target, plan).includes(id)) throw new Refusal("refusal.aimCovered", { part: partName(part) });
}

export async function dropAim(actor: Character): Promise<void> {
  await removeEffects(
    actor,
    marksOf(actor).flatMap(({ id, mark }) => (mark.condition === AIMING.id ? [id] : [])),
  );
}

export async function takeAim(token: Pawn, target: Pawn, part: string | undefined, values: Values): Promise<void> {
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
