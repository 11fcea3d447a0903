import { idFor } from "../../foundry/chat.ts";
import type { ActorDoc } from "../../foundry/documents.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { describedArmour } from "../../hosts/armour.ts";
import { planOf } from "../../hosts/body.ts";
import { host } from "../../hosts/current.ts";
import { cellOf, readStat, statOf } from "../../hosts/stats.ts";
import { type BodyPlan, findPart } from "../../rules/body-plan.ts";
import { asCondition, type Cause } from "../../rules/causes/cause.ts";
import { ifKnown, MissingNumber } from "../../rules/field.ts";
import type { Sequel } from "../../rules/injury.ts";
import type { Ruleset, Victim } from "../../rules/ruleset.ts";
import { rulesetById, RULESETS } from "../../rules/rulesets.ts";
import type { Text } from "../../rules/text.ts";
import { stateOf } from "./causes.ts";

/** An actor as the rules see it. */
export function asVictim(
  ruleset: Ruleset,
  actor: ActorDoc,
  plan: BodyPlan = planOf(ruleset, actor).plan,
  { conditions } = stateOf(actor),
): Victim {
  return {
    plan,
    conditions,
    stat(id): number {
      const value = readStat(ruleset, actor, id);
      if (value === undefined) throw new MissingNumber("victim", statOf(ruleset, id).track?.max ?? id);
      return value;
    },
    defences: (damageTypes) => host().defences?.(actor, damageTypes) ?? [],
    describedArmour: (part) => describedArmour(actor, part),
    woundLimits: (track) => host().woundLimits?.(actor, track),
    gear: () => host().gear?.(actor),
    speed: () => host().speed?.(actor),
    isOneNumber(a, b): boolean {
      const [one, other] = [cellOf(actor, a), cellOf(actor, b)];
      return one.path === other.path && one.item === other.item;
    },
  };
}

/** The world's ruleset, and any other that has a hold on these causes. */
export function rulesetsOf(causes: readonly Cause[], also?: string): Ruleset[] {
  const ids = [currentRuleset().id, also, ...causes.map(({ ruleset }) => ruleset)];
  return RULESETS.filter(({ id }) => ids.includes(id));
}

/** The causes that follow from a victim's tracks. Undefined when a number is lacking. */
export function standingCauses(ruleset: Ruleset, victim: Victim): Cause[] | undefined {
  return ifKnown(() => ruleset.standing(victim))?.map(({ condition, part, clears }) => ({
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
export function sequelOf(actor: ActorDoc, cause: Cause): Sequel | undefined {
  const sequel = asCondition(cause)?.sequel;
  if (!sequel?.save) return sequel;
  const ruleset = rulesetById(cause.ruleset);
  return { ...sequel, save: ifKnown(() => ruleset.sequelSave?.(asVictim(ruleset, actor))) ?? sequel.save };
}

export function movementOf(actor: ActorDoc): Text | undefined {
  const ruleset = currentRuleset();
  return ifKnown(() => ruleset.movement?.(asVictim(ruleset, actor)));
}
