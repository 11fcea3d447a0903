import { type BodyPlan, LocationDice, type Part, partsAt } from "./body-plan.ts";
import type { Dice } from "../ruleset.ts";
import { Refusal } from "../values/text.ts";

/** A plan's own dice, or those that its lowest and highest rolls imply: 3 to 18 is 3d6, 1 to 20 is 1d20. */
export function locationDice(plan: BodyPlan): LocationDice {
  if (plan.dice) return plan.dice;
  const rolls = plan.parts.flatMap((part) => part.rolls ?? []);
  const [low, high] = [Math.min(...rolls), Math.max(...rolls)];
  return low === 0 ? { count: 1, faces: high + 1, offset: -1 } : { count: low, faces: high / low, offset: 0 };
}

export function diceFormula({ count, faces, offset }: LocationDice): string {
  return `${count}d${faces}${offset > 0 ? "+" : ""}${offset || ""}`;
}

/** The lowest and highest total. */
export function diceSpan({ count, faces, offset }: LocationDice): [from: number, to: number] {
  return [count + offset, count * faces + offset];
}

export function rollLocation(plan: BodyPlan, dice: Dice, key = "location"): number {
  const { count, faces, offset } = locationDice(plan);
  return dice(key, `${count}d${faces}`) + offset;
}

/** Every total of the dice with its exact chance. */
export function spread({ count, faces, offset }: LocationDice): Map<number, number> {
  let totals = new Map<number, number>([[offset, 1]]);
  for (let die = 0; die < count; die++) {
    const next = new Map<number, number>();
    for (const [total, chance] of totals) {
      for (let face = 1; face <= faces; face++) next.set(total + face, (next.get(total + face) ?? 0) + chance / faces);
    }
    totals = next;
  }
  return totals;
}

/** How often the dice land on each part. A pair splits the rolls that it shares. */
export function sharesOfRolls(plan: BodyPlan): Map<Part, number> {
  const shares = new Map<Part, number>();
  for (const [roll, chance] of spread(locationDice(plan))) {
    const parts = partsAt(plan, roll);
    for (const part of parts) shares.set(part, (shares.get(part) ?? 0) + chance / parts.length);
  }
  return shares;
}

/** A part by the plan's own dice. A pair that shares the roll takes one more die. */
export function atRandom(plan: BodyPlan, key: string, dice: Dice): { part: Part; roll: number } {
  const roll = rollLocation(plan, dice, `${key}-location`);
  const parts = partsAt(plan, roll);
  const part = parts[parts.length > 1 ? dice(`${key}-side`, `1d${parts.length}`) - 1 : 0];
  if (!part) throw new Refusal("refusal.noPart", { roll });
  return { part, roll };
}
