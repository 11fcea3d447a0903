import { DICE } from "../dice/notation.ts";
import { LIMITS } from "../values/limits.ts";
import {
  aimAmongWords,
  beginsWithRoll,
  describesItself,
  isDate,
  isValue,
  markOf,
  readAim,
  readMultiplier,
  readPrintedRolls,
  withoutWords,
} from "./cells.ts";
import { nameInEnglish, sideNamed } from "./part-name.ts";
import { headingInEnglish } from "./table-words.ts";
import { multiplierInWords } from "./worded-multiplier.ts";

/** What a column can be. `left` and `right` hold the rolls of one side each, and `note` a part's effect in words. */
export const ROLES = ["roll", "name", "multiplier", "aim", "note", "to", "left", "right", "skip"] as const;
export type Role = (typeof ROLES)[number];

export interface Column {
  /** The words over the column, or empty. */
  heading: string;
  role: Role;
  /** Whether the role is a guess, or a choice among several columns. */
  doubtful: boolean;
}

/** A line of the text as cells. `row` counts from 1. */
export interface Line {
  row: number;
  cells: string[];
}

export const DAMAGE = /damage|dmg|schaden/i;
const MAX_COLUMNS = 100;

/** The role that a heading names. The first that fits wins: "Damage modifier" is the multiplier, and "Location roll" the roll. */
const HEADINGS: [Role, RegExp][] = [
  ["multiplier", new RegExp(`${DAMAGE.source}|mult|factor`, "i")],
  ["skip", /armou?r|^ac$/i],
  ["aim", /to.?hit|\baim|called|penalty|\bmod/i],
  ["to", /^(roll )?(to|max|high)( roll)?$/i],
  ["roll", new RegExp(`${DICE.source}|\\b(roll|dice|die|range|result|from|min|low|mid)s?\\b`, "i")],
  ["name", /location|\b(part|name|area|zone|body|target|where)/i],
  ["note", /effect|\bnotes?\b|descr|comment|special/i],
];
/** Headings such as "Damage reduction", which have a known word and mean something else. */
const LOOKALIKES = /(damage|dmg).*(reduc|thresh|resist|bonus)|(max|extra|bonus|add).*(damage|dmg)|move|speed/i;
/** Headings under which a whole number is a multiplier. Under others, such as "Base damage", it may be points. */
const MULTIPLIES = /mult|factor|^mod\p{L}* (?:of )?damage$|×|\bx\b|%|^\W*\p{L}+(?:[\W_]mod\p{L}*)?\W*$/iu;

/** Among columns that fit equally well, the one for an ordinary hit. */
const USUAL = /body|front|\bmid/i;

export const READERS = { multiplier: readMultiplier, aim: readAim };

/** The number of a cell that has words too, in a column that is known to hold such numbers. */
export function numberAmongWords(role: keyof typeof READERS, cell: string): number | undefined {
  const worded = role === "aim" ? aimAmongWords : multiplierInWords;
  return READERS[role](withoutWords(cell)) ?? worded(cell.slice(0, LIMITS.characters));
}

export function roleOf(heading: string): Role | undefined {
  if (heading.length > 40) return undefined;
  const english = headingInEnglish(heading.replaceAll("_", " "));
  return LOOKALIKES.test(english) ? undefined : HEADINGS.find(([, pattern]) => pattern.test(english))?.[0];
}

/** How many kinds of column a line names; 0 unless it could be the header. Prose speaks of effects and armour too. */
export function headerStrength(cells: string[]): number {
  const roles = new Set(cells.map(roleOf).filter((role) => role && role !== "note" && role !== "skip"));
  return roles.size > 1 && !cells.some(isValue) && !beginsWithRoll(cells.find(Boolean) ?? "") ? roles.size : 0;
}

export function findHeader(lines: Line[]): Line | undefined {
  const strengths = lines.map(({ cells }) => headerStrength(cells));
  const best = strengths.reduce((a, b) => Math.max(a, b), 1);
  return lines[strengths.indexOf(best)];
}

export function isName(cell: string): boolean {
  return /\p{L}/u.test(cell) && !isValue(cell);
}

/** Whether a cell is a roll, or a date that a spreadsheet made of one. */
export function isRoll(cell: string): boolean {
  return readPrintedRolls(cell) !== undefined || isDate(cell);
}

function fits(role: Role, cell: string): boolean {
  if (role === "multiplier" || role === "aim") return READERS[role](withoutWords(cell)) !== undefined;
  return role === "name" || role === "note" ? isName(cell) : isRoll(cell);
}

type Filled = Column & { cells: string[] };

/** Whether a column holds the numbers that its heading names. A garbled one counts, so that its cells are refused. */
function holdsNumbers(role: keyof typeof READERS, { heading, cells }: Filled): boolean {
  const filled = cells.filter(Boolean);
  if (role === "multiplier" && filled.some((cell) => /^\d+$|^\+\d/.test(cell))) {
    const arePoints = !MULTIPLIES.test(headingInEnglish(heading)) || filled.some((cell) => /^\+\d/.test(cell));
    if (arePoints && !filled.some((cell) => markOf(cell) === role)) return false;
  }
  const worded = filled.filter((cell) => numberAmongWords(role, cell) !== undefined).length;
  return filled.some((cell) => fits(role, cell)) || 2 * worded > filled.length || filled.filter(isName).length < 2;
}

/** Gives each column a role by its heading, and failing that by its cells. */
function assignRoles(columns: Filled[]): void {
  const headed = columns.some(({ heading }) => heading);
  const holder = (role: Role): Filled | undefined => columns.find((column) => column.role === role);
  const fit = (role: Role, { cells }: Filled): number => cells.filter((cell) => fits(role, cell)).length;
  const mostly = (role: Role, column: Filled): boolean => {
    const isOptional = role === "multiplier" || role === "aim";
    return 2 * fit(role, column) >= Math.max(column.cells.filter((cell) => cell || !isOptional).length, 1);
  };
  const marked = (role: Role, { cells }: Filled): boolean => cells.some((cell) => markOf(cell) === role);
  const free = (): Filled[] => columns.filter(({ role, heading }) => role === "skip" && roleOf(heading) !== "skip");
  const assign = (role: Role, may: (column: Filled) => boolean, doubtful = false): void => {
    const score = (column: Filled): number => fit(role, column) + (USUAL.test(nameInEnglish(column.heading)) ? 0.5 : 0);
    const [best, rival] = holder(role)
      ? []
      : free()
          .filter(may)
          .sort((a, b) => score(b) - score(a));
    if (best) Object.assign(best, { role, doubtful: doubtful || rival !== undefined });
  };
  const named = (role: Role, { heading }: Filled): boolean => roleOf(heading) === role;
  const numbers = ["multiplier", "aim"] as const;

  // First by heading.
  for (const role of ["roll", "name"] as const)
    assign(role, (column) => named(role, column) && (fit(role, column) > 0 || column.cells.length === 0));
  assign("to", (column) => named("to", column) && !column.cells.some((cell) => /\d\D+[1-9]/.test(cell)));
  for (const role of numbers) assign(role, (column) => named(role, column) && holdsNumbers(role, column));
  // A multiplier of 0 is rare, and points of damage often begin there.
  const multipliers = holder("multiplier");
  if (multipliers?.cells.includes("0") && !marked("multiplier", multipliers)) multipliers.doubtful = true;

  // Then by the cells, beginning with those that say what they are, as "3-5", "2x" and "-6" do.
  const unnamed = (role: Role, column: Filled): boolean => !named("note", column) && mostly(role, column);
  assign("roll", (column) => unnamed("roll", column) && marked("roll", column));
  const describes = (role: "multiplier" | "aim", { heading, cells }: Filled): boolean =>
    cells.some((cell) => describesItself(cell, role)) &&
    (role === "multiplier" || !DAMAGE.test(headingInEnglish(heading)));
  for (const role of numbers) assign(role, (column) => unnamed(role, column) && describes(role, column), headed);
  // Under a heading that we do not know, any other number may be anything, such as armour.
  const bare = headed ? [] : numbers;
  for (const role of bare) assign(role, (column) => mostly(role, column) && marked(role, column), true);
  for (const role of ["roll", "name"] as const) assign(role, (column) => unnamed(role, column));
  assign("name", (column) => mostly("name", column));
  for (const role of bare) assign(role, (column) => mostly(role, column), true);

  // Any other column of words is a note.
  const names = holder("name")?.cells ?? [];
  for (const column of free()) {
    // A column that repeats the parts is the table for another direction.
    const isEffect = fit("note", column) > 0 && !column.cells.some((cell) => names.includes(cell));
    if (named("note", column) || isEffect) Object.assign(column, { role: "note", doubtful: !named("note", column) });
  }

  // Rolls under "Left" and "Right" are those of each side.
  const sides = columns.filter((column) => sideNamed(column.heading) && fit("roll", column) > 0);
  if (sides.length === 2 && sides.some(({ role }) => role === "roll"))
    for (const column of sides) Object.assign(column, { role: sideNamed(column.heading), doubtful: true });
}

/** Where the columns begin again, as in a table that is printed in two halves, and how many each half has. */
function repeatOf(columns: Filled[]): [at: number, period: number] {
  const rollsOf = ({ cells }: Filled): number[] => cells.flatMap((cell) => readPrintedRolls(cell) ?? []);
  const starts =
    (test: typeof isRoll) =>
    (column?: Filled): boolean =>
      test(column?.cells[0] ?? "");
  const [roll, name] = [columns.findIndex(starts(isRoll)), columns.findIndex(starts(isName))];
  const first = columns[roll];
  const again = columns.findIndex((column, at) => {
    if (!first || at - roll <= Math.abs(name - roll) || !starts(isRoll)(column)) return false;
    const same = first.heading && (column.heading === first.heading || DICE.test(column.heading));
    const goesOn = rollsOf(column)[0] === Math.max(...rollsOf(first)) + 1;
    return (same || goesOn) && starts(isName)(columns[at + name - roll]);
  });
  return again < 0 ? [columns.length, 0] : [Math.min(roll, name) + again - roll, again - roll];
}

export function findColumns(headings: string[], rows: string[][]): Column[] {
  const width = Math.min(Math.max(headings.length, ...rows.map(({ length }) => length)), MAX_COLUMNS);
  const columns = Array.from({ length: width }, (_, at): Filled => {
    return { heading: headings[at] ?? "", role: "skip", doubtful: false, cells: rows.map((cells) => cells[at] ?? "") };
  });
  const [again, period] = repeatOf(columns);
  assignRoles(columns.slice(0, again));
  for (const [at, column] of columns.entries()) if (at >= again) column.role = columns[at - period]?.role ?? "skip";
  return columns.map(({ cells, ...column }) => column);
}
