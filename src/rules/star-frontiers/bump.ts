import { type BodyPlan, type Part, partsAt } from "../body-plan.ts";
import { locationDice } from "../location-dice.ts";
import type { Options } from "./fields.ts";

const DANGER = ["head", "chest", "abdomen", "leg", "hand", "arm"];

/** Whether the attack roll names the part. A GM's table with other rolls than 0 to 9 gets dice of its own. */
export function readsDigit(plan: BodyPlan): boolean {
  const { faces, offset } = locationDice(plan);
  return faces === 10 && offset === -1;
}

export function digitOf(roll: number, options: Options): number {
  return options.digit === "ones" ? roll % 10 : Math.floor(roll / 10) % 10;
}

/** The parts within `skill` areas. On a table with dice of its own, each row is one area. */
export function inReach(plan: BodyPlan, area: number, skill: number, options: Options): Part[] {
  const rowStarts = [...new Set(plan.parts.flatMap((part) => part.rolls?.[0] ?? []))].sort((a, b) => a - b);
  const areas = readsDigit(plan) ? [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] : rowStarts;
  const from = areas.findLastIndex((start) => start <= area);
  const near = areas.filter((_, index) => {
    const apart = Math.abs(index - from);
    return (options.wrap === true ? Math.min(apart, areas.length - apart) : apart) <= skill;
  });
  return [...new Set(near.flatMap((each) => partsAt(plan, each)))];
}

export function mostDangerousFirst(parts: readonly Part[]): Part[] {
  const rank = ({ like }: Part): number => (DANGER.includes(like) ? DANGER.indexOf(like) : DANGER.length);
  return parts.toSorted((a, b) => b.multiplier - a.multiplier || rank(a) - rank(b));
}
