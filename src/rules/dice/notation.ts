import type { LocationDice } from "../body/body-plan.ts";

// The dice that a GM types or a table names. Any other formula is Foundry's to parse, within formula.ts's limits.

/** Finds dice such as "d20", "2d6" or "d%" in a text. German writes "W20", and Polish "k20". */
export const DICE = /\b\d*[dwk](?:\d+\b|%)/i;

/** Dice of one kind with an optional offset, such as "d%" or "1d10 + 2". Undefined for anything else. */
export function readDice(typed: string): LocationDice | undefined {
  const tidy = typed.replace(/\s/g, "").replace("−", "-").replace("%", "100");
  const [, count = 1, faces, offset = 0] = /^([1-9]\d?)?[dwk]([1-9]\d{0,3})([+-]\d{1,4})?$/i.exec(tidy) ?? [];
  return faces ? { count: Number(count), faces: Number(faces), offset: Number(offset) } : undefined;
}

const TERM = String.raw`(?:(?:[1-9]\d*)?d[1-9]\d*(?:k[hl](?:[1-9]\d*)?)?|\d+)`;
const PLAIN_FORMULA = new RegExp(`^${TERM}(?: ?[-+*] ?${TERM})*$`);

/** Whether a formula only adds, subtracts and multiplies numbers and dice, as "2d20kh + 3" does. */
export function isPlainFormula(formula: string): boolean {
  return PLAIN_FORMULA.test(formula);
}

/** A bound on the size of a plain formula's total: 2 × 6 + 3 = 15 for "2d6 - 3". */
export function boundOf(formula: string): number {
  const product = (term: string): number => {
    const numbers = term.replace(/k[hl]\d*/g, "").match(/\d+/g) ?? [];
    return numbers.reduce((most, each) => most * Number(each), 1);
  };
  return formula.split(/[-+]/).reduce((sum, term) => sum + product(term), 0);
}
