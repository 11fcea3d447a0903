import * as v from "valibot";
import type { ActorDoc, ItemDoc } from "../../foundry/documents.ts";
import { flagPatch, readFlagOrSkip } from "../../foundry/flags.ts";
import { cellOf, cellPatch, holderOf, readCell } from "../../hosts/stats.ts";
import { groupBy } from "../../rules/group-by.ts";
import { Injury } from "../../rules/injury.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { Refusal } from "../../rules/text.ts";
import type { Operation, TrackChange } from "../card/card.ts";
import { Forecast } from "../card/forecast.ts";
import { cellKey, restart } from "../card/planned-change.ts";
import { tracksNow } from "../victim/seen-tracks.ts";
import { ifKnown } from "../victim/victim.ts";
import { woundsAfter } from "../victim/wounds.ts";
import { update } from "../writer/writes.ts";

type Move = Operation["moves"][number];

/** Written together with the numbers, so that a second try can tell that they were changed. */
const Receipts = v.array(
  v.object({ id: v.string(), moved: v.array(v.object({ track: v.string(), from: v.number(), to: v.number() })) }),
);
type Receipts = v.InferOutput<typeof Receipts>;

function receiptsOn(holder: ActorDoc | ItemDoc | undefined): Receipts {
  return (holder && readFlagOrSkip(holder, "operations", Receipts)) ?? [];
}

/** Notes on a hit's move of the main track which part took it, so that the wound is written with the number. */
export function withWound(
  ruleset: Ruleset,
  injury: Injury,
  moves: readonly TrackChange[],
  forecast: Forecast,
): TrackChange[] {
  const { part, damage, leftToSystem } = injury;
  if (leftToSystem) {
    const still = ifKnown(() => forecast.plan({ track: ruleset.mainTrack, by: 0 }));
    return still ? [{ ...still, dealt: { part, amount: damage } }] : [];
  }
  return moves.map((move) => {
    const amount = move.from - move.to;
    const isWound = !ruleset.woundCount && move.track === ruleset.mainTrack && amount > 0;
    return isWound ? { ...move, dealt: { part, amount } } : move;
  });
}

/** One number's moves, each from where the one before it ends. */
function replay(moves: readonly Move[], start: number): Move[] {
  let number = start;
  return moves.map((move) => {
    const made = restart(move, number);
    number = made.to;
    return made;
  });
}

/** The same moves on a sheet that then held `real`. What it would not take comes off the last of them. */
function stoppedAt(moves: readonly Move[], real: number): Move[] {
  const [first, last] = [moves[0], moves.at(-1)];
  if (!first || !last || last.to === real) return [...moves];
  const limit = real > last.to ? { floor: real } : { ceiling: real };
  return replay(
    moves.map((move) => ({ ...move, ...limit })),
    first.from,
  ).map((move, index) => {
    const wanted = move.from + (moves[index]?.to ?? 0) - (moves[index]?.from ?? 0);
    const to = index === moves.length - 1 ? real : move.to;
    return to === wanted ? move : { ...move, to, wanted };
  });
}

function byCell({ moves }: Operation): [Move, ...Move[]][] {
  return [...groupBy(moves, ({ cell }) => cellKey(cell)).values()];
}

/** An operation's moves as far as they have really happened. Those that have not are left out. */
export function changesMade(actor: ActorDoc | undefined, operation: Operation): Move[] {
  return byCell(operation).flatMap((moves) => {
    const [{ track, cell }] = moves;
    const receipt = receiptsOn(actor && holderOf(actor, cell)).find(({ id }) => id === operation.id);
    const moved = receipt?.moved.find((each) => each.track === track);
    if (!actor || !moved) return [];
    if (moves.some(({ wanted }) => wanted !== undefined)) return moves;
    // The tab that wrote may have closed before it read the number back. A sheet that stops does so at 0.
    const isStopped = moved.to < 0 && moved.from >= 0 && ifKnown(() => readCell(actor, cell)) === 0;
    return stoppedAt(replay(moves, moved.from), isStopped ? 0 : moved.to);
  });
}

/**
 * One write for the actor and one for each item, each made at most once. The moves are then replaced by what the
 * sheet really took. A holder keeps only the receipts of `unfinished` operations, this one among them.
 */
export async function makeChanges(actor: ActorDoc, operation: Operation, unfinished: readonly string[]): Promise<void> {
  const changing = byCell(operation).filter((moves) => moves.some(({ from, to, dealt }) => from !== to || dealt));
  for (const [holder, cells] of groupBy(changing, ([{ cell }]) => holderOf(actor, cell))) {
    const isDone = (): boolean => receiptsOn(holder).some(({ id }) => id === operation.id);
    if (!holder || isDone()) continue;
    const planned = cells.map((old) => {
      const [{ track, cell }] = old;
      const from = readCell(actor, cell) ?? old[0].from;
      const moves = replay(old, from);
      return { track, cell, old, moves, from, to: moves.at(-1)?.to ?? from };
    });
    const receipt = { id: operation.id, moved: planned.map(({ track, from, to }) => ({ track, from, to })) };
    const operations = [...receiptsOn(holder).filter(({ id }) => unfinished.includes(id)), receipt];
    const seen = Object.entries(tracksNow(actor)).map(([id, now]) => {
      const key = cellKey(cellOf(actor, id));
      return [id, planned.find(({ cell }) => cellKey(cell) === key)?.to ?? now] as const;
    });
    const [wounds] = planned.flatMap(
      (change) =>
        woundsAfter(
          actor,
          holder,
          change,
          change.moves.flatMap(({ dealt, mends = [] }) => dealt ?? mends),
        ) ?? [],
    );
    const values = flagPatch(holder, {
      operations,
      ...(wounds && { wounds }),
      ...(holder === actor && { seen: Object.fromEntries(seen) }),
    });
    // Writing a number that stays could overwrite what the game system is taking just then.
    for (const { cell, from, to } of planned) if (from !== to) Object.assign(values, cellPatch(actor, cell, to));
    await update(holder, values);
    // Foundry does not reject an update that a system or module cancels.
    if (!isDone()) throw new Refusal("refusal.blocked", { name: holder.name });
    for (const { cell, old, moves, from, to } of planned) {
      const real = from === to ? to : (readCell(actor, cell) ?? to);
      if (real !== to)
        for (const [index, move] of stoppedAt(moves, real).entries()) Object.assign(old[index] ?? {}, move);
    }
  }
}
