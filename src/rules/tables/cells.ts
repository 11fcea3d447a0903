import type { Problem } from "./table-error.ts";
import { effectInEnglish, numberInEnglish } from "./table-words.ts";

export const MAX_NAME = 80;
const MAX_ROLL = 1000;
const MAX_MULTIPLIER = 100;
const MAX_AIM = 1000;
/** The longest cell that can be a number. The limit keeps the patterns below quick. */
export const MAX_VALUE = 40;

export type Rolls = [from: number, to: number];

/** A spreadsheet turns "3-5" into "05-Mar", in the language of its user. */
const MONTH =
  "(?:jan|feb|f[eé]v|m[aä]r|mrz|a[pvb]r|ma[yi]|ju[nli]|aug|ago|ao[uû]|sep|o[ck]t|nov|d[eéi][cz]|ene)\\p{L}{0,6}\\.?";
const DATE = new RegExp(
  `^(?:\\d{1,4}([-/.])\\d\\d?\\1\\d{1,4}(?:[ t][\\d:]+)?|\\d\\d?[-/. ]+${MONTH}(?:[-/ ]\\d+)?|${MONTH}[-/ ]\\d+(?:,? \\d+)?|\\d\\d?月\\d\\d?日|[3-6]\\d{4})$`,
  "u",
);
const WORDS = new Map([
  ["-", 1],
  ["normal", 1],
  ["half", 0.5],
  ["double", 2],
  ["triple", 3],
  ["quadruple", 4],
  ["quarter", 0.25],
]);

/** The cell with one spelling for every dash, fraction and space. A spreadsheet's `'3-5` and `="3-5"` become 3-5. */
function plain(cell: string): string {
  if (cell.length > MAX_VALUE) return "?";
  return (
    (/\p{L}/u.test(cell) ? numberInEnglish(cell) : cell)
      .replace(/^'|^="(.*)"$/, "$1")
      // Web pages print these signs garbled, and in a number they can mean nothing else.
      .replace(/(?:\ufffd|ï¿½|Â)*([¼-¾⅐-⅞])/g, " $1")
      .replace(/â€[“”]|âˆ’/g, "-")
      .replace("Ã—", "×")
      // A footnote's number must not become a digit.
      .replace(/[¹²³]$/, "†")
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\p{Pd}−]|(?<=\d ?)~/gu, "-")
      .replace(/⁄/g, "/")
      // A spreadsheet's scientific format.
      .replace(/^-?\d(?:\.\d+)?e[-+]\d+$/, (number) => String(Number(number)))
      .replace(/\s+/g, " ")
      .trim()
  );
}

/** One roll or a range. A last 0 is the die's top face: "9-0" is 9 to 10, and "96-00" is 96 to 100. */
export function readRolls(cell: string): Rolls | undefined {
  const [, first, last = first] = /^(\d+)(?:\.0)?(?: ?(?:--?|to|\.{2,3}) ?(\d+))?$/.exec(plain(cell)) ?? [];
  const from = Number(first);
  let to = Number(last);
  if (from > 0 && to === 0) to = last === "0" && from < 10 ? 10 : 100;
  return from <= to && to <= MAX_ROLL ? [from, to] : undefined;
}

/** Rolls as books print them: "(1-12%)", "2*", "13, 14" or "15 or more". An open end is infinite. */
export function readPrintedRolls(cell: string): Rolls | undefined {
  const text = plain(cell).replace(/^\(|%?[).:,;]?[*†‡]*$/g, "");
  const [, most] = /^(?=≤|<=|.* or (?:less|lower|under|below)$)\D{0,3}(\d{1,3})\D*$/.exec(text) ?? [];
  const [, least] = /^(?=≥|>=|.*(?:\+| or (?:more|higher|over|above))$)\D{0,3}(\d{1,3})\D*$/.exec(text) ?? [];
  if (most ?? least) return [Number(least ?? -Infinity), Number(most ?? Infinity)];
  const [first = "", ...rest] = text.split(/[,、] ?| or /);
  if (rest.length === 0) return readRolls(first);
  const inOrder = rest.every((roll, index) => Number(roll) === Number(first) + index + 1);
  return inOrder ? readRolls(`${first}-${String(rest.at(-1))}`) : undefined;
}

export function writeRolls([from, to]: Rolls): string {
  return from === to ? String(from) : `${from}-${to}`;
}

export function readMultiplier(cell: string): number | undefined {
  const text = plain(cell).replace(/^[x×*] ?| ?[x×*]$/, "");
  const [, whole = 0, above, below] = /^(?:(\d+) )?(\d+)\/(\d+)$/.exec(text) ?? [];
  const [, decimal, percent] = /^(\d*[.,]?\d+) ?(%)?$/.exec(text) ?? [];
  const value = above
    ? Number(whole) + Number(above) / Number(below)
    : (WORDS.get(text) ?? Number(decimal?.replace(",", ".")) / (percent ? 100 : 1));
  return value <= MAX_MULTIPLIER ? value : undefined;
}

export function readAim(cell: string): number | undefined {
  // Accountants' formats write -3 as (3) or 3-.
  const text = plain(cell).replace(/^\((\d[\d.,]*)\)$|^(\d[\d.,]*)-$/, "-$1$2");
  if (text === "-") return 0;
  const [, sign, digits] = /^([-+±]?) ?(\d+)(?:[.,]00?)? ?%?$/.exec(text) ?? [];
  const size = Number(digits);
  return size <= MAX_AIM ? (sign === "-" ? 0 - size : size) : undefined;
}

/** The cell without a footnote's mark, a remark in brackets, or the word after "-7" or "2x". */
export function withoutWords(cell: string): string {
  if (cell.length > MAX_VALUE) return cell;
  return effectInEnglish(cell)
    .replace(/(?<=\S) ?(?:[*†‡¹²³]+|\[\w+\]|\(.*\))$/, "")
    .replace(/(?<=^[\p{Pd}−+]\d+|^0|[x×¼-¾]|[x×][\d.,/]+) \p{L}{2,}$|(?<=\p{L}) damage$/iu, "");
}

/** The one signed number of a cell such as "-6 to attack", or the 0 of "0 to hit". */
export function aimAmongWords(cell: string): number | undefined {
  const [number, other] = cell.split(" ").filter((word) => /\d/.test(word));
  return number && !other && /^[-+±]\d|^0$/.test(plain(number)) ? readAim(number) : undefined;
}

/** Whether a text opens as a row does: with a number, after any bullet, that is not the count of some dice. */
export function beginsWithRoll(text: string): boolean {
  return /^[^\p{L}\d]{0,4}\d+(?!\d|[dwk]\d)/iu.test(text);
}

/** Whether a number says what it is, as "2x" and "-6" do. "3/6" could be armour, and "8.33" odds. */
export function describesItself(cell: string, role: "multiplier" | "aim"): boolean {
  const number = withoutWords(cell);
  return role === "aim"
    ? readAim(number) !== undefined && /^[-+±] ?\d/.test(plain(number))
    : readMultiplier(number) !== undefined &&
        /[x×¼-¾⅐-⅞]|Ã—|half|double|triple|quadruple|quarter/i.test(numberInEnglish(number));
}

export function isDate(cell: string): boolean {
  return DATE.test(plain(cell));
}

/** Whether a cell is a number of any kind, and not a name. */
export function isValue(cell: string): boolean {
  const number = readPrintedRolls(cell) ?? readMultiplier(cell) ?? readAim(cell);
  return (number !== undefined && !/^\p{L}{2}/u.test(cell)) || isDate(cell);
}

/** The column that a number's spelling gives away. A bare whole number could be in any. */
export function markOf(cell: string): "roll" | "multiplier" | "aim" | undefined {
  if (!isValue(cell) || /^\d+$|^-$/.test(plain(cell))) return undefined;
  if (isDate(cell) || readRolls(cell)) return "roll";
  if (readMultiplier(cell) !== undefined) return "multiplier";
  return readAim(cell) === undefined ? "roll" : "aim";
}

export function unreadable(key: "table.roll" | "table.multiplier" | "table.aim", cell: string): Problem {
  const date = isDate(cell) || (key === "table.roll" && /^\d\d?[/.]\d\d?\.?$/.test(cell));
  return { key: date ? "table.date" : key, data: { cell: cell.slice(0, MAX_VALUE) } };
}

export function nameProblem(name: string): Problem | undefined {
  if (name === "") return { key: "table.noName" };
  return name.length > MAX_NAME ? { key: "table.longName", data: { max: MAX_NAME } } : undefined;
}
