import { idFor } from "../../foundry/chat.ts";
import { type ActorDoc, combatantsOf } from "../../foundry/documents.ts";
import type { ConditionCause } from "../../rules/conditions/cause.ts";
import { obstacleTo, stateFrom } from "../../rules/conditions/state.ts";
import { ifKnown } from "../../rules/values/field.ts";
import { groupBy } from "../../rules/values/group-by.ts";
import { conditionById } from "../../rules/rulesets.ts";
import { causesOf, stateOf } from "../creature/causes.ts";
import { asCreature, rulesetsOf, derivedCauses } from "../creature/creature.ts";
import { dueEachTurn, turnCountFrom, turnCountOf } from "../creature/each-turn.ts";
import { update, updateFlags } from "../writer/writes.ts";
import { syncPenalties } from "./penalties.ts";
import { saveCauses, Vetoed } from "./store.ts";
import { whisperDeath, whisperRevival } from "./death-whispers.ts";

/** Ten minutes of world time. */
const FLEETING_SECONDS = 600;

/** Ends prone, cover and aiming after ten minutes, unless the actor is dead or another condition prevents it. */
function withoutStale(causes: readonly ConditionCause[]): ConditionCause[] {
  const state = stateFrom(causes);
  const isStale = ({ since = Infinity }: ConditionCause): boolean => game.time.worldTime - since >= FLEETING_SECONDS;
  const givenUp = state.active.filter(
    (active) => !state.isDead && active.causes.every(isStale) && !obstacleTo(state, active),
  );
  return causes.filter((cause) => !givenUp.some((active) => active.causes.some(({ id }) => id === cause.id)));
}

/** Updates the conditions that follow from the actor's resources, such as unconscious at 0. The dead have none. */
function withDerived(actor: ActorDoc, causes: readonly ConditionCause[], also?: string): ConditionCause[] {
  const state = stateFrom(causes);
  let result = [...causes];
  for (const ruleset of rulesetsOf(causes, also)) {
    const due = state.isDead ? [] : ifKnown(() => derivedCauses(ruleset, asCreature(ruleset, actor, undefined, state)));
    if (!due) continue;
    const isStale = ({ kind, ruleset: id, id: cause }: ConditionCause): boolean =>
      kind === "sheet" && id === ruleset.id && !due.some((each) => each.id === cause);
    result = [...result.filter((cause) => !isStale(cause)), ...due];
  }
  return result;
}

/** Marks the actor's combatants as defeated while it is dead. */
export async function syncDefeated(actor: ActorDoc, defeated = stateOf(actor).isDead): Promise<void> {
  for (const combatant of game.combats.contents.flatMap((combat) => combatantsOf(combat, actor))) {
    if (combatant.defeated !== defeated) await update(combatant, { defeated });
  }
}

/** Counts an actor's turns for as long as they bring damage or a save. A turn that is under way brings none. */
export async function syncTurnCount(actor: ActorDoc): Promise<void> {
  const isDue = dueEachTurn(actor).length > 0;
  if (isDue !== (turnCountOf(actor) !== undefined))
    await updateFlags(actor, { turns: isDue ? turnCountFrom(actor) : null });
}

/**
 * The one way to change an actor's conditions. `edit` gets their causes and returns the new list. Of two causes with
 * one id the first stays, so adding can be repeated. `also` is the id of another ruleset whose resources may have
 * changed. `byHit` means that a card shows the change, so no whisper or scrolling text does.
 */
export async function changeConditions(
  actor: ActorDoc,
  edit: (causes: ConditionCause[]) => readonly ConditionCause[] = (causes): ConditionCause[] => causes,
  also?: string,
  byHit = false,
): Promise<void> {
  const before = causesOf(actor);
  const edited = withoutStale(withDerived(actor, edit(before), also));
  const after = [...groupBy(edited, ({ id }) => id).values()].map(([cause]) =>
    conditionById(cause.condition).fleeting && cause.kind !== "status"
      ? { ...cause, since: Math.min(cause.since ?? Infinity, game.time.worldTime) }
      : cause,
  );
  const { isDead } = stateFrom(after);
  const deathChanged = isDead !== stateFrom(before).isDead;
  // Update the combat tracker first: once the effects are saved, a second try would see no change to make.
  if (deathChanged) await syncDefeated(actor, isDead);
  try {
    await saveCauses(actor, after, byHit);
  } catch (error) {
    if (deathChanged && error instanceof Vetoed) await syncDefeated(actor);
    throw error;
  }
  await syncPenalties(actor);
  await syncTurnCount(actor);
  if (deathChanged && !byHit) await (isDead ? whisperDeath(actor) : whisperRevival(actor, before));
}

export function removeCauses(actor: ActorDoc, isGone: (cause: ConditionCause) => boolean): Promise<void> {
  return changeConditions(actor, (causes) => causes.filter((cause) => !isGone(cause)));
}

/** The id of the cause that follows when this one runs out. Undo removes both. */
export function sequelId(cause: string): string {
  return idFor("sequel", cause);
}
