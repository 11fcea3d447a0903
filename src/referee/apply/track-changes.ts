import * as v from "valibot";
import type { ActorDoc, ItemDoc } from "../../foundry/documents.ts";
import { flagPatch, readFlag, readFlagOrSkip } from "../../foundry/flags.ts";
import { cellPatch, holderOf, readCell } from "../../hosts/stats.ts";
import { Refusal } from "../../rules/text.ts";
import type { Operation, TrackChange } from "../card/card.ts";
import { restart } from "../card/planned-change.ts";
import { update, updateFlags } from "../writer/writes.ts";

/** Written together with the numbers, so that a second try can tell that they were changed. */
const Receipts = v.array(
  v.object({ id: v.string(), moved: v.array(v.object({ track: v.string(), from: v.number(), to: v.number() })) }),
);

function receiptOn(
  holder: ActorDoc | ItemDoc | undefined,
  operation: Operation,
): v.InferOutput<typeof Receipts>[number] | undefined {
  return holder && readFlag(holder, "operations", Receipts)?.find(({ id }) => id === operation.id);
}

/** An operation's moves as far as they have really happened. */
export function changesMade(actor: ActorDoc | undefined, operation: Operation): TrackChange[] {
  return operation.moves.map((move) => {
    const made =
      actor && receiptOn(holderOf(actor, move.cell), operation)?.moved.find(({ track }) => track === move.track);
    return { ...move, ...(made ?? { to: move.from }) };
  });
}

/** One write for the actor and one for each item, each made at most once. */
export async function makeChanges(actor: ActorDoc, operation: Operation): Promise<void> {
  const changing = operation.moves.filter(({ from, to }) => from !== to);
  for (const holder of new Set(changing.map(({ cell }) => holderOf(actor, cell)))) {
    if (!holder || receiptOn(holder, operation)) continue;
    const moves = changing
      .filter(({ cell }) => holderOf(actor, cell) === holder)
      .map((move) => restart(move, readCell(actor, move.cell) ?? move.from));
    const receipt = { id: operation.id, moved: moves.map(({ track, from, to }) => ({ track, from, to })) };
    const values = flagPatch(holder, { operations: [...(readFlag(holder, "operations", Receipts) ?? []), receipt] });
    for (const { cell, to } of moves) Object.assign(values, cellPatch(actor, cell, to));
    await update(holder, values);
    // Foundry does not reject an update that a system or module cancels.
    if (
      changesMade(actor, { ...operation, moves }).every(({ from, to }) => from === to) &&
      moves.some(({ from, to }) => from !== to)
    ) {
      throw new Refusal("refusal.blocked", { name: holder.name });
    }
  }
}

/** Leaves an actor and its items with the receipts of `unfinished` operations only. */
export async function clearReceipts(actor: ActorDoc, unfinished: readonly string[]): Promise<void> {
  for (const holder of [actor, ...actor.items]) {
    const receipts = readFlagOrSkip(holder, "operations", Receipts) ?? [];
    const kept = receipts.filter(({ id }) => unfinished.includes(id));
    if (kept.length === receipts.length) continue;
    await updateFlags(holder, { operations: kept });
  }
}
