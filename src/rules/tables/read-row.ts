import { LIMITS } from "../values/limits.ts";
import { describesItself, isValue, MAX_VALUE, nameProblem, readPrintedRolls, type Rolls, unreadable } from "./cells.ts";
import { DAMAGE, type Line, numberAmongWords, READERS, roleOf } from "./columns.ts";
import type { Grid } from "./grid.ts";
import { sideOf, wordsOf } from "../body/part-words.ts";
import { namesPart, namesPlace, sideNamed } from "./part-name.ts";
import { effectInEnglish } from "./table-words.ts";
import { type Block, cellAt, rollCells } from "./rows.ts";
import { type Note, type Problem, TableError } from "./table-error.ts";
import { mentionOfMultiplier, multiplierInWords } from "./worded-multiplier.ts";

const NO_EFFECT = /^(none|no effect|n\/a)\.?$/i;

export interface Row {
  row: number;
  name: string;
  /** Absent for a part that is only aimed at. */
  rolls?: Rolls;
  multiplier: number;
  aim: number;
  /** The part's effect, in the table's words. */
  note: string;
}

/** How a note names a column. */
export function columnLabel({ columns }: Grid, at: number): string | number {
  const heading = columns[at]?.heading.slice(0, MAX_VALUE);
  return heading ? `“${heading}”` : at + 1;
}

const PLACE = /^(left|right|upper|lower|front|rear|fore|hind|\d+$)/i;

/** Splits "Head: stunned" into a part and its effect, but not "Arm: left". Drops a footnote's mark. */
function splitName(cell: string): [name: string, effect: string] {
  const whole = cell.slice(0, 2 * LIMITS.characters).replace(/^(?:is|[=:→]|[-=]>) |(?<=\p{L}) ?\[+\w\]+$/gu, "");
  const [, name = "", effect = ""] =
    /^([^(]+?)(?:(?:[:.]| \p{Pd}) |：)(.+)$/u.exec(whole) ?? /^(.+) \((\S+ damage)\)$/i.exec(whole) ?? [];
  // Chinese has no spaces, and most of its words have two characters.
  const [first = ""] = /^\p{sc=Han}{2}/u.exec(effect) ?? wordsOf(effect);
  const isEffect = namesPart(name) && !PLACE.test(effect) && !namesPart(first) && !namesPlace(first);
  const mention = mentionOfMultiplier(isEffect ? name : whole);
  if (mention > 0) return splitAtMultiplier(whole, mention);
  return isEffect ? [name, effect] : [whole, ""];
}

/** Ends a name at the bracket or the stop before its multiplier, as in "Eye (blinded, x3)". */
function splitAtMultiplier(cell: string, mention: number): [name: string, effect: string] {
  const stop = cell.slice(0, mention).search(/[([（][^)\]）]*$|[:,;] |[：，；]| \p{Pd} | (?:takes?|deals?|does) $/u);
  const end = stop > 0 ? stop : mention;
  const effect = cell.slice(end).replace(/^[:,;：，； \p{Pd}]+/u, "");
  return [cell.slice(0, end).trim(), effect.replace(/^[([（]([^()[\]]*)[)\]）]$/, "$1")];
}

/** The parts of one line: two where it has rolls for each side. Adds to `notes`, and throws at a fault. */
export function readRow(line: Line, block: Block, grid: Grid, notes: Note[]): Row[] {
  const { row } = line;
  const refuse = (problem: Problem): never => {
    throw new TableError(problem, row);
  };
  const remark = (key: Note["key"], data: NonNullable<Problem["data"]>): void => void notes.push({ key, data, row });
  const remarkOnWords = (at = -1): void => {
    const column = columnLabel(grid, at);
    if (!notes.some(({ key, data }) => key === "table.numberOnly" && data?.column === column))
      notes.push({ key: "table.numberOnly", data: { column, cell: cellAt(line, at) } });
  };

  /** The row's multiplier or aim. Undefined where the table gives none. */
  const numberOf = (role: keyof typeof READERS): number | undefined => {
    const at = block[role];
    const cell = cellAt(line, at);
    if (cell === "") return undefined;
    const number = READERS[role](cell);
    if (number === undefined) remarkOnWords(at);
    return number ?? numberAmongWords(role, cell) ?? refuse(unreadable(`table.${role}`, cell));
  };
  const forBlank = (role: keyof typeof READERS, usual: number): number => {
    const at = block[role];
    if (at === undefined) return usual;
    // Between spaces, the one number of "Arm 2" could belong to either column.
    const other = role === "aim" ? "multiplier" : "aim";
    const beside = cellAt(line, block[other]);
    if (grid.spaced && beside && !describesItself(beside, other)) refuse(unreadable(`table.${role}`, ""));
    remark("table.blank", { column: columnLabel(grid, at), value: usual });
    return usual;
  };

  const rollsIn = (cell: string): Rolls => readPrintedRolls(cell) ?? refuse(unreadable("table.roll", cell));
  const last = cellAt(line, block.to);
  const sides = rollCells(line, block).map(({ role, cell }) => {
    if (/[*†‡¹²³]$/.test(cell)) remarkOnWords(block[role]);
    return { role, rolls: rollsIn(last ? `${rollsIn(cell)[0]}-${last}` : cell) };
  });

  const [name, said] = splitName(cellAt(line, block.name));
  if (said && !notes.some(({ key }) => key === "table.effectInName")) remark("table.effectInName", { cell: name });
  const problem = nameProblem(name);
  if (problem) refuse(problem);
  if (name.includes("\ufffd")) remark("table.lostLetter", { cell: name });

  const inColumns = block.notes.map((at) => ({ cell: cellAt(line, at), heading: grid.columns[at]?.heading ?? "" }));
  const effects = [{ cell: said, heading: "" }, ...inColumns].filter(
    ({ cell }) => /[\p{L}\p{N}]/u.test(cell) && !NO_EFFECT.test(effectInEnglish(cell)),
  );
  const spoken = [name, ...effects.map(({ cell }) => cell)]
    .map((cell) => cell.slice(0, 2 * LIMITS.characters))
    .filter((cell) => mentionOfMultiplier(cell) >= 0 || (cell === name && DAMAGE.test(effectInEnglish(name))));
  const [inColumn, inWords] = [numberOf("multiplier"), multiplierInWords(spoken.join("; "))];
  const multiplier = inColumn ?? inWords ?? forBlank("multiplier", 1);
  const [worded] = spoken;
  if (worded && inWords !== multiplier) remark("table.multiplierLeftOut", { cell: worded, value: multiplier });
  else if (worded && inColumn === undefined) remark("table.wordedMultiplier", { cell: worded });
  let note = effects
    .filter(({ cell }) => cell !== worded || inWords !== multiplier || !isValue(cell))
    // "3/6" says nothing without its heading.
    .map(({ cell, heading }) => (heading && roleOf(heading) !== "note" ? `${heading}: ${cell}` : cell))
    .join(" · ");
  if (note.length > LIMITS.characters) {
    note = `${note.slice(0, LIMITS.characters - 1)}…`;
    remark("table.longNote", { max: LIMITS.characters });
  }

  const part = { row, name, multiplier, aim: numberOf("aim") ?? forBlank("aim", 0), note };
  if (sides.length === 0) return [part];
  return sides.map(({ role, rolls }) => {
    if (sides.length === 1 || role === "roll") return { ...part, rolls };
    const heading = grid.columns[block[role] ?? -1]?.heading ?? "";
    // In other languages a side before the name would have to agree with it.
    const isForeign = !sideOf(heading) && sideNamed(heading) === role;
    return {
      ...part,
      name: isForeign ? `${name} (${heading})` : `${role === "left" ? "Left" : "Right"} ${name}`,
      rolls,
    };
  });
}
