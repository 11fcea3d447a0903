import type { ActorDoc } from "../../foundry/documents.ts";
import type { Cell } from "../../hosts/host.ts";
import { cellOf, readCell, readStat, requireWritable, statOf } from "../../hosts/stats.ts";
import { MissingNumber } from "../../rules/field.ts";
import type { Change } from "../../rules/injury.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { TrackChange } from "./card.ts";

/** The same change from another start. A limit stops a number, and never pulls it back. */
export function restart<T extends TrackChange>(move: T, from: number): T {
  const lowest = Math.min(from, Math.max(move.floor ?? -Infinity, move.cell.min ?? -Infinity));
  const highest = Math.max(from, Math.min(move.ceiling ?? Infinity, move.cell.countsUpTo ?? Infinity));
  return { ...move, from, to: Math.min(highest, Math.max(lowest, from + move.to - move.from)) };
}

/** Two tracks may be one number on the sheet, as both wings are in `foe-rpg`. */
export function cellKey({ item = "", path }: Cell): string {
  return `${item}/${path}`;
}

/** `from` is the track's number by then, if it is not the one on the sheet. */
export function planChange(
  ruleset: Ruleset,
  actor: ActorDoc,
  { track, by, floor }: Change,
  { cell = cellOf(actor, track), from }: { cell?: Cell; from?: number | undefined } = {},
): TrackChange {
  const limits = statOf(ruleset, track).track;
  const start = from ?? readCell(actor, cell) ?? readStat(ruleset, actor, track);
  if (start === undefined) throw new MissingNumber("victim", limits?.max ?? track);
  if (by !== 0) requireWritable(actor, cell);
  const ceiling = limits?.max === undefined ? undefined : readStat(ruleset, actor, limits.max);
  return restart({ track, cell, from: start, to: start + by, floor: floor ?? limits?.min, ceiling }, start);
}
