import Papa from "papaparse";
import { isValue, markOf } from "./cells.ts";
import { findHeader, isName, isRoll, type Line } from "./columns.ts";
import { MAX_PARTS } from "./coverage.ts";
import { splitSpaced, words } from "./spaced.ts";
import { TableError } from "./table-error.ts";

const DELIMITERS = ["\t", ";", "|", ",", "，", "；", "｜"];
/** The bullet of a list, before a roll. */
const BULLET = /^ *[\p{Pd}•·*] +(?=\d+(?![\d\p{L}]))/u;
/** Room for the longest table and a page of prose. More is refused before any of it is split. */
const MAX_LINES = 2000;

function numbered(rows: string[][]): Line[] {
  return rows.map((cells, index) => ({ row: index + 1, cells: cells.map((cell) => cell.replace(/\s+/g, " ").trim()) }));
}

function delimited(text: string, delimiter: string): Line[] {
  const config = { delimiter, newline: "\n" } as const;
  const { data, errors } = Papa.parse<string[]>(text, config);
  if (errors.length === 0) return numbered(data);
  // A stray quotation mark in the prose must not swallow the table.
  return numbered(text.split("\n").map((line) => Papa.parse<string[]>(line, config).data[0] ?? []));
}

/** The text without the outer bars of a Markdown table. */
function withoutMarkdown(text: string): string {
  return text.replace(/^ *\|(.*)\| *$/gm, "$1");
}

/** Whether a cell is a name and a number that were not split, as "Head 2x" is. */
function runTogether(cell: string): boolean {
  return !isValue(cell) && markOf(cell.slice(cell.lastIndexOf(" ") + 1)) !== undefined;
}

/** The lines that hold a roll and a name, each in a cell of its own. */
export function dataLines(lines: Line[]): Line[] {
  return lines.filter(({ cells }) => {
    const name = cells.length > 1 ? cells.find(isName) : undefined;
    return name !== undefined && !runTogether(name) && cells.some(isRoll);
  });
}

/** How many rows a split gives. One that lacks only its name counts, so that it is refused and not split another way. */
function countRows(lines: Line[]): number {
  const width = findHeader(lines)?.cells.length;
  return Math.max(
    dataLines(lines).length,
    lines.filter(({ cells }) => cells.length === width && cells.some(isValue) && !cells.some(runTogether)).length,
  );
}

function sameWidth(lines: Line[]): boolean {
  return new Set(lines.map(({ cells }) => cells.length)).size === 1;
}

/** The lines without their empty cells, where several tabs in a row only lined the columns up. */
function withoutPadding(lines: Line[]): Line[] {
  const packed = lines.map(({ row, cells }) => ({ row, cells: cells.filter(Boolean) }));
  const places = new Set(dataLines(lines).map(({ cells }) => cells.findLastIndex(Boolean)));
  return places.size > 1 && !sameWidth(dataLines(lines)) && sameWidth(dataLines(packed)) ? packed : lines;
}

/** Splits the text in the way that yields the most rows of a hit table. */
export function splitCells(whole: string): { lines: Line[]; spaced: boolean } {
  const all = whole
    .replace(/\*\*([^*|\n]+)\*\*/g, "$1")
    .split("\n")
    .map((line) => line.replace(BULLET, ""));
  // A spreadsheet may save thousands of empty rows at the end.
  const lines = all.slice(0, all.findLastIndex((line) => /[^\s,;"]/.test(line)) + 1);
  if (lines.length > MAX_LINES)
    throw new TableError({ key: "table.tooLong", data: { count: lines.length, max: MAX_PARTS } });
  const text = lines.join("\n");
  const spaced = splitSpaced(numbered(lines.map(words)));
  const rival = dataLines(spaced).length;

  const [best] = DELIMITERS.filter((delimiter) => text.includes(delimiter))
    .map((delimiter) => {
      const split = delimited(delimiter === "|" ? withoutMarkdown(text) : text, delimiter);
      return delimiter === "\t" ? withoutPadding(split) : split;
    })
    .map((split) => ({ split, rows: countRows(split) }))
    .sort((a, b) => b.rows - a.rows);
  if (best && best.rows > 0 && 2 * best.rows > rival) return { lines: best.split, spaced: false };

  const aligned = numbered(lines.map((line) => line.trim().split(/\s{2,}/)));
  const rows = dataLines(aligned);
  const tidy = sameWidth(rows) && rows.every(({ cells }) => !cells.slice(0, 4).some(runTogether));
  return tidy && rows.length >= rival ? { lines: aligned, spaced: false } : { lines: spaced, spaced: true };
}
