import { rollTotal } from "../../foundry/dice.ts";
import { type ActorDoc, requireActor } from "../../foundry/documents.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { planOf } from "../../adapters/body.ts";
import { findPart } from "../../rules/body/body-plan.ts";
import type { ConditionCause, CauseOf } from "../../rules/conditions/cause.ts";
import { type ActiveCondition, activeConditionById, stateFrom } from "../../rules/conditions/state.ts";
import { requireCondition } from "../../rules/damage/hurt.ts";
import { conditionById } from "../../rules/rulesets.ts";
import { checkDamage, checkTurns } from "../card/reading/read-hurt.ts";
import { historyOf } from "../health/sheet.ts";
import { actorsWithConditions } from "../creature/find-actors.ts";
import { causesOf } from "../creature/causes.ts";
import { setFrozen, startClock } from "../creature/clock.ts";
import { penaltyOf } from "../creature/lasting-injury.ts";
import { forEachSettled } from "../writer/failures.ts";
import { saveLog } from "../writer/logs.ts";
import type { RequestFor } from "../writer/request.ts";
import { changeConditions, syncTurnCount } from "./change.ts";
import { logOutsideEdits } from "./healing.ts";
import { syncPenalties } from "./penalties.ts";
import { saveCauses } from "./store.ts";

/** Changes each cause of one condition. */
export async function editCondition(
  actor: ActorDoc,
  id: string,
  edit: (cause: ConditionCause, active: ActiveCondition) => ConditionCause | ConditionCause[],
): Promise<void> {
  await changeConditions(actor, (causes) => {
    const active = activeConditionById(stateFrom(causes), id);
    return causes.flatMap((cause) =>
      active?.causes.some((each) => each.id === cause.id) ? edit(cause, active) : cause,
    );
  });
}

export function freeze(actor: ActorDoc, id: string, frozen: boolean): Promise<void> {
  return editCondition(actor, id, (cause) => setFrozen(actor, cause, frozen));
}

/** Sets a part's total lasting penalty by changing the first injury's: −10 and −10, set to −15, become −5 and −10. */
export function setPenalty(actor: ActorDoc, id: string, total: number): Promise<void> {
  return editCondition(actor, id, (cause, { mainCause, causes }) => {
    const isFirst = (each: ConditionCause): each is CauseOf<"injury"> =>
      each.kind === "injury" && mainCause.kind === "injury" && each.group === mainCause.group;
    return isFirst(cause) ? { ...cause, penalty: total - penaltyOf(causes.filter((each) => !isFirst(each))) } : cause;
  });
}

/** Removes every effect that the module made, for a GM who is switching it off. */
export async function clearConditions(): Promise<void> {
  await forEachSettled(actorsWithConditions(true), async (actor) => {
    const statuses = causesOf(actor).filter(({ kind }) => kind === "status");
    await saveCauses(actor, statuses);
    await syncPenalties(actor);
    await syncTurnCount(actor);
  });
}

/** The GM gives a condition by hand. `id` is its cause's, so that asking again adds nothing. */
export async function afflict({ actor: uuid, id, part: partId, value }: RequestFor<"afflict">): Promise<void> {
  const [ruleset, actor] = [currentRuleset(), requireActor(uuid)];
  const { turns, damage } = value;
  requireCondition(value.id);
  checkTurns(turns);
  checkDamage(damage);
  const count = turns ? await rollTotal(turns) : undefined;
  const part = conditionById(value.id).local && findPart(planOf(ruleset, actor).plan, partId);
  const place = { ruleset: ruleset.id, token: actor.token?.uuid };
  const clock = count === undefined ? undefined : startClock(actor, place, Math.max(1, Math.floor(count)), "turns");
  await logOutsideEdits(actor);
  const history = historyOf(ruleset, actor);
  // Only a log can tell a later healing from the numbers as they are now.
  if (history.isNew) await saveLog(history);
  const entry = history.entries.at(-1)?.id;
  const ongoing = damage ? { formula: damage } : undefined;
  const given = { id, condition: value.id, part: part?.id, partName: part?.name, clock, entry, ongoing };
  await changeConditions(actor, (causes) => [...causes, { kind: "condition", ...place, ...given }]);
}
