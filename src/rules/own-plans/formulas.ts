import { SHEET_VALUE } from "../damage/effects.ts";

/** A typed formula in one spelling, where `system.hp.value` becomes `@hp.value`. */
export function tidyFormula(typed: string): string {
  return typed
    .trim()
    .replace(/\s+/g, " ")
    .replace(/@attacker\.system\./g, "@attacker.")
    .replace(/@?(?<![\w.])system\./g, "@")
    .replaceAll("−", "-")
    .replaceAll("×", "*")
    .replace(/(?<![\p{L}_.@])D(?=\d)/gu, "d");
}

// `#` stands for a sheet's value, or for a bracket that has been read.
const COUNT = String.raw`(?:[1-9]\d*|#)`;
const MODIFIER = String.raw`(?:k[hl]?|d[hl]|rr?|xo?|min|max)(?:(?:[<>]=?|=)?[1-9]\d*)?`;
const TERM = String.raw`-?(?:${COUNT}?d${COUNT}(?:${MODIFIER}){0,3}|\d+(?:\.\d+)?|#)`;
const SUM = String.raw` ?${TERM}(?: ?[-+*/] ?${TERM})* ?`;
const BRACKET = new RegExp(String.raw`(?:min|max)\(${SUM}(?:,${SUM})+\)|(?:floor|ceil|round|abs)?\(${SUM}\)`);
const WHOLE = new RegExp(`^${SUM}$`);

/** Whether a tidy formula is arithmetic on numbers, dice and `@` values. Asking Foundry would roll it. */
export function isFormula(formula: string): boolean {
  if (/#|\/ ?0+(?:\.0+)?(?![\d.])/.test(formula)) return false;
  let rest = formula.replace(SHEET_VALUE, "#");
  while (BRACKET.test(rest)) rest = rest.replace(BRACKET, "#");
  return WHOLE.test(rest);
}

export function hasDice(formula: string): boolean {
  return /(?<![a-z])d[\d(]/.test(formula.replace(SHEET_VALUE, "1"));
}
