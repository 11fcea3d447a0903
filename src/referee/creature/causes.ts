import * as v from "valibot";
import type { ActorDoc, EffectDoc } from "../../foundry/documents.ts";
import { hasFlag, readFlagOrSkip } from "../../foundry/flags.ts";
import { currentRuleset, ownPlans } from "../../foundry/settings.ts";
import { systemStatus } from "../../adapters/current.ts";
import { type ConditionCause, StoredCause } from "../../rules/conditions/cause.ts";
import { stateFrom, type ConditionState } from "../../rules/conditions/state.ts";
import { DEAD } from "../../rules/conditions/condition.ts";
import { PartEffect } from "../../rules/damage/effects.ts";
import { ifKnown } from "../../rules/values/field.ts";
import { groupBy } from "../../rules/values/group-by.ts";
import { readClock } from "./clock.ts";

/** A status that was set on the token HUD is one more cause of our condition of that name, or of a body plan's. */
function causeFromStatus({ statuses }: EffectDoc, id: string): ConditionCause | undefined {
  if (statuses.size !== 1) return undefined;
  const ruleset = currentRuleset();
  const found = statuses.has(CONFIG.specialStatusEffects.DEFEATED)
    ? DEAD
    : ruleset.conditions.find(
        ({ status, resembles }) => status && !resembles && statuses.has(systemStatus(status) ?? ""),
      );
  const condition = found?.id ?? plannedEffects(`status:${[...statuses].join()}`)[0]?.condition;
  return condition === undefined ? undefined : { kind: "status", id, condition, ruleset: ruleset.id };
}

const Causes = v.array(StoredCause);

export function causesOn(effect: EffectDoc): ConditionCause[] {
  const id = effect.id ?? "";
  const causes = hasFlag(effect, "causes") ? readFlagOrSkip(effect, "causes", Causes) : causeFromStatus(effect, id);
  return [causes ?? []].flat().map((cause) => ({ ...cause, effect: id, disabled: effect.disabled }));
}

/** The causes that are kept in the actor's flag and have no Active Effect, such as cured ones. */
export function dormantOn(actor: ActorDoc): ConditionCause[] {
  return readFlagOrSkip(actor, "dormant", Causes) ?? [];
}

/**
 * An actor's causes as `saveCauses` last saved them. A cause is one reason for a condition, cover or an aim, such as
 * one of two hits that stunned it.
 */
export function storedCauses(actor: ActorDoc): ConditionCause[] {
  const shown = actor.effects.contents.flatMap(causesOn);
  // A cause that is being moved between an effect and the flag is briefly in both.
  return [...shown, ...dormantOn(actor).filter(({ id }) => !shown.some((cause) => cause.id === id))];
}

/** Every cause of an actor, the cured too, with its clock as of now. */
export function causesOf(actor: ActorDoc | undefined): ConditionCause[] {
  if (!actor) return [];
  return storedCauses(actor).map((cause) =>
    cause.clock ? { ...cause, clock: readClock(actor, cause, cause.clock) } : cause,
  );
}

export function stateOf(actor: ActorDoc | null | undefined): ConditionState {
  return stateFrom(causesOf(actor ?? undefined));
}

/** The causes of one condition that are neither cured nor disabled. */
export function activeCauses(actor: ActorDoc | null | undefined, condition: string): ConditionCause[] {
  return stateOf(actor).active.flatMap((active) => (active.condition === condition ? active.causes : []));
}

const rowsByCondition = new WeakMap<object, Map<string, PartEffect[]>>();

/** The part effects in the GM's own body plans that give this condition. None if the plans cannot be read. */
export function plannedEffects(condition: string): PartEffect[] {
  const plans = ifKnown(ownPlans) ?? [];
  if (!rowsByCondition.has(plans)) {
    const rows = plans.flatMap(({ parts }) => parts.flatMap(({ effects = [] }) => effects));
    const grouped = groupBy(rows, (row) => row.condition);
    rowsByCondition.set(plans, grouped);
  }
  return rowsByCondition.get(plans)?.get(condition) ?? [];
}
