import { type Phrase, Refusal, text } from "./text.ts";

/** The most that the module accepts, all far above real play. docs/settings.md states them. */
export const LIMITS = {
  /** Hits on one card, counting every bullet and bystander that could be hit. */
  hits: 500,
  attacks: 100,
  /** Targets of one attack. */
  targets: 50,
  /** Entries in any other list, such as tokens that take cover together. */
  list: 500,
  dice: 200,
  /** Characters in a formula or a name. */
  characters: 200,
  /** Anything typed or rolled. */
  number: 100_000,
  /** A number on a sheet, which many hits may have changed. */
  stat: 1_000_000_000,
  /** Days that are passed at once. */
  days: 3650,
};

export function requireWithin(limit: Exclude<keyof typeof LIMITS, "stat">, amount: number): void {
  if (!(Math.abs(amount) <= LIMITS[limit])) throw new Refusal(text(`limit.${limit}`, { most: LIMITS[limit] }));
}

/** Refuses what a user typed into `field`, unless it is a whole number in the range. */
export function requireWhole(field: Phrase, value: unknown, min: number, max: number): void {
  if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) return;
  const isShown = typeof value === "number" || (typeof value === "string" && value !== "");
  throw isShown
    ? new Refusal("refusal.range", { field, min, max, value: shortened(String(value)) })
    : new Refusal("refusal.blank", { field, min, max });
}

export function shortened(name: string): string {
  return name.slice(0, LIMITS.characters);
}
