import * as v from "valibot";
import type { ActorDoc, EffectDoc } from "../../foundry/documents.ts";
import { hasFlag, readFlagOrSkip } from "../../foundry/flags.ts";
import { currentRuleset, ownPlans } from "../../foundry/settings.ts";
import { hostStatus } from "../../hosts/current.ts";
import { DEAD } from "../../rules/condition.ts";
import { PartEffect } from "../../rules/effects.ts";
import { readClock } from "./clock.ts";
import { type Cause, Mark, StoredCause } from "./mark.ts";
import { stateFrom, type VictimState } from "./state.ts";
import { ifKnown } from "./victim.ts";

/** A status that was set on the token HUD is one more cause of our condition of that name, or of a body plan's. */
function causeFromStatus({ statuses }: EffectDoc, id: string): Cause | undefined {
  if (statuses.size !== 1) return undefined;
  const ruleset = currentRuleset();
  const found = statuses.has(CONFIG.specialStatusEffects.DEFEATED)
    ? DEAD
    : ruleset.conditions.find(
        ({ status, resembles }) => status && !resembles && statuses.has(hostStatus(status) ?? ""),
      );
  const condition = found?.id ?? plannedEffects(`status:${[...statuses].join()}`)[0]?.condition;
  return condition === undefined ? undefined : { id, condition, ruleset: ruleset.id, foreign: true };
}

/** An effect without the flag `causes` has one cause: its `mark`, under the effect's own id. */
export function causesOn(effect: EffectDoc): Cause[] {
  const id = effect.id ?? "";
  const mark = readFlagOrSkip(effect, "mark", Mark);
  const only = hasFlag(effect, "mark") ? mark && { ...mark, id } : causeFromStatus(effect, id);
  const causes = only ? (readFlagOrSkip(effect, "causes", v.array(StoredCause)) ?? [only]) : [];
  return causes.map((cause) => ({ ...cause, effect: id, disabled: effect.disabled }));
}

/** Every cause on an actor, with its clock as of now. */
export function causesOf(actor: ActorDoc | undefined): Cause[] {
  if (!actor) return [];
  return actor.effects.contents
    .flatMap(causesOn)
    .map((cause) => (cause.clock ? { ...cause, clock: readClock(actor, cause, cause.clock) } : cause));
}

export function stateOf(actor: ActorDoc | null | undefined): VictimState {
  return stateFrom(causesOf(actor ?? undefined));
}

/** The causes of one condition whose effects are not disabled. */
export function activeCauses(actor: ActorDoc | null | undefined, condition: string): Cause[] {
  return causesOf(actor ?? undefined).filter((cause) => !cause.disabled && cause.condition === condition);
}

/** The rows of the GM's own plans that bring this condition. Plans that cannot be read are refused where they are used. */
export function plannedEffects(condition: string): PartEffect[] {
  const parts = ifKnown(ownPlans)?.flatMap((plan) => plan.parts) ?? [];
  return parts.flatMap(({ effects = [] }) => effects.filter((effect) => effect.condition === condition));
}
