import { isValue } from "./cells.ts";
import { type Column, findColumns, findHeader, type Line } from "./columns.ts";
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

/** Words that stand over the first row, one for each of its cells, are headings that we do not know. */
function unknownHeader(lines: Line[]): Line | undefined {
  const [first] = dataLines(lines);
  const above = first && lines.slice(0, first.row - 1).findLast(({ cells }) => /\p{L}/u.test(cells.join("")));
  if (!above || above.cells.length !== first.cells.length || above.cells.some(isValue)) return undefined;
  return above.cells.filter(Boolean).length >= Math.max(2, first.cells.filter(Boolean).length - 1) ? above : undefined;
}

export function gridOf(text: string): Grid {
  const { lines, spaced } = splitCells(text);
  const header = findHeader(lines) ?? unknownHeader(lines);
  const samples = dataLines(lines.slice(header?.row)).slice(0, MAX_PARTS);
  const cells = samples.map((line) => line.cells);
  return { lines, header, spaced, columns: findColumns(header?.cells ?? [], cells) };
}
