import type { SaveDice } from "../damage/injury.ts";
import type { PlainRoll } from "../ruleset.ts";

export const PERCENTILE_SAVES: SaveDice = { formula: "1d100", direction: "under" };

export const ALL_ROLLS = Array.from({ length: 100 }, (_, index) => index + 1);

/** The face of a lone d100, with the chance that a formula such as `1d100cs<=55` states. */
export function readPercentile({ formula, dice }: PlainRoll): { roll: number; chance?: number } | undefined {
  const [die] = dice;
  const roll = die?.results[0];
  if (dice.length !== 1 || die?.faces !== 100 || die.results.length !== 1 || roll === undefined) return undefined;
  const [, orEqual, bound] = /(?:cs|ms)<(=?)(\d+)/i.exec(formula) ?? [];
  return bound === undefined ? { roll } : { roll, chance: Number(bound) - (orEqual ? 0 : 1) };
}
