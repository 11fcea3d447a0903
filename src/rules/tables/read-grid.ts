import { DICE } from "../dice/notation.ts";
import { isValue, MAX_VALUE, type Rolls } from "./cells.ts";
import type { Line } from "./columns.ts";
import { coverageProblems, type Entry, MAX_PARTS } from "./coverage.ts";
import type { Grid } from "./grid.ts";
import { sideNamed } from "./part-name.ts";
import { headingInEnglish } from "./table-words.ts";
import { columnLabel, readRow, type Row } from "./read-row.ts";
import { type Block, blocksOf, cellAt, linesLeftOut, ROLL_ROLES, rollCells, rowsOf } from "./rows.ts";
import { diceIn, guessDice } from "./table-dice.ts";
import { type Note, TableError } from "./table-error.ts";

/** How far above the first row a title may name the dice. */
const TITLE_LINES = 5;

export interface Reading {
  /** The lines that are the table's rows. */
  rows: Line[];
  /** The lines in or beside the table that were not read. */
  leftOut: Line[];
  notes: Note[];
  /** The parts that were read. Empty if there is a fault. */
  parts: Row[];
  /** The dice that the header or a title names, or empty. */
  dice: string;
  fault?: TableError;
}

function columnNotes(grid: Grid, rows: Line[]): Note[] {
  return grid.columns.flatMap(({ role, doubtful, heading }, at): Note[] => {
    const data = { column: columnLabel(grid, at) };
    if (!rows.some((line) => /[\p{L}\p{N}]/u.test(cellAt(line, at)))) return [];
    if (role === "skip") return [{ key: "table.columnLeftOut", data }];
    if (
      role === "aim" &&
      /penalt/i.test(headingInEnglish(heading)) &&
      rows.some((line) => /^[1-9]\d*%?$/.test(cellAt(line, at)))
    )
      return [{ key: "table.unsigned", data }];
    if (role === "note" && grid.spaced) return [{ key: "table.spacedNote" }];
    return doubtful ? [{ key: `table.as.${role}`, data }] : [];
  });
}

/** Refuses a row with a number beyond the last column, as its cells are out of place. */
function checkWidth({ header, columns }: Grid, rows: Line[]): void {
  const usual = header?.cells.length ?? Math.min(...rows.map(({ cells }) => cells.length));
  const width = Math.max(usual, columns.findLastIndex(({ role }) => role !== "skip" && role !== "note") + 1);
  const wide = rows.find(({ cells }) => cells.some((cell, at) => at >= width && isValue(cell)));
  if (wide) throw new TableError({ key: "table.extraCells" }, wide.row);
}

/** Whether the rolls start again after a break or in the next block, as those of a second table do. */
function startsAgain(entries: Entry[]): boolean {
  return entries.slice(2, -1).some(({ row, rolls }, index) => {
    const [first, above] = [entries[0], entries[index + 1]];
    return first && above && row !== above.row + 1 && rolls[0] < above.rolls[0] && rolls[0] <= first.rolls[0] + 2;
  });
}

/** Closes the open ends of the parts' rolls, checks that they cover the dice once, and gives those dice. */
function settleRolls(parts: Row[], heading: string, titles: string[], notes: Note[]): string {
  const entries = parts.flatMap(({ row, name, rolls }) => (rolls ? [{ row, name, rolls, side: sideNamed(name) }] : []));
  // A table that runs across the page reads as one part, named after its dice.
  if (entries.every(({ name }) => name === DICE.exec(name)?.[0])) throw new TableError({ key: "table.none" });
  // A 0 or 00 in the last row, after 9 or 99, is the die's top face.
  const [before, last] = entries.slice(-2).map(({ rolls }) => rolls);
  if (last?.[1] === 0 && (before?.[1] === 9 || before?.[1] === 99)) last.fill(before[1] + 1);

  const all = (): number[] => entries.flatMap(({ rolls }) => rolls);
  let dice = diceIn(heading, all().includes(0));
  for (const { row, rolls } of entries.filter((entry) => !entry.rolls.every(Number.isFinite))) {
    if (!dice && (dice = guessDice(all()))) notes.push({ key: "table.diceGuessed", data: { dice: dice.formula } });
    if (!dice) throw new TableError({ key: "table.openEnd" }, row);
    const [from, to] = rolls;
    const closed: Rolls = from < 0 ? [Math.min(dice.span[0], to), to] : [from, Math.max(dice.span[1], from)];
    rolls.splice(0, 2, ...closed);
  }

  const [fault] = coverageProblems(entries, dice?.span);
  if (fault)
    throw startsAgain(entries) ? new TableError({ key: "table.twoTables" }) : new TableError(fault.problem, fault.row);
  const span = [Math.min(...all()), Math.max(...all())].join();
  const exact = [dice, ...titles.map((title) => diceIn(title))].find((each) => each?.span.join() === span);
  if (exact) return exact.formula;
  if (DICE.test(heading)) notes.push({ key: "table.diceLeftOut", data: { cell: heading.slice(0, MAX_VALUE) } });
  return "";
}

/** Reads the grid by its columns' roles. A fault is returned, so that the grid can be shown with it. */
export function readGrid(grid: Grid): Reading {
  const blocks = blocksOf(grid);
  const rollAt = (block: Block): number | undefined =>
    ROLL_ROLES.map((role) => block[role]).find((at) => at !== undefined);
  const found = blocks.flatMap((block) => rowsOf(grid, block).map((line) => ({ line, block })));
  const rows = [...new Set(found.map(({ line }) => line))].sort((a, b) => a.row - b.row);
  const leftOut = rows.length > 0 ? linesLeftOut(grid, blocks[0], rows) : [];
  const notes = columnNotes(grid, rows);
  if (blocks.length > 1) notes.push({ key: "table.halves" });
  for (const { row, cells } of leftOut)
    notes.push({ key: "table.rowLeftOut", data: { cell: cells.filter(Boolean).join(" ").slice(0, MAX_VALUE) }, row });

  try {
    if (rows.length === 0 || blocks.some((block) => block.name === undefined || rollAt(block) === undefined))
      throw new TableError({ key: "table.none" });
    const count = found.reduce((sum, { line, block }) => sum + Math.max(rollCells(line, block).length, 1), 0);
    if (count > MAX_PARTS) throw new TableError({ key: "table.tooMany", data: { count, max: MAX_PARTS } });
    checkWidth(grid, rows);
    // The rows' notes are kept apart, and dropped if there is a fault.
    const rowNotes: Note[] = [];
    const parts = found.flatMap(({ line, block }) => readRow(line, block, grid, rowNotes));
    const heading = grid.columns[rollAt(blocks[0]) ?? -1]?.heading ?? "";
    const titles = grid.lines
      .slice(0, (rows[0]?.row ?? 1) - 1)
      .slice(-TITLE_LINES)
      .flatMap(({ cells }) => cells);
    const dice = settleRolls(parts, heading, titles, rowNotes);
    return { rows, leftOut, notes: [...notes, ...rowNotes], parts, dice };
  } catch (fault) {
    if (fault instanceof TableError) return { rows, leftOut, notes, parts: [], dice: "", fault };
    throw fault;
  }
}
