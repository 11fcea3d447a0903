import * as v from "valibot";
import { type Belonging, type Character, patch } from "../foundry/documents.ts";
import { flagPatch, readFlag, readFlagOrSkip } from "../foundry/flags.ts";
import { cellOf, cellPatch, holderOf, readCell, readStat, statOf } from "../hosts/cells.ts";
import type { Change } from "../rules/injury.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { Refusal } from "../rules/text.ts";
import type { Move, Operation } from "./card.ts";
import { stillWriter } from "./writer.ts";

/** Written together with the numbers, so that a second try can tell that they were changed. */
const Receipts = v.array(
  v.object({ id: v.string(), moved: v.array(v.object({ track: v.string(), from: v.number(), to: v.number() })) }),
);

/** The same change from another start. A limit stops a number, and never pulls it back. */
function restart(move: Move, from: number): Move {
  const lowest = Math.min(from, Math.max(move.floor ?? -Infinity, move.cell.min ?? -Infinity));
  const highest = Math.max(from, Math.min(move.ceiling ?? Infinity, move.cell.countsUpTo ?? Infinity));
  return { ...move, from, to: Math.min(highest, Math.max(lowest, from + move.to - move.from)) };
}

/** `shift` is what will have happened to the track by then. */
export function planMove(
  ruleset: Ruleset,
  actor: Character,
  { track, by, floor }: Change,
  { cell = cellOf(actor, track), shift = 0 } = {},
): Move {
  const limits = statOf(ruleset, track).track;
  const from = (readCell(actor, cell) ?? readStat(ruleset, actor, track) ?? 0) + shift;
  const ceiling = limits?.max === undefined ? undefined : readStat(ruleset, actor, limits.max);
  return restart({ track, cell, from, to: from + by, floor: floor ?? limits?.min, ceiling }, from);
}

function receiptOn(
  holder: Character | Belonging | undefined,
  operation: Operation,
): v.InferOutput<typeof Receipts>[number] | undefined {
  return holder && readFlag(holder, "operations", Receipts)?.find(({ id }) => id === operation.id);
}

/** An operation's moves as far as they have really happened. */
export function movesMade(actor: Character | undefined, operation: Operation): Move[] {
  return operation.moves.map((move) => {
    const made =
      actor && receiptOn(holderOf(actor, move.cell), operation)?.moved.find(({ track }) => track === move.track);
    return { ...move, ...(made ?? { to: move.from }) };
  });
}

/** One write for the actor and one for each item, each made at most once. */
export async function makeMoves(actor: Character, operation: Operation): Promise<void> {
  const changing = operation.moves.filter(({ from, to }) => from !== to);
  for (const holder of new Set(changing.map(({ cell }) => holderOf(actor, cell)))) {
    if (!holder || receiptOn(holder, operation)) continue;
    const moves = changing
      .filter(({ cell }) => holderOf(actor, cell) === holder)
      .map((move) => restart(move, readCell(actor, move.cell) ?? move.from));
    const receipt = { id: operation.id, moved: moves.map(({ track, from, to }) => ({ track, from, to })) };
    const values = flagPatch(holder, { operations: [...(readFlag(holder, "operations", Receipts) ?? []), receipt] });
    for (const { cell, to } of moves) Object.assign(values, cellPatch(actor, cell, to));
    stillWriter();
    await patch(holder, values);
    // Foundry does not reject an update that a system or module cancels.
    if (
      movesMade(actor, { ...operation, moves }).every(({ from, to }) => from === to) &&
      moves.some(({ from, to }) => from !== to)
    ) {
      throw new Refusal("refusal.blocked", { name: holder.name });
    }
  }
}

/** Leaves an actor and its items with the receipts of `unfinished` operations only. */
export async function clearReceipts(actor: Character, unfinished: readonly string[]): Promise<void> {
  for (const holder of [actor, ...actor.items]) {
    const receipts = readFlagOrSkip(holder, "operations", Receipts) ?? [];
    const kept = receipts.filter(({ id }) => unfinished.includes(id));
    if (kept.length === receipts.length) continue;
    stillWriter();
    await patch(holder, flagPatch(holder, { operations: kept }));
  }
}
