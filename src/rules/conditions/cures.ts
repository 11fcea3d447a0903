import { findPart } from "../body/body-plan.ts";
import type { Ending, InflictedCondition } from "../damage/injury.ts";
import type { History } from "../health/history.ts";
import { ifKnown } from "../values/field.ts";
import { BLEEDING } from "./condition.ts";

/** A condition, as far as it matters for whether healing ends it. */
export interface Curable extends Pick<InflictedCondition, "condition" | "part" | "ongoing"> {
  until?: Ending["until"] | undefined;
  /** The part whose wound it waits on. */
  wounded?: string | undefined;
}

/** By part, the wounds before the entry at an index. */
function woundsBefore(history: History, index: number): Map<string, { amount: number }> {
  const { sheet } = history;
  const state = history.before(index);
  return sheet.ruleset.health.wounds(sheet.creatureIn(state), () => state.wounds);
}

/** Whether an entry is a healing, or an edit that gave some health back. */
function isHealing(history: History, index: number): boolean {
  const { sheet } = history;
  const { health } = sheet.ruleset;
  const entry = history.entries[index];
  if (entry?.kind === "heal") return entry.amount > 0;
  // Hit points that the game system gives back for an Undo are no healing.
  if (entry?.kind === "edit" && entry.givenBack) return false;
  const healthBefore = (place: number): number =>
    health.woundsIn === "log"
      ? sheet.numberIn(history.before(place), health.resource)
      : [...woundsBefore(history, place).values()].reduce((sum, { amount }) => sum - amount, 0);
  return healthBefore(index + 1) > healthBefore(index);
}

function isPartWhole(history: History, index: number, id: string): boolean {
  const { sheet } = history;
  const { plan } = sheet.creatureIn(history.before(index + 1));
  const part = findPart(plan, id);
  const counted = (part && sheet.ruleset.body.countedAs?.(plan, part)) ?? id;
  const wounds = woundsBefore(history, index + 1);
  return !wounds.has(id) && !wounds.has(counted);
}

/**
 * Whether the healing or edit at an index ends a condition, in any ruleset. One that lasts until its part is healed
 * waits for that. Any healing stops bleeding, and other damage each turn.
 */
export function isCuredAt(history: History, index: number, held: Curable): boolean {
  const waitsForPart = held.until === "healed";
  if (!waitsForPart && !held.ongoing && held.condition !== BLEEDING.id) return false;
  const cures = (): boolean =>
    isHealing(history, index) && (!waitsForPart || isPartWhole(history, index, held.wounded ?? ""));
  return ifKnown(cures) === true;
}
