import { diceFormula, diceSpan } from "../body/location-dice.ts";
import type { Rolls } from "./cells.ts";
import { DICE } from "./columns.ts";

export interface TableDice {
  /** Such as "1d10+2". */
  formula: string;
  span: Rolls;
}

const FORMULA = new RegExp(`^[^-+*]*?${DICE.source}(?: ?([-+]) ?(\\d+)\\b)?(?!\\W*[-+*/]\\W*d?\\d)`, "i");
const COMMON = ["1d6", "1d8", "1d10", "2d6", "1d12", "3d6", "1d20", "1d100"];

/** The dice that a heading names, if they are of one kind. `fromZero` is for a table that numbers their faces from 0. */
export function diceIn(heading: string, fromZero = false): TableDice | undefined {
  const [, dice, sides, sign = "", amount = ""] = FORMULA.exec(heading.slice(0, 80).replace(/[−–]/g, "-")) ?? [];
  if (!sides) return undefined;
  const [count, faces] = [Number(dice) || 1, sides === "%" ? 100 : Number(sides)];
  const rolled = { count, faces, offset: fromZero && !sign ? -count : Number(sign + amount) };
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
