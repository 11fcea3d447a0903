import type { ActorDoc } from "../../foundry/documents.ts";
import { cellOf, readCell, readStat, statOf } from "../../hosts/stats.ts";
import type { Change } from "../../rules/injury.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { TrackChange } from "./card.ts";

/** The same change from another start. A limit stops a number, and never pulls it back. */
export function restart(move: TrackChange, from: number): TrackChange {
  const lowest = Math.min(from, Math.max(move.floor ?? -Infinity, move.cell.min ?? -Infinity));
  const highest = Math.max(from, Math.min(move.ceiling ?? Infinity, move.cell.countsUpTo ?? Infinity));
  return { ...move, from, to: Math.min(highest, Math.max(lowest, from + move.to - move.from)) };
}

/** `shift` is what will have happened to the track by then. */
export function planChange(
  ruleset: Ruleset,
  actor: ActorDoc,
  { track, by, floor }: Change,
  { cell = cellOf(actor, track), shift = 0 } = {},
): TrackChange {
  const limits = statOf(ruleset, track).track;
  const from = (readCell(actor, cell) ?? readStat(ruleset, actor, track) ?? 0) + shift;
  const ceiling = limits?.max === undefined ? undefined : readStat(ruleset, actor, limits.max);
  return restart({ track, cell, from, to: from + by, floor: floor ?? limits?.min, ceiling }, from);
}
