import { idFor } from "../../foundry/chat.ts";
import { type ActorDoc, findActor, type MessageDoc } from "../../foundry/documents.ts";
import { callAllHooks } from "../../foundry/hooks.ts";
import { notifyError } from "../../foundry/notify.ts";
import type { ConditionCause } from "../../rules/conditions/cause.ts";
import { DEAD } from "../../rules/conditions/condition.ts";
import { ifKnown } from "../../rules/values/field.ts";
import { groupBy } from "../../rules/values/group-by.ts";
import { withCures, withDeaths } from "../../rules/health/verdicts.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { assess } from "../card/results/assess.ts";
import { type AnyCard, headerOf, type HitOnCard, hitsOf } from "../card/stored/card.ts";
import { forecasts } from "../card/results/forecast.ts";
import { hitReport } from "../card/results/hook-reports.ts";
import { hasHits, openAnyCard, type OpenCard } from "../card/stored/open.ts";
import type { Operation } from "../card/stored/operation.ts";
import { changeConditions } from "../conditions/change.ts";
import { advanceClocksIfDue } from "../conditions/expiry.ts";
import { logOutsideEdits, offerRevival } from "../conditions/healing.ts";
import { Vetoed } from "../conditions/store.ts";
import { whisperIndirectDeath, whisperDeathsOn } from "../conditions/death-whispers.ts";
import { historyOf, type LiveHistory } from "../health/sheet.ts";
import { activeCauses, causesOf } from "../creature/causes.ts";
import { Replaced } from "../writer/connection.ts";
import { Failures } from "../writer/failures.ts";
import { restoreLog, saveLog } from "../writer/logs.ts";
import { saveCard } from "../writer/messages.ts";
import { unfinished } from "../writer/unfinished.ts";
import { createEmbedded, deleteEmbedded } from "../writer/writes.ts";
import { moveFaller } from "./landing.ts";
import { recordActualChanges } from "./report.ts";
import { changeThroughSystem } from "./system-changes.ts";

// An operation is the plan of an Apply or Undo for one victim. It is saved on the card before the actor is changed, so
// that another tab can finish it if this one closes.

type Open = OpenCard<AnyCard>;

function hitsIn({ card }: Open, { hits }: Operation): HitOnCard[] {
  const ids = new Set(hits);
  return card.kind === "healing" ? [] : hitsOf(card).filter(({ hit }) => ids.has(hit.id));
}

/** Writes an operation's entries to the health logs of the actor and its items, unless they are there already. */
async function writeLogEntries({ card }: Open, actor: ActorDoc, operation: Operation): Promise<void> {
  for (const [item, logWrites] of groupBy(operation.logWrites, (logWrite) => logWrite.item)) {
    const holder = item === undefined ? actor : actor.items.get(item);
    if (!holder) continue;
    await restoreLog(actor, holder);
    const history = historyOf(rulesetById(card.ruleset), actor, holder);
    const entriesBefore = JSON.stringify(history.entries);
    if (operation.systemChanges) history.explain(logWrites);
    else for (const logWrite of logWrites) history.put(logWrite);
    // The entries were there already, but their tab may have closed before it saw the sheet clamp a number at 0.
    if (!operation.systemChanges && JSON.stringify(history.entries) === entriesBefore)
      history.stopAtSheet((floor) => floor === 0);
    recordActualChanges(card, operation, history.isChanged ? await saveLog(history) : history);
  }
}

/** Takes causes back, and with them what the game system granted for them, such as Prone for Unconscious. */
function withoutCauses(causes: readonly ConditionCause[], ids: readonly string[]): ConditionCause[] {
  const kept = causes.filter(({ id }) => !ids.includes(id));
  const holds = (list: readonly ConditionCause[], id: string): boolean => list.some(({ effect }) => effect === id);
  return kept.filter(({ grantedBy }) => grantedBy === undefined || !holds(causes, grantedBy) || holds(kept, grantedBy));
}

/** Adds and removes the operation's conditions, then the cures and deaths that follow from the health log. */
async function changeCauses(open: Open, history: LiveHistory, operation: Operation): Promise<void> {
  const { actor } = history.sheet;
  const { id, verb, addCauses, removeCauses, logWrites } = operation;
  // An entry that is not at the end of the log has changed the past, so later cures must be judged again.
  const changesPast = logWrites.some(
    ({ entry }, index) => history.entries.at(index - logWrites.length)?.id !== entry.id,
  );
  const edit = (causes: ConditionCause[]): ConditionCause[] => {
    const left = withoutCauses(causes, removeCauses);
    const added = addCauses.filter((cause) => !left.some((each) => each.id === cause.id));
    return withDeaths(history, withCures(history, [...left, ...added], changesPast || verb === "undo"), (entry) =>
      idFor("death", id, entry),
    );
  };
  const before = activeCauses(actor, DEAD.id);
  try {
    await changeConditions(actor, edit, open.card.ruleset, verb !== "undo" && !changesPast);
    await whisperIndirectDeath(actor, operation, before);
  } catch (error) {
    if (!(error instanceof Vetoed)) throw error;
    notifyError(error);
    const present = causesOf(actor).map((cause) => cause.id);
    const refused = addCauses.map((cause) => cause.id).filter((each) => !present.includes(each));
    const brought = hitsIn(open, operation).flatMap(({ hit }) => hit.outcomes.flatMap((outcome) => outcome.brought));
    for (const each of brought) if (each.effect && refused.includes(each.effect)) each.vetoed = true;
  }
}

/** Writes one operation to its actor. Each step can be repeated, so it does not matter where an earlier try stopped. */
async function carryOut(open: Open, operation: Operation): Promise<void> {
  const actor = findActor(operation.actor);
  if (!actor) return;
  const missing = operation.addItems.filter(({ _id }) => !actor.items.has(_id));
  const lost = operation.removeItems.filter((id) => actor.items.has(id));
  for (const change of operation.systemChanges ?? [])
    await changeThroughSystem(rulesetById(open.card.ruleset), actor, change);
  await writeLogEntries(open, actor, operation);
  await deleteEmbedded(actor, "Item", lost);
  await createEmbedded(actor, "Item", missing);
  const history = historyOf(rulesetById(open.card.ruleset), actor);
  await changeCauses(open, history, operation);
  for (const shot of new Set(hitsIn(open, operation).map((hitRef) => hitRef.shot))) await moveFaller(shot);
  await offerRevival(history);
  await advanceClocksIfDue(actor);
  if (operation.verb !== "undo" && actor.hasPlayerOwner && hasHits(open)) await whisperDeathsOn(open, actor);
}

/** Calls the `hit-locations.apply` hook for each hit that has been applied. */
function announce(open: Open, done: readonly Operation[]): void {
  if (!hasHits(open)) return;
  const applied = new Set(done.flatMap(({ verb, hits }) => (verb === "apply" ? hits : [])));
  const forecastOf = forecasts(open.card);
  for (const hitRef of hitsOf(open.card).filter(({ hit }) => applied.has(hit.id)))
    callAllHooks("hit-locations.apply", hitReport(open.id, assess(hitRef, forecastOf)));
}

function remember({ id, card }: Open): void {
  if (card.operations.length > 0) unfinished.set(id, card.operations);
  else unfinished.delete(id);
}

/** Carries out a card's operations side by side, or only one actor's. Those that fail stay on the card. */
export async function finishOperations(open: Open, only?: ActorDoc): Promise<void> {
  const { card } = open;
  const due = card.operations.filter(({ actor }) => !only || actor === only.uuid);
  remember(open);
  const failures = new Failures();
  const run = (operation: Operation): Promise<void> =>
    carryOut(open, operation).catch((error: unknown) => {
      // A victim who was deleted in the meantime has nothing more to lose.
      if (error instanceof Replaced || findActor(operation.actor)) throw error;
    });
  const succeeded = await Promise.all(due.map((operation) => failures.catching(() => run(operation))));
  const done = due.filter((_, index) => succeeded[index]);
  if (done.length > 0) {
    card.operations = card.operations.filter((operation) => !done.includes(operation));
    await saveCard(open);
    remember(open);
    announce(open, done);
  }
  failures.throwAny();
}

/** Brings an actor up to date before a hit: finishes other cards' operations on it, and logs edits of its sheet. */
export async function prepareVictim(actor: ActorDoc, card: Pick<AnyCard, "id" | "ruleset">): Promise<void> {
  for (const [id, operations] of [...unfinished]) {
    if (!game.messages.has(id)) unfinished.delete(id);
    else if (id !== card.id && operations.some((each) => each.actor === actor.uuid))
      await finishOperations(openAnyCard(id), actor);
  }
  await logOutsideEdits(actor, card.ruleset);
}

/** Stores the operations together with the card's new state, then carries them out. */
export async function startOperations(open: Open, operations: readonly Operation[]): Promise<void> {
  if (operations.length === 0) return;
  open.card.operations = [...open.card.operations, ...operations];
  remember(open);
  await saveCard(open);
  await finishOperations(open);
}

/** Whether a card holds an operation that this tab did not begin: a closed tab's last write may arrive late. */
export function hasStrayOperation(message: MessageDoc): boolean {
  const known = unfinished.get(message.id ?? "") ?? [];
  return headerOf(message)?.operations.some(({ id }) => !known.some((each) => each.id === id)) === true;
}

/** Finishes every unfinished operation. It runs when a tab becomes the writer, and after a failed write. */
export async function finishAll(): Promise<void> {
  const messages = game.messages.filter((message) => Boolean(headerOf(message)?.operations.length));
  const cards = messages
    .sort((a, b) => a.timestamp - b.timestamp)
    .flatMap(({ id }) => ifKnown(() => openAnyCard(id)) ?? []);
  unfinished.clear();
  cards.forEach(remember);
  const failures = new Failures();
  for (const open of cards) await failures.catching(() => finishOperations(open));
  failures.throwAny();
}
