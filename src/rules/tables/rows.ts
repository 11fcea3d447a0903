import { DICE } from "../dice/notation.ts";
import { beginsWithRoll, isDate, readPrintedRolls } from "./cells.ts";
import { headerStrength, isName, type Line, READERS, type Role } from "./columns.ts";
import type { Grid } from "./grid.ts";
import { effectInEnglish } from "./table-words.ts";

/** The place of each role's column in one table. A table that is printed in halves has a block for each. */
export type Block = Partial<Record<Role, number>> & { notes: number[] };

/** A line that stands apart from the table and has more words than this is a sentence. */
const PROSE_WORDS = 6;
const NO_ROLL = /^(?:[\p{Pd}−•·*]*|n\/a|none)$/iu;

export const ROLL_ROLES = ["roll", "left", "right"] as const;

export function blocksOf({ columns }: Grid): [Block, ...Block[]] {
  let block: Block = { notes: [] };
  const blocks: [Block, ...Block[]] = [block];
  for (const [at, { role }] of columns.entries()) {
    if (role in block) blocks.push((block = { notes: [] }));
    if (role === "note") block.notes.push(at);
    else if (role !== "skip") block[role] = at;
  }
  return blocks;
}

export function cellAt({ cells }: Line, index = -1): string {
  return cells[index] ?? "";
}

/** The line's cells of rolls, by their role. There are none for a part that is only aimed at. */
export function rollCells(line: Line, block: Block): { role: Role; cell: string }[] {
  return ROLL_ROLES.map((role) => ({ role, cell: cellAt(line, block[role]) })).filter(
    ({ cell }) => !NO_ROLL.test(effectInEnglish(cell)),
  );
}

/** Whether a line is meant as a row, even a faulty one, and is not a title, a rule or prose. */
function looksLikeRow(line: Line, block: Block, spaced: boolean): "surely" | "if in line" | false {
  const [roll, name] = [rollCells(line, block)[0]?.cell ?? "", cellAt(line, block.name)];
  if (/^(sum|total)$/i.test(effectInEnglish(roll || name)) || headerStrength(line.cells) > 0) return false;
  const roles = (["multiplier", "aim"] as const).filter((role) => role in block);
  const numbers = roles.filter((role) => {
    const cell = cellAt(line, block[role]);
    return /[\d¼-¾]/.test(cell) && READERS[role](cell) !== undefined;
  }).length;
  const hasRoll = readPrintedRolls(roll) !== undefined;
  if (hasRoll && numbers === 2) return "surely";
  // Between spaces, a dash for the roll is as likely to be the bullet of a list.
  const aimedOnly = spaced ? numbers > 0 && numbers === roles.length : numbers > 0 || cellAt(line, block.roll) !== "";
  const meant = roll
    ? hasRoll || numbers > 1 || isDate(roll) || (/^\d\S*$/.test(roll) && !DICE.test(roll))
    : numbers > 1 || (aimedOnly && isName(name));
  return meant && (name.split(" ").length > PROSE_WORDS ? "if in line" : "surely");
}

/** The lines under the header that are rows of this block. */
export function rowsOf({ lines, header, spaced }: Grid, block: Block): Line[] {
  const candidates = lines.slice(header?.row).filter((line) => looksLikeRow(line, block, spaced));
  const rollsOf = (line: Line): number[] => readPrintedRolls(cellAt(line, block.roll)) ?? [];
  const inLine = (above?: Line, below?: Line): boolean =>
    !!above && !!below && below.row - above.row <= 2 && Number(rollsOf(above)[1]) + 1 === rollsOf(below)[0];
  const rows: Line[] = [];
  for (const [index, line] of candidates.entries()) {
    const follows = (rows.at(-1) ?? header)?.row === line.row - 1 || inLine(rows.at(-1), line);
    if (follows || inLine(line, candidates[index + 1]) || looksLikeRow(line, block, spaced) === "surely")
      rows.push(line);
  }
  return rows;
}

/** The other lines that begin with a roll, stand in the table or touch it. Titles and prose do not count. */
export function linesLeftOut({ lines, header, spaced }: Grid, block: Block, rows: Line[]): Line[] {
  const [first, last] = [(header ?? rows[0])?.row ?? 0, rows.at(-1)?.row ?? 0];
  const end = lines.slice(last + 1).find(({ cells }) => cells.filter(Boolean).length < 2)?.row ?? Infinity;
  const touches = (row: number): boolean => row <= last || (row < end && !!lines[last]?.cells.some(Boolean));
  return lines.filter((line) => {
    const text = line.cells.join();
    if (rows.includes(line) || text === header?.cells.join() || !/[\p{L}\p{N}]/u.test(text)) return false;
    if (beginsWithRoll(line.cells.find(Boolean) ?? "")) return true;
    if (line.row >= first) return touches(line.row);
    const mayBeFirstRow = !header && line.row === first - 1 && /\d/.test(text.replace(DICE, ""));
    return mayBeFirstRow || looksLikeRow(line, block, spaced) === "surely";
  });
}
