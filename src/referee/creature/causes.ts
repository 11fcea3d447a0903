import * as v from "valibot";
import { idFor } from "../../foundry/chat.ts";
import type { ActorDoc } from "../../foundry/documents.ts";
import { hasFlag, readFlagOrSkip } from "../../foundry/flags.ts";
import { currentRuleset, ownPlans } from "../../foundry/settings.ts";
import { adapter, systemStatus } from "../../adapters/current.ts";
import type { BodyPlan } from "../../rules/body/body-plan.ts";
import { type ConditionCause, StoredCause } from "../../rules/conditions/cause.ts";
import { stateFrom, type ConditionState, valueOf } from "../../rules/conditions/state.ts";
import { DEAD } from "../../rules/conditions/condition.ts";
import { PartEffect } from "../../rules/damage/effects.ts";
import { ifKnown } from "../../rules/values/field.ts";
import { groupBy } from "../../rules/values/group-by.ts";
import { readClock } from "./clock.ts";
import { type ConditionDoc, conditionDocs, documentState } from "./condition-documents.ts";

/** A status that was set on the token HUD is one more cause of our condition of that name, or of a body plan's. */
function causeFromStatus(all: ReadonlySet<string>, id: string): ConditionCause | undefined {
  // An effect that is stunned, and therefore incapacitated, is still one status.
  const implied = all.size > 1 ? [...all].flatMap((status) => adapter().impliedStatuses?.(status) ?? []) : [];
  const statuses = new Set([...all].filter((status) => !implied.includes(status)));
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

/** A condition whose value somebody has raised is theirs too, and so outlasts the module's causes. */
function withRaise(causes: ConditionCause[], id: string, value = 1): ConditionCause[] {
  const [first] = causes;
  if (!first || value <= (valueOf(causes) ?? 1) || causes.some(({ kind }) => kind === "status")) return causes;
  return [{ kind: "status", id: idFor("raised", id), condition: first.condition, ruleset: first.ruleset }, ...causes];
}

export function causesOn(document: ConditionDoc): ConditionCause[] {
  const id = document.id ?? "";
  const { statuses, disabled, grantedBy, value } = documentState(document);
  const found = hasFlag(document, "causes")
    ? readFlagOrSkip(document, "causes", Causes)
    : causeFromStatus(statuses, id);
  const causes = [found ?? []].flat();
  const place = { effect: id, disabled, ...(grantedBy !== undefined && { grantedBy }) };
  return withRaise(causes, id, value).map((cause) => ({ ...cause, ...place }));
}

/** The causes that are kept in the actor's flag and have no effect or item, such as cured ones. */
export function dormantOn(actor: ActorDoc): ConditionCause[] {
  return readFlagOrSkip(actor, "dormant", Causes) ?? [];
}

/**
 * An actor's causes as `saveCauses` last saved them. A cause is one reason for a condition, cover or an aim, such as
 * one of two hits that stunned it.
 */
export function storedCauses(actor: ActorDoc): ConditionCause[] {
  const shown = conditionDocs(actor).flatMap(causesOn);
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

function effectsGiving(condition: string, plans: readonly BodyPlan[]): PartEffect[] {
  if (!rowsByCondition.has(plans)) {
    const rows = plans.flatMap((plan) => [plan, ...plan.parts]).flatMap(({ effects = [] }): PartEffect[] => effects);
    const grouped = groupBy(rows, (row) => row.condition);
    rowsByCondition.set(plans, grouped);
  }
  return rowsByCondition.get(plans)?.get(condition) ?? [];
}

/** The effects that give this condition in the GM's own body plans, if those can be read, and in the game system's. */
export function plannedEffects(condition: string): PartEffect[] {
  return [ifKnown(ownPlans), adapter().plans].flatMap((plans) => (plans ? effectsGiving(condition, plans) : []));
}
