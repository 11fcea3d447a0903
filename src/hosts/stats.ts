import * as v from "valibot";
import { type ActorDoc, type ItemDoc, valueAt } from "../foundry/documents.ts";
import { FLAGS, readFlag } from "../foundry/flags.ts";
import { currentRuleset, mappedPaths } from "../foundry/settings.ts";
import type { BodyPlan } from "../rules/body-plan.ts";
import { sheetPath } from "../rules/effects.ts";
import type { Gear } from "../rules/injury.ts";
import { LIMITS } from "../rules/limits.ts";
import type { Ruleset, Stat } from "../rules/ruleset.ts";
import { Refusal } from "../rules/text.ts";
import { planOf } from "./body.ts";
import { host, knownHost } from "./current.ts";
import type { Cell } from "./host.ts";
import { asNumber, numberAt } from "./reading/sheet.ts";
import { barCell } from "./token-bar.ts";

const NUMBERS = `${FLAGS}.numbers`;

/** Stats are looked up in plain objects, where a name such as `toString` would find a function. */
export function isStatId(id: string): boolean {
  return /^[^.]+$/.test(id) && id.length <= LIMITS.characters && !(id in Object.prototype);
}

/** The numbers that the sheet lacks and the module keeps. One that has been carried onto the sheet is null. */
export function typedNumbers(actor: ActorDoc): Record<string, number> {
  const stored = Object.entries(readFlag(actor, "numbers", v.record(v.string(), v.nullable(v.number()))) ?? {});
  // Its owner can edit the flag.
  return Object.fromEntries(
    stored.flatMap(([id, value]) =>
      value !== null && isStatId(id) && Math.abs(value) <= LIMITS.stat ? [[id, value]] : [],
    ),
  );
}

export function isTyped(cell: Cell): boolean {
  return cell.path.startsWith(NUMBERS);
}

/** Two tracks may be one number on the sheet, as both wings are in `foe-rpg`. */
export function cellKey({ item = "", path }: Cell): string {
  return `${item}/${path}`;
}

export function holderOf(actor: ActorDoc, cell: Cell): ActorDoc | ItemDoc | undefined {
  return cell.item === undefined ? actor : actor.items.get(cell.item);
}

function storedIn(actor: ActorDoc, cell: Cell): unknown {
  return cell.constant ?? valueAt(holderOf(actor, cell) ?? {}, cell.path);
}

/** Where the game system keeps a stat, as far as the module can tell by itself. */
export function sheetCell(actor: ActorDoc, stat: string): Cell | undefined {
  const path = sheetPath(stat);
  if (path) return numberAt(actor.system, path) === undefined ? undefined : { path: `system.${path}` };
  return host().cell?.(actor, stat) ?? barCell(actor, stat);
}

/** The GM's mapping comes first, then the game system's sheet, then our own flags. */
export function cellOf(actor: ActorDoc, stat: string): Cell {
  const path = mappedPaths()[stat];
  if (path) return { path };
  const cell = sheetCell(actor, stat);
  return cell && storedIn(actor, cell) != null ? cell : { path: `${NUMBERS}.${stat}` };
}

/** Gives undefined for a number in our flags that was never typed. Refuses a sheet's path that holds no number. */
export function readCell(actor: ActorDoc, cell: Cell): number | undefined {
  if (isTyped(cell)) return typedNumbers(actor)[cell.path.slice(NUMBERS.length + 1)];
  const stored = storedIn(actor, cell);
  const value = asNumber(stored);
  if (Math.abs(value ?? 0) > LIMITS.stat) throw new Refusal("limit.stat", { most: LIMITS.stat });
  if (value !== undefined) return cell.countsUpTo === undefined ? value : cell.countsUpTo - value;
  const where = { actor: actor.name, path: cell.path };
  if (stored == null) throw new Refusal("refusal.noPath", where);
  throw new Refusal("refusal.notNumber", { ...where, value: JSON.stringify(stored).slice(0, 40) });
}

/** A number that the game system works out is not stored, so a write to it would change nothing. */
export function requireStored(actor: ActorDoc, path: string): void {
  if (valueAt(actor._source, path) === undefined) throw new Refusal("refusal.derived", { actor: actor.name, path });
}

export function requireWritable(actor: ActorDoc, cell: Cell): void {
  const isBar = currentRuleset().leavesHitting && !knownHost()?.ruleset && barCell(actor, "hp")?.path === cell.path;
  if (isBar || Object.values(mappedPaths()).includes(cell.path)) requireStored(actor, cell.path);
}

/** The update that makes a cell read as `value`, in the form that the sheet keeps it. Another effect's bonus is not stored. */
export function cellPatch(actor: ActorDoc, cell: Cell, value: number): Record<string, unknown> {
  const shown = storedIn(actor, cell);
  const isBoosted = cell.item === undefined && valueAt(actor.overrides, cell.path) !== undefined;
  const bonus = isBoosted ? (asNumber(shown) ?? 0) - (numberAt(actor._source, cell.path) ?? 0) : 0;
  const stored = (cell.countsUpTo === undefined ? value : cell.countsUpTo - value) - bonus;
  return {
    [cell.path]: typeof shown === "string" ? String(stored) : stored,
    ...(cell.mirror && { [cell.mirror]: Math.max(stored, 0) }),
  };
}

/** A ruleset cannot list the tracks of gear or of a GM's own parts; those start at 0. */
export function statOf(ruleset: Ruleset, id: string): Stat {
  if (sheetPath(id)) return { id };
  return ruleset.stats.find((stat) => stat.id === id) ?? { id, initial: 0, track: { min: 0 } };
}

export function readStat(ruleset: Ruleset, actor: ActorDoc, id: string): number | undefined {
  const { initial, track } = statOf(ruleset, id);
  return readCell(actor, cellOf(actor, id)) ?? (track?.max ? readStat(ruleset, actor, track.max) : initial);
}

/** Whether hits under this ruleset reach the sheets of this world. */
export function writesSheets(ruleset: Ruleset): boolean {
  const { mainTrack } = ruleset;
  if (mainTrack in mappedPaths() || (host().cell && host().ruleset === ruleset.id)) return true;
  return game.actors.some((actor) => !isTyped(cellOf(actor, mainTrack)));
}

/** The track that counts for this one on a body: the same, unless it is named after a GM's own part. */
export function trackOn(ruleset: Ruleset, plan: BodyPlan, track: string): string {
  const family = track.slice(0, track.indexOf("-") + 1);
  const part = plan.parts.find(({ id }) => family + id === track);
  return family && part && ruleset.countedAs ? family + ruleset.countedAs(plan, part) : track;
}

/** Where the number that a hit changed is now, since one of our own may have been carried onto the sheet. */
export function whereNow(ruleset: Ruleset, actor: ActorDoc, was: { track: string; cell: Cell }): typeof was {
  if (!isTyped(was.cell) || readCell(actor, was.cell) !== undefined) return was;
  const track = trackOn(ruleset, planOf(ruleset, actor).plan, was.track);
  return { track, cell: cellOf(actor, track) };
}

export function isOnSheet(actor: ActorDoc, item: Gear): boolean {
  return (host().gear?.(actor) ?? []).some(({ id }) => id === item.id);
}
