import { type ActorDoc, everyActor, findActor, valueAt } from "../../foundry/documents.ts";
import { FLAGS } from "../../foundry/flags.ts";
import { notifyRefusal } from "../../foundry/notify.ts";
import { DEAD } from "../../rules/condition.ts";
import { isCard, type Operation } from "../card/card.ts";
import { findHit, openCard, type OpenCard, unsettledCards } from "../card/open.ts";
import { matchDefeated, removeEffects } from "../conditions/effects.ts";
import { afterHealing, reconcile } from "../conditions/healing.ts";
import { marksOf } from "../victim/mark.ts";
import { saveCard } from "../writer/messages.ts";
import { createEmbedded, deleteEmbedded } from "../writer/writes.ts";
import { changesMade, clearReceipts, makeChanges } from "./track-changes.ts";

/** The unfinished operations by card id, so that no hit has to search the chat log for them. */
const unfinished = new Map<string, Operation>();

/** The operations of cards that this release cannot read. Their receipts stay for one that can. */
let unreadable: string[] = [];

const unfinishedIds = (): string[] => [...[...unfinished.values()].map(({ id }) => id), ...unreadable];

async function changeItems(actor: ActorDoc, { addItems, removeItems }: Operation): Promise<void> {
  const lost = removeItems.filter((id) => actor.items.has(id));
  const found = addItems.filter(({ _id }) => !actor.items.has(_id));
  await deleteEmbedded(actor, "Item", lost);
  await createEmbedded(actor, "Item", found);
}

/** Replaces what an Apply planned to move with what it really has. */
export function recordChanges({ card }: OpenCard, operation: Operation): void {
  const { hit } = findHit(card, operation.hit);
  const made = changesMade(findActor(operation.actor), operation);
  for (const move of [...(hit.wound?.moves ?? []), ...hit.outcomes.flatMap(({ moves }) => moves)]) {
    Object.assign(
      move,
      made.find(({ track }, index) => track === move.track && operation.moves[index]?.from === move.from),
    );
  }
}

/** Every step can be repeated without harm, so it does not matter where an earlier try stopped. */
export async function finish(open: OpenCard): Promise<void> {
  const { operation, ruleset } = open.card;
  if (!operation) return;
  unfinished.set(open.id, operation);
  const actor = findActor(operation.actor);
  if (actor) {
    await makeChanges(actor, operation);
    await changeItems(actor, operation);
    await removeEffects(actor, operation.removeEffects);
    await reconcile(actor, operation.addEffects, ruleset);
    if (operation.concernsDeath) await matchDefeated(actor);
    if (operation.undo) await afterHealing(actor);
  }
  recordChanges(open, operation);
  open.card.operation = null;
  if (game.messages.has(open.id)) await saveCard(open);
  unfinished.delete(open.id);
  if (actor) await clearReceipts(actor, unfinishedIds());
}

/** A hit must be worked out against what the one before it left, even if that one was interrupted. */
export async function finishEarlier(actor: ActorDoc, except: OpenCard): Promise<void> {
  for (const [id, operation] of unfinished) {
    if (!game.messages.has(id)) unfinished.delete(id);
    else if (operation.actor === actor.uuid && id !== except.id) await finish(openCard(id));
  }
}

/** Stores the plan together with the card's new state, then carries it out. */
export async function operate(
  open: OpenCard,
  plan: Pick<Operation, "hit" | "actor"> & Partial<Operation>,
): Promise<void> {
  const blank = { undo: false, moves: [], addEffects: [], removeEffects: [], addItems: [], removeItems: [] };
  const operation = { id: foundry.utils.randomID(), concernsDeath: false, ...blank, ...plan };
  const removed = marksOf(findActor(plan.actor)).filter(({ id }) => operation.removeEffects.includes(id));
  operation.concernsDeath ||= [...removed, ...operation.addEffects].some(({ mark }) => mark.condition === DEAD.id);
  open.card.operation = operation;
  await saveCard(open);
  await finish(open);
}

/** Finishes every unfinished operation. It runs when a writer takes office, and after a failed write. */
export async function finishAll(): Promise<void> {
  const cards = unsettledCards().filter(({ card }) => card.operation);
  unfinished.clear();
  for (const { id, card } of cards) if (card.operation) unfinished.set(id, card.operation);
  unreadable = game.messages
    .filter((message) => isCard(message) && !unfinished.has(message.id))
    .flatMap((message) => [valueAt(message, `${FLAGS}.card.operation.id`)].filter((id) => typeof id === "string"));
  for (const open of cards) await finish(open).catch(notifyRefusal);
  for (const actor of everyActor()) await clearReceipts(actor, unfinishedIds());
}
