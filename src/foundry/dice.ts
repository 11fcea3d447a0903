import { requireBounded } from "../rules/dice/formula.ts";
import type { PlainRoll } from "../rules/ruleset.ts";
import { Refusal } from "../rules/values/text.ts";
import { type MessageDoc } from "./documents.ts";

/** Refuses a formula that is past the limits, or that Foundry cannot read. An empty one deals no damage. */
export function checkFormula(formula: string | undefined): void {
  if (!formula) return;
  requireBounded(formula);
  if (!Roll.validate(formula)) throw new Refusal("refusal.formula", { formula });
}

/** Gives undefined for a formula that Foundry cannot roll, and refuses one that is past the limits. */
export async function roll(formula: string): Promise<Roll.Evaluated<Roll> | undefined> {
  requireBounded(formula);
  try {
    // A prompt for hand-rolled dice would hold up everybody's requests.
    const rolled = await new Roll(formula).evaluate({ allowInteractive: false });
    return Number.isFinite(rolled.total) ? rolled : undefined;
  } catch {
    return undefined;
  }
}

/** Rolls a formula for its total, and refuses one that Foundry cannot roll. */
export async function rollTotal(formula: string): Promise<number> {
  const rolled = await roll(formula);
  if (!rolled) throw new Refusal("refusal.formula", { formula });
  return rolled.total;
}

/** The dice that count towards a roll's total. */
export function diceOf({ dice }: Roll): PlainRoll["dice"] {
  return dice.map((die) => ({
    faces: die.faces ?? 0,
    results: die.results.filter(({ active }) => active !== false).map(({ result }) => result),
  }));
}

/** All of a message's rolls as damage. A system may roll each kind of damage by itself. */
export function damageIn({ rolls }: MessageDoc): number {
  return Math.max(0, Math.floor(rolls.reduce((sum, { total }) => sum + (total ?? 0), 0)));
}

export function plainRoll(message: MessageDoc): PlainRoll | undefined {
  const [first] = message.rolls;
  if (first?.total === undefined) return undefined;
  return { formula: first.formula, total: first.total, dice: diceOf(first) };
}
