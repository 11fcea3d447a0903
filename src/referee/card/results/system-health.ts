import { systemHitPoints } from "../../../adapters/current.ts";
import type { Injury } from "../../../rules/damage/injury.ts";
import { rulesetById } from "../../../rules/rulesets.ts";
import { amountDealt, type Dealt, fells, type HitOnCard, type ResourceChange } from "../stored/card.ts";

// What a hit does to hit points that the game system keeps.

/** What a blow took beyond the victim's last hit point. Infinity if they are at 0 and the game system did not say. */
function overkillOf({ reports, left }: Dealt): number {
  if (left === undefined || left > 0) return 0;
  return reports.reduce((sum, { overkill = Infinity }) => sum + overkill, 0);
}

/** How much more the game system must take than it has, as after a part's multiplier. Negative if it took too much. */
export function differenceFrom(dealt: Dealt, { damage }: Injury): number {
  const difference = damage - amountDealt(dealt);
  // Half of a blow that went far past 0 still leaves its victim there.
  return difference < 0 ? Math.min(0, difference + overkillOf(dealt)) : difference;
}

/** Adds to an injury what Apply asks the game system to take. */
export function withOwed({ card, shot }: HitOnCard, injury: Injury): Injury {
  if (!injury.leftToSystem || !systemHitPoints(rulesetById(card.ruleset))) return injury;
  // A roll in chat has the game system's own button, which would take the damage a second time.
  const whole = card.source === null ? injury.damage : 0;
  const owed = shot.dealt ? differenceFrom(shot.dealt, injury) : whole;
  return owed === 0 ? injury : { ...injury, owed };
}

/** The victim's hit points before and after such a hit. `unchanged` holds them as they are now. */
export function changeBySystem({ shot }: HitOnCard, { owed = 0 }: Injury, unchanged: ResourceChange): ResourceChange {
  const { dealt } = shot;
  const left = dealt?.left ?? unchanged.from;
  const overkill = dealt?.reports.reduce((sum, report) => sum + (report.overkill ?? 0), 0) ?? 0;
  const lost = dealt ? amountDealt(dealt) - overkill : 0;
  return { ...unchanged, from: left + lost, to: Math.max(0, left - owed) };
}

/** Whether a dealt blow takes its victim's last hit point, with what a part's multiplier adds or gives back. */
export function fellsWith(dealt: Dealt, { owed = 0 }: Injury): boolean {
  const { left = Infinity } = dealt;
  return left > 0 ? owed >= left : fells(dealt) && owed >= 0;
}
