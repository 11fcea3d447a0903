import { idFor } from "../../foundry/chat.ts";
import { roll } from "../../foundry/dice.ts";
import { type ActorDoc, nameOf, requireActor } from "../../foundry/documents.ts";
import { statName } from "../../foundry/language.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { planOf } from "../../hosts/body.ts";
import { findPart } from "../../rules/body-plan.ts";
import { DEAD } from "../../rules/condition.ts";
import { requireCondition } from "../../rules/hurt.ts";
import type { Save } from "../../rules/injury.ts";
import { conditionById } from "../../rules/rulesets.ts";
import { Refusal, text } from "../../rules/text.ts";
import { checkTurns } from "../card/read-hurt.ts";
import { rollSave, saveDice } from "../card/saves.ts";
import { afflicted } from "../victim/afflicted.ts";
import { causesOf, stateOf } from "../victim/causes.ts";
import { setFrozen, startClock } from "../victim/clock.ts";
import { conditionName } from "../victim/labels.ts";
import { penaltyOf } from "../victim/lasting-injury.ts";
import type { Cause } from "../victim/mark.ts";
import { type Held, heldById, obstacleTo, stateFrom } from "../victim/state.ts";
import { sequelOf } from "../victim/victim.ts";
import { forEachAlone } from "../writer/failures.ts";
import { postNotice } from "../writer/messages.ts";
import type { RequestFor } from "../writer/request.ts";
import { changeConditions, removeCauses, sequelId } from "./change.ts";
import { saveCauses } from "./effects.ts";
import { afterTreating, noteTracks } from "./healing.ts";
import { carryPenalties } from "./penalties.ts";

/** Ends a condition with all its causes. Nothing happens when it has ended already. */
export async function endCondition(actor: ActorDoc, id: string): Promise<void> {
  const state = stateOf(actor);
  const held = heldById(state, id);
  if (!held) return;
  const obstacle = obstacleTo(state, held);
  if (obstacle) throw new Refusal(obstacle);
  if (conditionById(held.condition).remedy === "treat") {
    const brought = held.causes.filter(({ foreign }) => !foreign);
    const isSetByHand = (cause: Cause): boolean => cause.foreign === true && cause.condition === held.condition;
    await changeConditions(actor, (causes) => afterTreating(causes, brought).filter((cause) => !isSetByHand(cause)));
  } else await removeCauses(actor, (cause) => held.causes.some((each) => each.id === cause.id));
}

/** Changes each cause of one condition. */
async function editHeld(
  actor: ActorDoc,
  id: string,
  edit: (cause: Cause, held: Held) => Cause | Cause[],
): Promise<void> {
  await changeConditions(actor, (causes) => {
    const held = heldById(stateFrom(causes), id);
    return causes.flatMap((cause) => (held?.causes.includes(cause) ? edit(cause, held) : cause));
  });
}

export function freeze(actor: ActorDoc, id: string, frozen: boolean): Promise<void> {
  return editHeld(actor, id, (cause) => setFrozen(actor, cause, frozen));
}

/** Sets a part's whole lasting penalty, by changing its first die's share. */
export function setPenalty(actor: ActorDoc, id: string, total: number): Promise<void> {
  return editHeld(actor, id, (cause, { lead, causes }) => {
    const isFirst = (each: Cause): boolean => (each.group ?? each.id) === (lead.group ?? lead.id);
    return isFirst(cause) ? { ...cause, penalty: total - penaltyOf(causes.filter((each) => !isFirst(each))) } : cause;
  });
}

/** Whether the victim makes a sequel's save. The die is stored before it counts, and the owner is told. */
async function saveAgainst(actor: ActorDoc, lead: Cause, condition: string, save: Save): Promise<boolean> {
  const sequelRoll = lead.sequelRoll ?? (await roll(saveDice(lead.ruleset, save).formula))?.total ?? 0;
  await editHeld(actor, lead.id, (cause) => (cause.id === lead.id ? { ...cause, sequelRoll } : cause));
  const { passed } = rollSave(lead.ruleset, save, () => sequelRoll);
  const data = { name: nameOf(actor), stat: statName(save.stat), roll: sequelRoll, chance: save.chance };
  const line = text(passed ? "notice.sequel.passed" : "notice.sequel.failed", {
    ...data,
    condition: conditionName({ condition }),
  });
  await postNotice(idFor("sequel-save", actor.uuid, lead.id), { kind: "report", lines: [line] }, actor);
  return passed;
}

/** The GM confirms what follows a condition whose time is up, such as the death at the end of a coma. */
export async function confirmSequel(actor: ActorDoc, id: string): Promise<void> {
  const state = stateOf(actor);
  const { lead } = heldById(state, id) ?? {};
  const sequel = lead && sequelOf(actor, lead);
  // A save may be called for early, as when somebody fights on through the pain.
  if (!sequel || state.isDead || !(lead.asked === true || sequel.save)) return;
  const { condition, save } = sequel;
  const isSpared = save && (await saveAgainst(actor, lead, condition, save));
  await editHeld(actor, lead.id, (cause) => {
    if (cause.id !== lead.id && !cause.asked) return cause;
    const { ruleset, group, token } = cause;
    const follows = { id: sequelId(cause.id), condition, ruleset, group, token, outright: condition === DEAD.id };
    // An early save does not shorten the condition itself.
    return [...(save && cause.clock ? [{ ...cause, sequel: null }] : []), ...(isSpared ? [] : [follows])];
  });
}

/** Removes every effect that the module made, for a GM who is switching it off. */
export async function clearConditions(): Promise<void> {
  await forEachAlone(afflicted(true), async (actor) => {
    await saveCauses(
      actor,
      causesOf(actor).filter(({ foreign }) => foreign),
    );
    await carryPenalties(actor);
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
  const mark = {
    condition: value.id,
    ruleset: ruleset.id,
    token: actor.token?.uuid,
    part: part?.id,
    partName: part?.name,
  };
  const clock = count === undefined ? undefined : startClock(actor, mark, Math.max(1, Math.floor(count)), "turns");
  await noteTracks(actor);
  await changeConditions(actor, (causes) => [...causes, { ...mark, id, clock, outright: value.id === DEAD.id }]);
}
