import { type Character, everyActor, findActor, valueAt } from "../foundry/documents.ts";
import { FLAGS } from "../foundry/flags.ts";
import { complainOfRefusal } from "../foundry/language.ts";
import { isCard, type Operation } from "./card.ts";
import { unsettledCards, findHit, type OpenCard, openCard, saveCard } from "./card-store.ts";
import { matchDefeated, removeEffects } from "./effects.ts";
import { marksOf } from "./mark.ts";
import { clearReceipts, makeMoves, movesMade } from "./moves.ts";
import { afterHealing, reconcile } from "./standing.ts";
import { stillWriter } from "./writer.ts";

/** By card id. It saves searching the chat log before each hit. */
const unfinished = new Map<string, Operation>();

/** The operations of cards that this release cannot read. Their receipts stay for one that can. */
let unreadable: string[] = [];

const unfinishedIds = (): string[] => [...[...unfinished.values()].map(({ id }) => id), ...unreadable];

async function changeItems(actor: Character, { addItems, removeItems }: Operation): Promise<void> {
  const lost = removeItems.filter((id) => actor.items.has(id));
  const found = addItems.filter(({ _id }) => !actor.items.has(_id));
  stillWriter();
  if (lost.length > 0) await actor.deleteEmbeddedDocuments("Item", lost);
  if (found.length > 0)
    await actor.createEmbeddedDocuments("Item", found as unknown as Item.CreateData[], { keepId: true });
}

/** Replaces what an Apply planned to move with what it really has. */
export function recordMoves({ card }: OpenCard, operation: Operation): void {
  const { hit } = findHit(card, operation.hit);
  const made = movesMade(findActor(operation.actor), operation);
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
    await makeMoves(actor, operation);
    await changeItems(actor, operation);
    await removeEffects(actor, operation.removeEffects);
    await reconcile(actor, operation.addEffects, ruleset);
    if (operation.concernsDeath) await matchDefeated(actor);
    if (operation.undo) await afterHealing(actor);
  }
  recordMoves(open, operation);
  open.card.operation = null;
  if (game.messages.has(open.id)) await saveCard(open);
  unfinished.delete(open.id);
  if (actor) await clearReceipts(actor, unfinishedIds());
}

/** A hit must be worked out against what the one before it left, even if that one was interrupted. */
export async function finishEarlier(actor: Character, except: OpenCard): Promise<void> {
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
  operation.concernsDeath ||= [...removed, ...operation.addEffects].some(({ mark }) => mark.condition === "dead");
  open.card.operation = operation;
  await saveCard(open);
  await finish(open);
}

/** For a new writer, and after a failed write. */
export async function finishAll(): Promise<void> {
  const cards = unsettledCards().filter(({ card }) => card.operation);
  unfinished.clear();
  for (const { id, card } of cards) if (card.operation) unfinished.set(id, card.operation);
  unreadable = game.messages
    .filter((message) => isCard(message) && !unfinished.has(message.id))
    .flatMap((message) => [valueAt(message, `${FLAGS}.card.operation.id`)].filter((id) => typeof id === "string"));
  for (const open of cards) await finish(open).catch(complainOfRefusal);
  for (const actor of everyActor()) await clearReceipts(actor, unfinishedIds());
}
