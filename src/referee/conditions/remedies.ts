import { type ActorDoc, nameOf } from "../../foundry/documents.ts";
import { notify } from "../../foundry/notify.ts";
import { asCondition, type ConditionCause } from "../../rules/conditions/cause.ts";
import { afterTreating, conditionKey, activeConditionById, obstacleTo } from "../../rules/conditions/state.ts";
import { DEAD } from "../../rules/conditions/condition.ts";
import { conditionById, rulesetById } from "../../rules/rulesets.ts";
import { Refusal, text } from "../../rules/values/text.ts";
import { activeCauses, causesOf, stateOf } from "../creature/causes.ts";
import { conditionName } from "../creature/labels.ts";
import { changeConditions, syncDefeated } from "./change.ts";
import { cancelHitDeaths } from "./healing.ts";
import { setNumbers } from "./sheet.ts";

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
