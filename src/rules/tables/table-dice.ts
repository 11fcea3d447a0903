import { diceFormula, diceSpan } from "../body/location-dice.ts";
import { DICE, readDice } from "../dice/notation.ts";
import type { Rolls } from "./cells.ts";

export interface TableDice {
  /** Such as "1d10+2". */
  formula: string;
  span: Rolls;
}

/** Dice and their offset among other words, unless more arithmetic stands before or after them. */
const IN_HEADING = new RegExp(`^[^-+*]*?(${DICE.source})( ?[-+] ?\\d+\\b)?(?!\\W*[-+*/]\\W*d?\\d)`, "i");
const COMMON = ["1d6", "1d8", "1d10", "2d6", "1d12", "3d6", "1d20", "1d100"];

/** The dice that a heading names, if they are of one kind. `fromZero` is for a table that numbers their faces from 0. */
export function diceIn(heading: string, fromZero = false): TableDice | undefined {
  const [, dice = "", offset = ""] = IN_HEADING.exec(heading.slice(0, 80).replace(/[−–]/g, "-")) ?? [];
  const rolled = readDice(dice + offset);
  if (!rolled) return undefined;
  if (fromZero && !offset) rolled.offset = -rolled.count;
  return { formula: diceFormula(rolled), span: diceSpan(rolled) };
}

/** The smallest common dice that reach beyond each open end of these rolls, and stop at each closed one. */
export function guessDice(rolls: number[]): TableDice | undefined {
  const finite = rolls.filter(Number.isFinite);
  const [low, high] = [Math.min(...finite), Math.max(...finite)];
  return COMMON.flatMap((formula) => diceIn(formula) ?? []).find(
    ({ span: [least, most] }) =>
      (rolls.includes(-Infinity) ? least < low : least === low) &&
      (rolls.includes(Infinity) ? most > high : most === high),
  );
}
