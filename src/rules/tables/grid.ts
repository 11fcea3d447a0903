import { beginsWithRoll, isValue } from "./cells.ts";
import { type Column, findColumns, findHeader, type Line, type Role } from "./columns.ts";
import { MAX_PARTS } from "./coverage.ts";
import { dataLines, splitCells } from "./layout.ts";

/** A text as cells, with what each column seems to be. The GM may change a column's role before it is read. */
export interface Grid {
  lines: Line[];
  header: Line | undefined;
  columns: Column[];
  /** Whether single spaces were all that separated the cells. */
  spaced: boolean;
}

/** A header of unknown headings: the line over the first row, if it has words for each of its cells. */
function unknownHeader(lines: Line[]): Line | undefined {
  const [first] = dataLines(lines);
  const above = first && lines.slice(0, first.row - 1).findLast(({ cells }) => /\p{L}/u.test(cells.join("")));
  if (!above || above.cells.length !== first.cells.length || above.cells.some(isValue)) return undefined;
  if (above.cells.join(" ").split(" ").some(beginsWithRoll)) return undefined;
  return above.cells.filter(Boolean).length >= Math.max(2, first.cells.filter(Boolean).length - 1) ? above : undefined;
}

export function gridOf(text: string): Grid {
  const { lines, spaced } = splitCells(text);
  const header = findHeader(lines) ?? unknownHeader(lines);
  const samples = dataLines(lines.slice(header?.row)).slice(0, MAX_PARTS);
  const cells = samples.map((line) => line.cells);
  return { lines, header, spaced, columns: findColumns(header?.cells ?? [], cells) };
}

/** Gives a column the role that the GM chose. Unless the columns repeat, it takes that role from any other. */
export function setRole(grid: Grid, index: number, role: Role): Grid {
  const holders = (wanted: Role): number => grid.columns.filter((column) => column.role === wanted).length;
  const displaces = role !== "note" && holders("roll") < 2 && holders("name") < 2;
  const columns = grid.columns.map((column, at): Column => {
    if (at === index) return { ...column, role, doubtful: false };
    return displaces && column.role === role ? { ...column, role: "skip", doubtful: false } : column;
  });
  return { ...grid, columns };
}
