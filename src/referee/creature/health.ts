import type { ActorDoc } from "../../foundry/documents.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { readStat } from "../../adapters/stats.ts";
import type { BodyPlan } from "../../rules/body/body-plan.ts";
import type { ConditionCause } from "../../rules/conditions/cause.ts";
import { ifKnown } from "../../rules/values/field.ts";
import { maxStatOf, type Ruleset, type Creature, type WoundCount } from "../../rules/ruleset.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { asCreature } from "./creature.ts";

export interface Health {
  now: number;
  max: number;
  /** The vital part that is nearest to killing, where wounds are counted by part. */
  part?: string;
}

export function mainResourceOf(ruleset: Ruleset, actor: ActorDoc, victim?: Creature): Health | undefined {
  const read = (stat: string | undefined): number | undefined =>
    stat === undefined ? undefined : ifKnown(() => victim?.stat(stat) ?? readStat(ruleset, actor, stat));
  const [now, max] = [read(ruleset.mainResource), read(maxStatOf(ruleset))];
  return max === undefined || now === undefined ? undefined : { now, max };
}

export function countedWounds(
  ruleset: Ruleset,
  actor: ActorDoc,
  plan: BodyPlan,
  victim = asCreature(ruleset, actor, plan),
): [string, WoundCount][] {
  return plan.parts.flatMap((part): [string, WoundCount][] => {
    const counted = ifKnown(() => ruleset.woundCount?.(victim, part));
    return counted ? [[part.id, counted]] : [];
  });
}

/** How far an actor is from dying. Undefined while a number is lacking. */
export function healthOf(actor: ActorDoc, plan: BodyPlan, victim?: Creature): Health | undefined {
  const ruleset = currentRuleset();
  if (!ruleset.woundCount) return mainResourceOf(ruleset, actor, victim);
  return countedWounds(ruleset, actor, plan, victim)
    .flatMap(([part, { count, maim, isVital }]) => (isVital && maim ? [{ part, now: maim - count, max: maim }] : []))
    .sort((a, b) => a.now / a.max - b.now / b.max)[0];
}

/** Whether the sheet, as it is now, says that a cause is healed. */
export function isHealed(actor: ActorDoc, cause: ConditionCause): boolean {
  const ruleset = rulesetById(cause.ruleset);
  return ifKnown(() => ruleset.healed(asCreature(ruleset, actor), cause)) === true;
}
