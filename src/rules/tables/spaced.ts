import { beginsWithRoll, isValue, markOf, readPrintedRolls } from "./cells.ts";
import { findHeader, isName, type Line, roleOf } from "./columns.ts";
import { namesPart, namesPlace } from "./part-name.ts";
import { headingInEnglish } from "./table-words.ts";

/** How many numbers stand before and after the name. */
type Shape = [before: number, after: number];

/** The most characters in a row. A longer line is prose. */
const MAX_LINE = 500;
const MAX_WORDS = 20;
const FILLER = /^(hit|shot|attack|of|the|[x×])$/i;

/** Keeps rolls such as "3 bis 5" or "15 ou plus" in one word, and parts "3-5头部" into the roll and the name. */
function joinOpening(line: string): string {
  const [, opening = ""] = /^(\d+ \p{L}+ (?:\d+|\p{L}+))(?= |$)/u.exec(line) ?? [];
  if (readPrintedRolls(opening)) return opening.replaceAll(" ", "\xa0") + line.slice(opening.length);
  return line.replace(
    /^(\d+(?:[\p{Pd}~～至到]\d+|[或及]?以[上下])?)[：:]?(?![至到]\d|[或及]?以[上下])(?=\p{sc=Han})/u,
    "$1 ",
  );
}

/** Splits at spaces, except those inside a range, a multiplier or a heading. */
export function words(whole: string): string[] {
  const line = whole.trim().slice(0, MAX_LINE);
  if (whole.trim() !== line && !beginsWithRoll(line)) return [];
  // "Location roll" is one heading only if another names the parts.
  const isPair = line
    .replace(/location\s+roll/i, "")
    .split(/\s/)
    .some((word) => roleOf(word) === "name");
  return joinOpening(line.replace(/\s+/g, " "))
    .replace(/\blocation roll/i, (heading) => (isPair ? heading.replace(" ", "-") : heading))
    .replace(/(?<=\d) (?:[\p{Pd}−]|â€“|to) (?=\d)/giu, "-")
    .replace(/(?<=^| )([x×]) (?=[\d½])|(?<=[\d½]) ([x×])(?= [^\d½]|$)/gi, "$1$2")
    .replace(/(?<=[\p{Pd}−+]\d+|\b0) to (?:hit|attack)\b/giu, (after) => after.replaceAll(" ", "\xa0"))
    .replace(
      /\bto hit|\b(damage|dmg) (mod|reduc|thresh|resist|bonus)|\b(extra|bonus|max|base) (damage|dmg)/gi,
      (heading) => heading.replace(" ", "-"),
    )
    .replace(
      /\d or (?:\d|less|more|lower|higher)|^\d+(?:, \d+)+|[\d½x] [od]cv\b|(?:[\d½]x|[x ]½|x\d) damage/gi,
      (cell) => cell.replace(/(?<=\S) /g, "\xa0"),
    )
    .split(" ")
    .filter(Boolean);
}

/** Joins the words that are one heading in another language, as "pour toucher" and "modificateur de dégâts" are. */
function phrases(cells: string[]): string[] {
  const joined: string[] = [];
  for (let at = 0, length = 1; at < cells.length; at += length) {
    const isPhrase = (count: number): boolean => {
      const some = cells.slice(at, at + count);
      const english = headingInEnglish(some.join(" "));
      const isWhole = !english.includes(" ") || english === "damage reduction";
      return (
        english !== some.join(" ") &&
        (isWhole || /^(?:(?:modifier|multiplier|penalty) of \S+|(?:modifier|penalty) aim)$/.test(english))
      );
    };
    length = [3, 2].find(isPhrase) ?? 1;
    joined.push(cells.slice(at, at + length).join(" "));
  }
  return joined;
}

/** Joins words into headings: "Hit location Damage multiplier" is two. */
function headings(cells: string[]): string[] {
  if (cells.length > 12 || cells.some(isValue)) return [];
  const merged: string[] = [];
  for (const word of phrases(cells).filter((each) => !FILLER.test(headingInEnglish(each)))) {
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

/** The shape of most rows. In a tie the narrower wins, as a name may end in a number ("Leg 2"). */
function commonShape(rows: string[][]): Shape {
  const shapes = rows.map(shapeOf).filter(([before, after]) => before >= 0 && before + after > 0);
  const tally = new Map<string, number>();
  for (const shape of shapes) tally.set(shape.join(), (tally.get(shape.join()) ?? 0) + 1);
  const votes = (shape: Shape): number => tally.get(shape.join()) ?? 0;
  return shapes.sort((a, b) => votes(b) - votes(a) || a[0] + a[1] - b[0] - b[1])[0] ?? [1, 0];
}

/** A row's words as cells, with those of its name joined. */
function cut(cells: string[], [before, after]: Shape): string[] {
  let end = Math.max(before + 1, cells.length - after);
  // A row may lack its last numbers, as "Left arm" does.
  while (isPartWord(cells[end] ?? "")) end++;
  return [...cells.slice(0, before), cells.slice(before, end).join(" "), ...cells.slice(end)];
}

const isPartWord = (word: string): boolean => namesPart(word) || namesPlace(word);

/** How many words the name has: 2 in "Left arm Drops it". It ends before a number or capital, or after a known word. */
function nameLength(cells: string[]): number {
  const known = cells.slice(0, 3).findIndex(namesPart);
  // A Chinese name has no space in it.
  if (/^\p{sc=Han}{2}/u.test(cells[0] ?? "")) return 1;
  const isAfter = (word: string, index: number): boolean => index > Math.max(known, 0) && !isPartWord(word);
  const start = cells
    .slice(0, 4)
    .findIndex((word, index) => isAfter(word, index) && /^(\P{L}|x\P{L}|\p{Lu}\p{Ll}|DC)/u.test(word));
  const end = start < 0 && known >= 0 ? cells.findIndex(isAfter) : start;
  return end < 0 ? cells.length : end;
}

/** As `cut`, where the last column is an effect of any number of words. */
function cutBeforeEffect(cells: string[], [before, after]: Shape): string[] {
  const rest = cells.slice(before);
  const number = after > 1 ? rest.findIndex(isValue) : -1;
  const name = rest.splice(0, number > 0 ? number : nameLength(rest));
  return [...cells.slice(0, before), name.join(" "), ...rest.splice(0, after - 1), rest.join(" ")];
}

/** Makes a cell of each number, and of each run of words. */
function runs(cells: string[]): string[] {
  const starts = cells.flatMap((cell, at) => (at === 0 || isValue(cell) || isValue(cells[at - 1] ?? "") ? [at] : []));
  return starts.map((start, index) => cells.slice(start, starts[index + 1]).join(" "));
}

/** Reads "Stomach 1 ½x" as one and a half, unless a "Stomach 2" shows that the 1 belongs to the name. */
function joinMixedFractions(lines: Line[], name: number): void {
  const names = new Set(lines.map(({ cells }) => cells[name]));
  for (const { cells } of lines) {
    const [, stem, whole] = /^(.+) (\d)$/.exec(cells[name] ?? "") ?? [];
    const fraction = cells[name + 1] ?? "";
    if (!stem || !/^(?:\ufffd|ï¿½|Â)*([¼-¾⅐-⅞]|\d\/\d)/.test(fraction)) continue;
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
  // A title such as "3d6 Hit Locations" or "Locations (d10)" reads like a header, but the rows have other columns.
  const marked = (cells: string[]): boolean => markOf(cells.at(-1 - shape[1]) ?? "") !== undefined;
  const isTitle = (common[1] > shape[1] && rows.some(marked)) || (common[1] === 0 && common[0] !== shape[0]);
  const header = isTitle ? undefined : found;
  // Unknown headings such as "AP HP" run together, and the rows show how many they are.
  const lastWords = header?.cells.at(-1)?.split(" ") ?? [];
  const areSeveral =
    !roleOf(lastWords.join(" ")) && lastWords.length > 1 && common[1] === shape[1] + lastWords.length - 1;
  if (!header || areSeveral) shape = common;

  const [before, after] = shape;
  const numbered = rows
    .filter((cells) => isValue(cells[0] ?? "") && cells.length <= MAX_WORDS)
    .map((cells) => runs(cells.filter((cell) => !/^\p{Pd}$/u.test(cell))));
  const twoNames = header
    ? header.cells.filter((heading) => roleOf(heading) === "roll").length > 1 && header.cells.length > name + 2
    : 2 * numbered.filter((cells) => cells.filter(isName).length > 1).length > Math.max(numbered.length, 1);
  const hasEffect = after > 0 && roleOf(header?.cells.at(-1) ?? "") === "note";
  const cellsOf = ({ row, cells }: Line): string[] => {
    if (header && headings(cells).join() === header.cells.join())
      return areSeveral ? [...header.cells.slice(0, -1), ...lastWords] : header.cells;
    if (row === found?.row) return [cells.join(" ")];
    // Headings that we do not know have a word for each column.
    if (!/^\d/.test(cells[0] ?? "") && !cells.some(isValue))
      return !header && cells.length === before + after + 1 ? cells : [cells.join(" ")];
    if (twoNames) return runs(cells);
    if (!header && before > 0 && !isValue(cells.at(-1) ?? "") && after === 1) return cut(cells, [before, 0]);
    const rollLeftBlank =
      before === 1 && after > 0 && (cells.length === after + 1 ? isName : isPartWord)(cells[0] ?? "");
    return (hasEffect ? cutBeforeEffect : cut)(
      rollLeftBlank && !/^\d/.test(cells[0] ?? "") ? ["", ...cells] : cells,
      shape,
    );
  };
  const split = lines.map((line) => ({ row: line.row, cells: cellsOf(line) }));
  joinMixedFractions(split, before);
  return split;
}
