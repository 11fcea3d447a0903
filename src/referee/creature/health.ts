import type { ActorDoc } from "../../foundry/documents.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import type { BodyPlan } from "../../rules/body/body-plan.ts";
import type { ConditionCause } from "../../rules/conditions/cause.ts";
import { ifKnown } from "../../rules/values/field.ts";
import type { HealthLeft } from "../../rules/health/health.ts";
import type { Creature } from "../../rules/ruleset.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { asCreature } from "./creature.ts";

/** How far an actor is from dying. Undefined while a number is lacking. */
export function healthOf(actor: ActorDoc, plan?: BodyPlan, victim?: Creature): HealthLeft | undefined {
  const ruleset = currentRuleset();
  return ruleset.health.left(victim ?? asCreature(ruleset, actor, plan));
}

/** Whether the sheet's numbers have recovered enough to end a condition. `cause` is one reason why the actor has it, such as a hit. */
export function isHealed(actor: ActorDoc, cause: ConditionCause): boolean {
  const ruleset = rulesetById(cause.ruleset);
  return ifKnown(() => ruleset.aftermath.healed(asCreature(ruleset, actor), cause)) === true;
}
