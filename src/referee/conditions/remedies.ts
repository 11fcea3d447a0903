import { rollTotal } from "../../foundry/dice.ts";
import { type ActorDoc, nameOf, requireActor } from "../../foundry/documents.ts";
import { notify } from "../../foundry/notify.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { planOf } from "../../adapters/body.ts";
import { findPart } from "../../rules/body/body-plan.ts";
import { asCondition, type ConditionCause, type CauseOf } from "../../rules/conditions/cause.ts";
import {
  afterTreating,
  conditionKey,
  type ActiveCondition,
  activeConditionById,
  obstacleTo,
  stateFrom,
} from "../../rules/conditions/state.ts";
import { DEAD } from "../../rules/conditions/condition.ts";
import { requireCondition } from "../../rules/damage/hurt.ts";
import { conditionById, rulesetById } from "../../rules/rulesets.ts";
import { Refusal, text } from "../../rules/values/text.ts";
import { checkDamage, checkTurns } from "../card/reading/read-hurt.ts";
import { historyOf } from "../health/sheet.ts";
import { actorsWithConditions } from "../creature/find-actors.ts";
import { activeCauses, causesOf, stateOf } from "../creature/causes.ts";
import { setFrozen, startClock } from "../creature/clock.ts";
import { conditionName } from "../creature/labels.ts";
import { penaltyOf } from "../creature/lasting-injury.ts";
import { forEachSettled } from "../writer/failures.ts";
import { saveLog } from "../writer/logs.ts";
import type { RequestFor } from "../writer/request.ts";
import { changeConditions, syncDefeated, syncTurnCount } from "./change.ts";
import { logOutsideEdits, cancelHitDeaths } from "./healing.ts";
import { syncPenalties } from "./penalties.ts";
import { setNumbers } from "./sheet.ts";
import { saveCauses } from "./store.ts";

/** Takes away a condition's causes, also those that a healing has cured: undoing that must not bring it back. */
function withoutCondition(causes: readonly ConditionCause[], key: string): ConditionCause[] {
  const cured = causes.filter((cause) => conditionKey(cause) === key && asCondition(cause)?.curedBy !== undefined);
  return afterTreating(causes, cured).filter((cause) => cause.disabled === true || conditionKey(cause) !== key);
}

/** Zeroes the resources behind a condition that healing cannot end, such as the damage to a deafened ear. */
async function clearResources(actor: ActorDoc, causes: readonly ConditionCause[]): Promise<void> {
  for (const cause of causes) {
    if (cause.kind !== "sheet" || !cause.clears) continue;
    const zeroes = Object.fromEntries(cause.clears.map((resource) => [resource, 0]));
    await setNumbers(rulesetById(cause.ruleset), actor, zeroes);
  }
}

/** Ends a condition with all its causes. Nothing happens when it has ended already. */
export async function endCondition(actor: ActorDoc, id: string): Promise<void> {
  const state = stateOf(actor);
  const active = activeConditionById(state, id);
  if (!active) return;
  const obstacle = obstacleTo(state, active);
  if (obstacle) throw new Refusal(obstacle);
  const key = conditionKey(active.mainCause);
  if (active.condition === DEAD.id) await cancelHitDeaths(actor);
  await clearResources(actor, active.causes);
  await changeConditions(actor, (causes) => {
    if (conditionById(active.condition).remedy !== "treat") return withoutCondition(causes, key);
    const own = causes.filter((cause) => conditionKey(cause) === key && !cause.disabled);
    const brought = own.filter(({ kind }) => kind === "condition");
    // Treatment may leave some of the condition, as an eye's two rounds of incapacitation.
    return afterTreating(causes, brought).filter((cause) => cause.kind !== "status" || !own.includes(cause));
  });
}

/** Reacts to a user toggling or deleting a condition's effect. A condition that follows from the sheet comes back. */
export async function followEffect(actor: ActorDoc, cause: ConditionCause, wasDeleted: boolean): Promise<void> {
  const { condition } = cause;
  const key = conditionKey(cause);
  const isOver = wasDeleted && !causesOf(actor).some((each) => each.effect && conditionKey(each) === key);
  if (condition === DEAD.id) await syncDefeated(actor);
  if (condition === DEAD.id && isOver) await cancelHitDeaths(actor);
  if (isOver) await clearResources(actor, [cause]);
  await changeConditions(actor, (causes) => (isOver ? withoutCondition(causes, key) : causes));
  if (wasDeleted && cause.kind === "sheet" && activeCauses(actor, condition).length > 0)
    notify(text("conditions.cameBack", { name: nameOf(actor), condition: conditionName({ condition }) }));
}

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
