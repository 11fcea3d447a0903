import { idFor } from "../../foundry/chat.ts";
import type { ActorDoc } from "../../foundry/documents.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { describedArmour } from "../../adapters/armour.ts";
import { planOf } from "../../adapters/body.ts";
import { adapter } from "../../adapters/current.ts";
import { attributeKey, attributeOf, formulaValue, readStat, statOf } from "../../adapters/stats.ts";
import { type BodyPlan, findPart } from "../../rules/body/body-plan.ts";
import { asCondition, type ConditionCause } from "../../rules/conditions/cause.ts";
import { ifKnown, MissingNumber } from "../../rules/values/field.ts";
import type { Save, Sequel } from "../../rules/damage/injury.ts";
import type { Ruleset, Creature } from "../../rules/ruleset.ts";
import { rulesetById, RULESETS } from "../../rules/rulesets.ts";
import type { Text } from "../../rules/values/text.ts";
import { stateOf } from "./causes.ts";

/** An actor as the rules see it. */
export function asCreature(
  ruleset: Ruleset,
  actor: ActorDoc,
  plan: BodyPlan = planOf(ruleset, actor).plan,
  { conditions } = stateOf(actor),
): Creature {
  return {
    plan,
    conditions,
    stat(id): number {
      const value = readStat(ruleset, actor, id);
      if (value === undefined) throw new MissingNumber("victim", statOf(ruleset, id).resource?.max ?? id);
      return value;
    },
    valueAt: (path) => formulaValue(actor, path),
    defences: (damageTypes) => adapter().defences?.(actor, damageTypes) ?? [],
    describedArmour: (part) => describedArmour(actor, part),
    woundLimits: (resource) => adapter().woundLimits?.(actor, resource),
    gear: () => adapter().gear?.(actor),
    systemSave(named, against, isExact): Save | undefined {
      const { saves } = adapter();
      const system = named || saves?.usual;
      if (!saves || !system || !Object.hasOwn(saves.names(), system)) return undefined;
      return { stat: "", system, chance: isExact ? against : (saves.difficulty?.(actor, against) ?? against) };
    },
    speed: () => adapter().speed?.(actor),
    isOneNumber: (a, b) => attributeKey(attributeOf(actor, a)) === attributeKey(attributeOf(actor, b)),
  };
}

/** The world's ruleset, the one with the id `also`, and any other that made one of these causes. */
export function rulesetsOf(causes: readonly ConditionCause[], also?: string): Ruleset[] {
  const ids = [currentRuleset().id, also, ...causes.map(({ ruleset }) => ruleset)];
  return RULESETS.filter(({ id }) => ids.includes(id));
}

/**
 * The conditions that follow from a creature's resources, such as unconscious at 0. Undefined if a number is missing.
 */
export function derivedCauses(ruleset: Ruleset, victim: Creature): ConditionCause[] | undefined {
  return ifKnown(() => ruleset.aftermath.derived(victim))?.map(({ condition, part, clears }) => ({
    kind: "sheet",
    id: idFor("standing", ruleset.id, condition, part ?? "", ...(clears ?? [])),
    clears,
    condition,
    part,
    partName: findPart(victim.plan, part)?.name,
    ruleset: ruleset.id,
  }));
}

/** What follows a condition that runs out, with its save as the victim would make it now. */
export function sequelOf(actor: ActorDoc, cause: ConditionCause): Sequel | undefined {
  const sequel = asCondition(cause)?.sequel;
  if (!sequel?.save) return sequel;
  const ruleset = rulesetById(cause.ruleset);
  return { ...sequel, save: ifKnown(() => ruleset.aftermath.sequelSave(asCreature(ruleset, actor))) ?? sequel.save };
}

export function movementOf(actor: ActorDoc): Text | undefined {
  const ruleset = currentRuleset();
  return ifKnown(() => ruleset.aftermath.movement(asCreature(ruleset, actor)));
}
