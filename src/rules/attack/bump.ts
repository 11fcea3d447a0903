import { BodyPlan, Part, partsAt } from "../body/body-plan.ts";

const DANGER = ["head", "chest", "torso", "abdomen", "leg", "hand", "arm"];

/** The first roll of each row of a plan's table, in order. */
export function rowsOf(plan: BodyPlan): number[] {
  return [...new Set(plan.parts.flatMap((part) => part.rolls?.[0] ?? []))].sort((a, b) => a - b);
}

/**
 * The parts within so many `steps` of a roll. `areas` holds the first roll of each step: with 1, 4 and 9, one step
 * from a roll of 2 reaches the parts at 1 and 4.
 */
export function partsNear(plan: BodyPlan, roll: number, steps: number, areas = rowsOf(plan), wrap = false): Part[] {
  const from = areas.findLastIndex((start) => start <= roll);
  const near = areas.filter((_, index) => {
    const apart = Math.abs(index - from);
    return (wrap ? Math.min(apart, areas.length - apart) : apart) <= steps;
  });
  return [...new Set(near.flatMap((each) => partsAt(plan, each)))];
}

export function mostDangerousFirst(parts: readonly Part[]): Part[] {
  const rank = ({ like }: Part): number => (DANGER.includes(like) ? DANGER.indexOf(like) : DANGER.length);
  return parts.toSorted((a, b) => b.multiplier - a.multiplier || rank(a) - rank(b));
}
