import { isValue, markOf, readAim, readMultiplier, readRolls } from "./cells.ts";

export type Role = "roll" | "to" | "name" | "multiplier" | "aim";
export type Columns = Partial<Record<Role, number>>;

/** A line of the text as cells. `row` counts from 1. */
export interface Line {
  row: number;
  cells: string[];
}

export const DICE = /\b(\d*)d(\d+\b|%)/i;

/** The first that fits wins: "Damage modifier" is the multiplier, and "Location roll" the roll. */
const HEADINGS: [Role, RegExp][] = [
  ["multiplier", /damage|dmg|mult/i],
  ["aim", /to.?hit|\baim|called|penalty|\bmod/i],
  ["roll", new RegExp(`${DICE.source}|\\b(roll|dice|die|range|result|from|min|low)s?\\b`, "i")],
  ["to", /^(to|max|high)$/i],
  ["name", /location|\b(part|name|area|zone|body|target)/i],
];

export const READERS = { roll: readRolls, to: readRolls, multiplier: readMultiplier, aim: readAim };

export function roleOf(heading: string): Role | undefined {
  if (heading.length > 40) return undefined;
  const words = heading.replaceAll("_", " ");
  if (/^(roll )?(to|max)( roll)?$/i.test(words)) return "to";
  return HEADINGS.find(([, pattern]) => pattern.test(words))?.[0];
}

/** How many kinds of column a line names; 0 unless it could be the header. */
export function headerStrength(cells: string[]): number {
  const roles = new Set(cells.map(roleOf).filter(Boolean));
  return roles.size > 1 && !cells.some(isValue) ? roles.size : 0;
}

export function findHeader(lines: Line[]): Line | undefined {
  const strengths = lines.map(({ cells }) => headerStrength(cells));
  const best = strengths.reduce((a, b) => Math.max(a, b), 1);
  return lines[strengths.indexOf(best)];
}

export function isName(cell: string): boolean {
  return /\p{L}/u.test(cell) && !isValue(cell);
}

/** Columns are known by their headings, and failing that by what they hold. */
export function findColumns(headings: string[] | undefined, rows: string[][]): Columns {
  const columns: Columns = {};
  const width = rows.reduce((most, cells) => Math.max(most, cells.length), headings?.length ?? 0);
  const all = Array.from({ length: Math.min(width, 100) }, (_, index) => index);
  const count = (index: number, test: (cell: string) => boolean): number =>
    rows.filter((cells) => test(cells[index] ?? "")).length;
  const fits = (role: Role, index: number): number =>
    count(index, (cell) => (role === "name" ? isName(cell) : READERS[role](cell) !== undefined));
  const assign = (role: Role, may: (index: number) => boolean): void => {
    const free = all.filter((index) => !Object.values(columns).includes(index) && may(index));
    const [best] = free.map((index) => ({ index, fit: fits(role, index) })).sort((a, b) => b.fit - a.fit);
    if (best) columns[role] ??= best.index;
  };

  const roles = ["roll", "name", "multiplier", "aim"] as const;
  for (const role of [...roles, "to"] as const) assign(role, (index) => roleOf(headings?.[index] ?? "") === role);
  for (const role of roles)
    assign(role, (index) => count(index, (cell) => markOf(cell) === role) > 0 && 2 * fits(role, index) >= rows.length);
  // Bare numbers under a heading that we don't know may be anything, such as armour.
  for (const role of headings ? (["roll", "name"] as const) : roles)
    assign(role, (index) => 2 * fits(role, index) >= Math.max(rows.length, 1));
  return columns;
}
