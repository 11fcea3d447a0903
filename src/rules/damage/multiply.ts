import { type Text, text } from "../values/text.ts";

const ROUNDINGS = { down: Math.floor, halfUp: Math.round };

/** Floating point makes 50 × 1.15 a hair less than 57.5. Its error lies past the 14th digit, and no real product does. */
const exact = (product: number): number => Number(product.toPrecision(14));

/** Damage times a multiplier, rounded once, with the line of working if that has anything to say. */
export function multiply(
  from: number,
  multiplier: number,
  rounding: keyof typeof ROUNDINGS,
): { damage: number; notes: Text[] } {
  const damage = ROUNDINGS[rounding](exact(from * multiplier));
  const by = exact(multiplier);
  return { damage, notes: by === 1 || from === 0 ? [] : [text("working.multiplier", { from, by, to: damage })] };
}
