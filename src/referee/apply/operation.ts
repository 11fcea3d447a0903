import { type ActorDoc, findActor, type MessageDoc } from "../../foundry/documents.ts";
import { FLAGS } from "../../foundry/flags.ts";
import { callAllHooks } from "../../foundry/hooks.ts";
import { notifyError } from "../../foundry/notify.ts";
import { at, listAt, textAt } from "../../hosts/reading/sheet.ts";
import { DEAD } from "../../rules/condition.ts";
import { groupBy } from "../../rules/group-by.ts";
import { assess } from "../card/assess.ts";
import { type HitOnCard, hitsOf, isCard, type Operation, operationsOf } from "../card/card.ts";
import { forecasts } from "../card/forecast.ts";
import { hitReport } from "../card/hook-reports.ts";
import { type OpenCard, openCard, unsettledCards } from "../card/open.ts";
import { changeConditions, matchDefeated, sequelId } from "../conditions/change.ts";
import { Vetoed } from "../conditions/effects.ts";
import { noteTracks, offerRevivalIfDoubtful, withoutIdleDeaths } from "../conditions/healing.ts";
import { tellOfDeathsOn } from "../conditions/tell-of-death.ts";
import { causesOf } from "../victim/causes.ts";
import type { Cause } from "../victim/mark.ts";
import { seenTracks } from "../victim/seen-tracks.ts";
import { Replaced } from "../writer/connection.ts";
import { Failures } from "../writer/failures.ts";
import { saveCard } from "../writer/messages.ts";
import { createEmbedded, deleteEmbedded } from "../writer/writes.ts";
import { changesMade, makeChanges } from "./track-changes.ts";

/** The unfinished operations by card id, so that no hit has to search the chat log for them. */
const unfinished = new Map<string, Operation[]>();

/** The operations of cards that this release cannot read. Their receipts stay for one that can. */
let unreadable: string[] = [];

const unfinishedIds = (): string[] => [...[...unfinished.values()].flat().map(({ id }) => id), ...unreadable];

export function blankOperation(actor: ActorDoc): Operation & { hits: string[] } {
  const lists = { hits: [], moves: [], addEffects: [], removeEffects: [], addItems: [], removeItems: [] };
  return { id: foundry.utils.randomID(), actor: actor.uuid, undo: false, concernsDeath: false, ...lists };
}

function hitsIn({ card }: OpenCard, { hits }: Operation): HitOnCard[] {
  const ids = new Set(hits);
  return hitsOf(card).filter(({ hit }) => ids.has(hit.id));
}

/** Replaces what an Apply planned to move with what it really has. */
export function recordChanges(open: OpenCard, operation: Operation): void {
  const made = groupBy(changesMade(findActor(operation.actor), operation), ({ hit }) => hit);
  const planned = groupBy(operation.moves, ({ hit }) => hit);
  for (const { hit } of hitsIn(open, operation)) {
    const stored = [...(hit.wound?.moves ?? []), ...hit.outcomes.flatMap(({ moves }) => moves)];
    for (const { track } of planned.get(hit.id) ?? []) {
      // A hit's earlier operations may have moved the same track, as when a second item of one stack is lost.
      const move = stored.findLast((each) => each.track === track);
      const real = made.get(hit.id)?.find((each) => each.track === track);
      const { from, to, wanted } = real ?? { from: move?.from, to: move?.from, wanted: undefined };
      Object.assign(move ?? {}, { from, to, wanted }, !real && { dealt: undefined });
    }
  }
}

function causesRemovedBy({ removeEffects }: Operation): Set<string> {
  return new Set(removeEffects.flatMap((id) => [id, sequelId(id)]));
}

async function changeCauses(open: OpenCard, actor: ActorDoc, operation: Operation): Promise<void> {
  const removed = causesRemovedBy(operation);
  const added = operation.addEffects.map(({ id, mark }) => ({ ...mark, id }));
  const edit = (causes: Cause[]): Cause[] => {
    const isNewToTheDead = ({ id, standing }: Cause): boolean =>
      standing === true && operation.standing?.includes(id) === false;
    const left = causes.filter((cause) => !removed.has(cause.id) && !isNewToTheDead(cause));
    return [...(operation.undo ? withoutIdleDeaths(actor, left) : left), ...added];
  };
  try {
    await changeConditions(actor, edit, open.card.ruleset, !operation.undo);
  } catch (error) {
    if (!(error instanceof Vetoed)) throw error;
    notifyError(error);
    const held = new Set(causesOf(actor).map(({ id }) => id));
    const brought = hitsIn(open, operation).flatMap(({ hit }) => hit.outcomes.flatMap((outcome) => outcome.brought));
    for (const each of brought) if (added.some(({ id }) => id === each.effect && !held.has(id))) each.vetoed = true;
  }
}

/** Every step can be repeated without harm, so it does not matter where an earlier try stopped. */
async function carryOut(open: OpenCard, operation: Operation): Promise<void> {
  const actor = findActor(operation.actor);
  if (!actor) return;
  await makeChanges(actor, operation, unfinishedIds());
  await deleteEmbedded(
    actor,
    "Item",
    operation.removeItems.filter((id) => actor.items.has(id)),
  );
  await createEmbedded(
    actor,
    "Item",
    operation.addItems.filter(({ _id }) => !actor.items.has(_id)),
  );
  if (operation.addEffects.length > 0 || seenTracks(actor)) await noteTracks(actor, open.card.ruleset);
  await changeCauses(open, actor, operation);
  if (operation.concernsDeath) await matchDefeated(actor);
  if (open.card.heals && !operation.undo) await offerRevivalIfDoubtful(actor, true);
  else if (operation.undo) await offerRevivalIfDoubtful(actor);
  else if (actor.hasPlayerOwner) await tellOfDeathsOn(open, actor);
}

function announce(open: OpenCard, done: readonly Operation[]): void {
  const applied = new Set(done.flatMap(({ undo, quiet, hits = [] }) => (undo || quiet ? [] : hits)));
  const forecastOf = forecasts(open.card);
  for (const placed of hitsOf(open.card).filter(({ hit }) => applied.has(hit.id)))
    callAllHooks("hit-locations.apply", hitReport(open.id, assess(placed, forecastOf)));
}

/** Carries out a card's operations side by side, or only one actor's. Those that fail stay on the card. */
export async function finish(open: OpenCard, only?: ActorDoc): Promise<void> {
  const all = operationsOf(open.card);
  const due = all.filter(({ actor }) => !only || actor === only.uuid);
  if (all.length === 0) unfinished.delete(open.id);
  if (due.length === 0) return;
  unfinished.set(open.id, all);
  const failures = new Failures();
  const run = (operation: Operation): Promise<void> =>
    carryOut(open, operation).catch((error: unknown) => {
      // A victim who was deleted in the meantime has nothing more to lose.
      if (error instanceof Replaced || findActor(operation.actor)) throw error;
    });
  const succeeded = await Promise.all(due.map((operation) => failures.catching(() => run(operation))));
  const done = due.filter((_, index) => succeeded[index]);
  if (done.length > 0) {
    for (const operation of done) recordChanges(open, operation);
    const left = all.filter((operation) => !done.includes(operation));
    open.card.operations = left;
    await saveCard(open);
    if (left.length > 0) unfinished.set(open.id, left);
    else unfinished.delete(open.id);
    announce(open, done);
  }
  failures.throwAny();
}

/** A hit must be worked out against what the one before it left, even if that one was interrupted. */
export async function finishEarlier(actor: ActorDoc, except: Pick<OpenCard, "id">): Promise<void> {
  for (const [id, operations] of [...unfinished]) {
    if (!game.messages.has(id)) unfinished.delete(id);
    else if (id !== except.id && operations.some((each) => each.actor === actor.uuid))
      await finish(openCard(id), actor);
  }
}

export function isUnfinished({ card }: OpenCard, actor: ActorDoc): boolean {
  return operationsOf(card).some((operation) => operation.actor === actor.uuid);
}

/** Stores the operations together with the card's new state, then carries them out. */
export async function operate(open: OpenCard, operations: readonly Operation[]): Promise<void> {
  if (operations.length === 0) return;
  for (const operation of operations) {
    const ids = causesRemovedBy(operation);
    const causes = causesOf(findActor(operation.actor));
    const removed = causes.filter(({ id }) => ids.has(id));
    if (operation.addEffects.some(({ mark }) => mark.condition === DEAD.id))
      operation.standing = causes.flatMap(({ id, standing }) => (standing ? id : []));
    const marks = [...removed, ...operation.addEffects.map(({ mark }) => mark)];
    operation.concernsDeath ||= marks.some(({ condition }) => condition === DEAD.id);
  }
  open.card.operations = [...operationsOf(open.card), ...operations];
  unfinished.set(open.id, open.card.operations);
  await saveCard(open);
  await finish(open);
}

/** Whether a card holds an operation that this tab did not begin: a closed tab's last write may arrive late. */
export function hasStrayOperation(message: MessageDoc): boolean {
  const known = unfinished.get(message.id ?? "") ?? [];
  return listAt(message, `${FLAGS}.card.operations`).some((each) => !known.some(({ id }) => id === textAt(each, "id")));
}

/** Finishes every unfinished operation. It runs when a writer takes office, and after a failed write. */
export async function finishAll(): Promise<void> {
  const cards = unsettledCards().filter(({ card }) => operationsOf(card).length > 0);
  unfinished.clear();
  for (const { id, card } of cards) unfinished.set(id, operationsOf(card));
  unreadable = game.messages
    .filter((message) => isCard(message) && !unfinished.has(message.id))
    .flatMap((message) => [at(message, `${FLAGS}.card.operation`), ...listAt(message, `${FLAGS}.card.operations`)])
    .flatMap((operation) => textAt(operation, "id") || []);
  const failures = new Failures();
  for (const open of cards) await failures.catching(() => finish(open));
  failures.throwAny();
}
