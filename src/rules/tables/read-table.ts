import { isDate, isValue, nameProblem, readAim, readMultiplier, readRolls, type Rolls, unreadable } from "./cells.ts";
import { type Columns, DICE, findColumns, findHeader, headerStrength, type Line, READERS } from "./columns.ts";
import { coverageProblems, MAX_PARTS } from "./coverage.ts";
import { decode } from "./decode.ts";
import { dataLines, splitCells } from "./layout.ts";
import { sideOf } from "./part-name.ts";
import { type Problem, TableError } from "./table-error.ts";

export interface TablePart {
  name: string;
  /** The lowest and highest roll that hit it. */
  from: number;
  to: number;
  /** 1 in a table without that column. */
  multiplier: number;
  /** The modifier for aiming at it, with the sign that the table gives; 0 in a table without that column. */
  aim: number;
}

export interface Table {
  parts: TablePart[];
}

type Row = TablePart & { row: number };

/** A line that stands apart from the table and has more words than this is a sentence. */
const PROSE_WORDS = 6;

/** Whether a line is meant as a row, even a faulty one, and is not a title, a rule or prose. */
function isRow({ cells }: Line, columns: Columns, followsRow: boolean): boolean {
  const at = (index = -1): string => cells[index] ?? "";
  const [roll, name] = [at(columns.roll), at(columns.name)];
  if (/^(sum|total)$/i.test(roll || name)) return false;
  const numbers = (["roll", "multiplier", "aim"] as const).filter(
    (role) => /[\d¼-¾]/.test(at(columns[role])) && READERS[role](at(columns[role])) !== undefined,
  );
  if (numbers.length === 3) return true;
  if (!followsRow && name.split(" ").length > PROSE_WORDS) return false;
  return numbers.length > 1 || numbers.includes("roll") || isDate(roll) || (/^\d\S*$/.test(roll) && !DICE.test(roll));
}

function readRow({ row, cells }: Line, columns: Columns, width: number): Row {
  const refuse = (problem: Problem): never => {
    throw new TableError(problem, row);
  };
  const at = (index = -1): string => cells[index] ?? "";
  const rollsIn = (cell: string): Rolls => readRolls(cell) ?? refuse(unreadable("table.roll", cell));

  if (cells.slice(width).some(isValue)) refuse({ key: "table.extraCells" });
  const roll = at(columns.roll);
  const [from, to] = rollsIn(at(columns.to) ? `${rollsIn(roll)[0]}-${at(columns.to)}` : roll);
  const name = at(columns.name);
  const problem = nameProblem(name);
  if (problem) refuse(problem);
  const [times, modifier] = [at(columns.multiplier), at(columns.aim)];
  const multiplier =
    columns.multiplier === undefined ? 1 : (readMultiplier(times) ?? refuse(unreadable("table.multiplier", times)));
  const aim = columns.aim === undefined ? 0 : (readAim(modifier) ?? refuse(unreadable("table.aim", modifier)));
  return { row, name, from, to, multiplier, aim };
}

/** A 0 or 00 in the last row, after 9 or 99, is the die's top face. */
function readLastZero(rows: Row[]): void {
  const [before, last] = rows.slice(-2);
  if (last?.to === 0 && (before?.to === 9 || before?.to === 99)) last.from = last.to = before.to + 1;
}

/** The rolls of the dice that the heading names, so that a missing first or last row is a gap too. */
function spanOf(heading: string, rows: Row[]): Rolls | undefined {
  const [, dice, sides] = DICE.exec(heading) ?? [];
  if (!sides || /\d\s*[-+]\s*\d/.test(heading)) return undefined;
  const [count, faces] = [Number(dice) || 1, sides === "%" ? 100 : Number(sides)];
  return rows.some(({ from }) => from === 0) ? [0, count * (faces - 1)] : [count, count * faces];
}

/**
 * Reads a hit table that was pasted from a page or saved from a spreadsheet, and skips any text around it.
 * A fault throws an error whose `message` and `row` name the line.
 */
export function readTable(textOrBytes: string | ArrayBuffer | ArrayBufferView): Table {
  const lines = splitCells(decode(textOrBytes));
  const header = findHeader(lines);
  const below = lines.filter(({ row, cells }) => row > (header?.row ?? 0) && headerStrength(cells) === 0);
  const samples = dataLines(below).map(({ cells }) => cells);
  const columns = findColumns(header?.cells, samples.slice(0, MAX_PARTS));
  const found: Line[] = [];
  for (const line of below) if (isRow(line, columns, (found.at(-1) ?? header)?.row === line.row - 1)) found.push(line);
  if (columns.roll === undefined || columns.name === undefined || found.length === 0)
    throw new TableError({ key: "table.none" });
  if (found.length > MAX_PARTS)
    throw new TableError({ key: "table.tooMany", data: { count: found.length, max: MAX_PARTS } });

  const width = header ? header.cells.length : Math.min(...samples.slice(0, MAX_PARTS).map(({ length }) => length));
  const rows = found.map((line) =>
    readRow(line, columns, Math.max(width, ...Object.values(columns).map((at) => at + 1))),
  );
  readLastZero(rows);
  const entries = rows.map(({ row, name, from, to }) => ({
    row,
    name,
    rolls: [from, to] as Rolls,
    side: sideOf(name),
  }));
  const [fault] = coverageProblems(entries, spanOf(header?.cells[columns.roll] ?? "", rows));
  if (fault) throw new TableError(fault.problem, fault.row);
  return { parts: rows.map(({ row, ...part }) => part) };
}
