import { idFor } from "../../foundry/chat.ts";
import { roll } from "../../foundry/dice.ts";
import { type ActorDoc, nameOf, requireActor } from "../../foundry/documents.ts";
import { statName } from "../../foundry/language.ts";
import { notify } from "../../foundry/notify.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { planOf } from "../../adapters/body.ts";
import { findPart } from "../../rules/body/body-plan.ts";
import { asCondition, type ConditionCause, type CauseOf, type HitCause } from "../../rules/conditions/cause.ts";
import {
  afterTreating,
  conditionKey,
  type ActiveCondition,
  activeConditionById,
  obstacleTo,
  stateFrom,
} from "../../rules/conditions/state.ts";
import { DEAD } from "../../rules/conditions/condition.ts";
import { ifKnown } from "../../rules/values/field.ts";
import { requireCondition } from "../../rules/damage/hurt.ts";
import type { Save } from "../../rules/damage/injury.ts";
import { conditionById, rulesetById } from "../../rules/rulesets.ts";
import { rollSave, saveDice } from "../../rules/dice/saves.ts";
import { Refusal, text } from "../../rules/values/text.ts";
import { checkTurns } from "../card/reading/read-hurt.ts";
import { historyOf } from "../health/sheet.ts";
import { actorsWithConditions } from "../creature/find-actors.ts";
import { activeCauses, causesOf, stateOf } from "../creature/causes.ts";
import { setFrozen, startClock } from "../creature/clock.ts";
import { conditionName } from "../creature/labels.ts";
import { penaltyOf } from "../creature/lasting-injury.ts";
import { sequelOf } from "../creature/creature.ts";
import { forEachSettled } from "../writer/failures.ts";
import { saveLog } from "../writer/logs.ts";
import { postNotice } from "../writer/messages.ts";
import type { RequestFor } from "../writer/request.ts";
import { changeConditions, syncDefeated, sequelId } from "./change.ts";
import { logOutsideEdits, cancelHitDeaths } from "./healing.ts";
import { syncPenalties } from "./penalties.ts";
import { setNumbers } from "./sheet.ts";
import { saveCauses } from "./store.ts";

/** Takes away a condition's causes, also those that a healing has cured: undoing that must not bring it back. */
function without(causes: readonly ConditionCause[], key: string): ConditionCause[] {
  const cured = causes.filter((cause) => conditionKey(cause) === key && asCondition(cause)?.curedBy !== undefined);
  return afterTreating(causes, cured).filter((cause) => cause.disabled === true || conditionKey(cause) !== key);
}

/** Clears the tracks behind a condition that no healing ends. */
async function clearResources(actor: ActorDoc, causes: readonly ConditionCause[]): Promise<void> {
  for (const cause of causes) {
    if (cause.kind !== "sheet" || !cause.clears) continue;
    await setNumbers(
      rulesetById(cause.ruleset),
      actor,
      Object.fromEntries(cause.clears.map((resource) => [resource, 0])),
    );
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
    if (conditionById(active.condition).remedy !== "treat") return without(causes, key);
    const own = causes.filter((cause) => conditionKey(cause) === key && !cause.disabled);
    const brought = own.filter(({ kind }) => kind === "condition");
    // Treatment may leave some of the condition, as an eye's two rounds of incapacitation.
    return afterTreating(causes, brought).filter((cause) => cause.kind !== "status" || !own.includes(cause));
  });
}

/** After a user switched or deleted an effect: the tracker follows a death, and what follows from the sheet comes back. */
export async function followEffect(actor: ActorDoc, cause: ConditionCause, wasDeleted: boolean): Promise<void> {
  const { condition } = cause;
  const key = conditionKey(cause);
  const isOver = wasDeleted && !causesOf(actor).some((each) => each.effect && conditionKey(each) === key);
  if (condition === DEAD.id) await syncDefeated(actor);
  if (condition === DEAD.id && isOver) await cancelHitDeaths(actor);
  if (isOver) await clearResources(actor, [cause]);
  await changeConditions(actor, (causes) => (isOver ? without(causes, key) : causes));
  if (wasDeleted && cause.kind === "sheet" && activeCauses(actor, condition).length > 0)
    notify(text("conditions.cameBack", { name: nameOf(actor), condition: conditionName({ condition }) }));
}

/** Changes each cause of one condition. */
async function editCondition(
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

/** Sets a part's whole lasting penalty, by changing its first die's share. */
export function setPenalty(actor: ActorDoc, id: string, total: number): Promise<void> {
  return editCondition(actor, id, (cause, { mainCause, causes }) => {
    const isFirst = (each: ConditionCause): each is CauseOf<"injury"> =>
      each.kind === "injury" && mainCause.kind === "injury" && each.group === mainCause.group;
    return isFirst(cause) ? { ...cause, penalty: total - penaltyOf(causes.filter((each) => !isFirst(each))) } : cause;
  });
}

/** Whether the victim makes a sequel's save. The die is stored before it counts, and the owner is told. */
async function saveAgainst(actor: ActorDoc, mainCause: HitCause, condition: string, save: Save): Promise<boolean> {
  const sequelRoll = mainCause.sequelRoll ?? (await roll(saveDice(mainCause.ruleset, save).formula))?.total ?? 0;
  await editCondition(actor, mainCause.id, (cause) =>
    cause.kind === "condition" && cause.id === mainCause.id ? { ...cause, sequelRoll } : cause,
  );
  const { passed } = rollSave(mainCause.ruleset, save, () => sequelRoll);
  const data = { name: nameOf(actor), stat: statName(save.stat), roll: sequelRoll, chance: save.chance };
  const line = text(passed ? "notice.sequel.passed" : "notice.sequel.failed", {
    ...data,
    condition: conditionName({ condition }),
  });
  await postNotice(idFor("sequel-save", actor.uuid, mainCause.id), { kind: "report", lines: [line] }, actor);
  return passed;
}

/** The GM confirms what follows a condition whose time is up, such as the death at the end of a coma. */
export async function confirmSequel(actor: ActorDoc, id: string): Promise<void> {
  const state = stateOf(actor);
  const mainCause = asCondition(activeConditionById(state, id)?.mainCause);
  const sequel = mainCause && sequelOf(actor, mainCause);
  // A save may be called for early, as when somebody fights on through the pain.
  if (!sequel || state.isDead || !(mainCause.asked === true || sequel.save)) return;
  const { condition, save } = sequel;
  const entry = ifKnown(() => historyOf(rulesetById(mainCause.ruleset), actor))?.entries.at(-1)?.id;
  const isSpared = save && (await saveAgainst(actor, mainCause, condition, save));
  await editCondition(actor, mainCause.id, (cause) => {
    if (cause.kind !== "condition" || (cause.id !== mainCause.id && !cause.asked)) return cause;
    const { kind, ruleset, group, token } = cause;
    const follows = { kind, id: sequelId(cause.id), condition, ruleset, group, token, entry };
    // An early save does not shorten the condition itself.
    return [...(save && cause.clock ? [{ ...cause, sequel: undefined }] : []), ...(isSpared ? [] : [follows])];
  });
}

/** Removes every effect that the module made, for a GM who is switching it off. */
export async function clearConditions(): Promise<void> {
  await forEachSettled(actorsWithConditions(true), async (actor) => {
    await saveCauses(
      actor,
      causesOf(actor).filter(({ kind }) => kind === "status"),
    );
    await syncPenalties(actor);
  });
}

/** The GM gives a condition by hand. `id` is its cause's, so that asking again adds nothing. */
export async function afflict({ actor: uuid, id, part: partId, value }: RequestFor<"afflict">): Promise<void> {
  const [ruleset, actor] = [currentRuleset(), requireActor(uuid)];
  const { turns } = value;
  requireCondition(value.id);
  checkTurns(turns);
  const count = turns ? (await roll(turns))?.total : undefined;
  if (turns && count === undefined) throw new Refusal("refusal.formula", { formula: turns });
  const part = conditionById(value.id).local && findPart(planOf(ruleset, actor).plan, partId);
  const place = { ruleset: ruleset.id, token: actor.token?.uuid };
  const clock = count === undefined ? undefined : startClock(actor, place, Math.max(1, Math.floor(count)), "turns");
  await logOutsideEdits(actor);
  const history = historyOf(ruleset, actor);
  // Only a log can tell a later healing from the numbers as they are now.
  if (history.isNew) await saveLog(history);
  const entry = history.entries.at(-1)?.id;
  const given = { id, condition: value.id, part: part?.id, partName: part?.name, clock, entry };
  await changeConditions(actor, (causes) => [...causes, { kind: "condition", ...place, ...given }]);
}
