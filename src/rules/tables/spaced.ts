import { isValue, markOf } from "./cells.ts";
import { findHeader, type Line, roleOf } from "./columns.ts";

/** How many numbers stand before and after the name. */
type Shape = [before: number, after: number];

/** A longer line is a paragraph. */
const MAX_LINE = 500;
const FILLER = /^(hit|shot|of|the|[x×])$/i;

/** Splits at spaces, except those inside a range, a multiplier or a heading. */
export function words(line: string): string[] {
  if (line.trim().length > MAX_LINE) return [];
  return line
    .replace(/\s+/g, " ")
    .replace(/(?<=\d) (?:[\p{Pd}−]|to) (?=\d)/giu, "-")
    .replace(/(?<=^| )([x×]) (?=[\d½])|(?<=[\d½]) ([x×])(?= [^\d½]|$)/gi, "$1$2")
    .replace(/\b(to) (hit)|\b(damage|dmg) (mod)|\b(location) (roll)/gi, (heading) => heading.replace(" ", "-"))
    .split(" ")
    .filter(Boolean);
}

/** "Hit location Damage multiplier" is two headings. */
function headings(cells: string[]): string[] {
  if (cells.length > 12 || cells.some(isValue)) return [];
  const merged: string[] = [];
  for (const word of cells.filter((each) => !FILLER.test(each))) {
    const last = merged.at(-1);
    if (last !== undefined && roleOf(last) === roleOf(word)) merged[merged.length - 1] = `${last} ${word}`;
    else merged.push(word);
  }
  return merged;
}

function shapeOf(cells: string[]): Shape {
  const isWord = (cell: string): boolean => !isValue(cell);
  return [cells.findIndex(isWord), cells.length - 1 - cells.findLastIndex(isWord)];
}

/** A name may end in a number ("Leg 2"), so of two shapes that are as common the narrower wins. */
function commonShape(rows: string[][]): Shape {
  const shapes = rows.map(shapeOf).filter(([before, after]) => before >= 0 && before + after > 0);
  const tally = new Map<string, number>();
  for (const shape of shapes) tally.set(shape.join(), (tally.get(shape.join()) ?? 0) + 1);
  const votes = (shape: Shape): number => tally.get(shape.join()) ?? 0;
  return shapes.sort((a, b) => votes(b) - votes(a) || a[0] + a[1] - b[0] - b[1])[0] ?? [1, 0];
}

function cut(cells: string[], [before, after]: Shape): string[] {
  const end = Math.max(before + 1, cells.length - after);
  return [...cells.slice(0, before), cells.slice(before, end).join(" "), ...cells.slice(end)];
}

/** "Stomach 1 ½x" is one and a half, unless a "Stomach 2" shows that the 1 belongs to the name. */
function joinMixedFractions(lines: Line[], name: number): void {
  const names = new Set(lines.map(({ cells }) => cells[name]));
  for (const { cells } of lines) {
    const [, stem, whole] = /^(.+) (\d)$/.exec(cells[name] ?? "") ?? [];
    const fraction = cells[name + 1] ?? "";
    if (!stem || !/^\ufffd*([¼-¾⅐-⅞]|\d\/\d)/.test(fraction)) continue;
    if (![-1, 1].some((step) => names.has(`${stem} ${Number(whole) + step}`)))
      cells.splice(name, 2, stem, `${String(whole)} ${fraction}`);
  }
}

/** Cells for a table with only spaces between them: each number is one word, and the name is whatever is left. */
export function splitSpaced(lines: Line[]): Line[] {
  const rows = lines.map(({ cells }) => cells);
  const found = findHeader(lines.map(({ row, cells }) => ({ row, cells: headings(cells) })));
  const name = found?.cells.findIndex((heading) => roleOf(heading) === "name") ?? -1;
  const common = commonShape(rows.slice(found?.row ?? 0));
  let shape: Shape = found && name >= 0 ? [name, found.cells.length - 1 - name] : common;
  // A title such as "3d6 Hit Locations" reads like a header, but the rows have more columns than it names.
  const marked = (cells: string[]): boolean => markOf(cells.at(-1 - shape[1]) ?? "") !== undefined;
  const header = common[1] > shape[1] && rows.some(marked) ? undefined : found;
  if (!header) shape = common;

  const split = lines.map(({ row, cells }) => {
    if (header && headings(cells).join() === header.cells.join()) return { row, cells: header.cells };
    return { row, cells: cells.some((cell) => /\d/.test(cell)) && row !== found?.row ? cut(cells, shape) : [] };
  });
  joinMixedFractions(split, shape[0]);
  return split;
}
