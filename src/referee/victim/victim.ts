import type { ActorDoc } from "../../foundry/documents.ts";
import { planOf } from "../../hosts/body.ts";
import { host } from "../../hosts/current.ts";
import { readStat, statOf } from "../../hosts/stats.ts";
import type { BodyPlan } from "../../rules/body-plan.ts";
import { MissingNumber } from "../../rules/field.ts";
import type { Ruleset, Victim } from "../../rules/ruleset.ts";
import { heldConditions } from "./mark.ts";

/** An actor as the rules see it. `shifts` are changes to its tracks that have not been written. */
export function asVictim(
  ruleset: Ruleset,
  actor: ActorDoc,
  plan: BodyPlan = planOf(ruleset, actor).plan,
  shifts: Record<string, number> = {},
): Victim {
  return {
    plan,
    conditions: heldConditions(actor),
    stat(id): number {
      const value = readStat(ruleset, actor, id);
      if (value === undefined) throw new MissingNumber("victim", statOf(ruleset, id).track?.max ?? id);
      return value + (shifts[id] ?? 0);
    },
    defences: (damageTypes) => host().defences?.(actor, damageTypes) ?? [],
    gear: () => host().gear?.(actor) ?? [],
  };
}

/** Asks the rules a question, and gives undefined when it needs a number that the actor lacks. */
export function ifKnown<T>(ask: () => T): T | undefined {
  try {
    return ask();
  } catch (error) {
    if (error instanceof MissingNumber) return undefined;
    throw error;
  }
}
