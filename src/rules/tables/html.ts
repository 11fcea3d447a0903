import { Parser } from "htmlparser2";
import { TableError } from "./table-error.ts";

/** The most rows or columns that one cell may span. */
const MAX_SPAN = 100;
/** How deep elements may nest. The parser's work for each tag grows with its depth. */
const MAX_DEPTH = 200;
const BREAKS = /^(br|p|div|li|h\d)$/;

/** Calls `on.text` with what a reader sees of the markup, and `on.tag` at each opening and closing tag. */
function walk(
  html: string,
  on: { text(text: string): void; tag?(name: string, opened?: Record<string, string>): void },
): void {
  let hidden = false;
  let depth = 0;
  const tag = (name: string, opened?: Record<string, string>): void => {
    depth += opened ? 1 : -1;
    if (depth > MAX_DEPTH) throw new TableError({ key: "table.tooDeep", data: { max: MAX_DEPTH } });
    if (name === "script" || name === "style") hidden = opened !== undefined;
    if (BREAKS.test(name)) on.text("\n");
    // Brackets keep a footnote's number from joining the roll before it.
    if (name === "sup") on.text(opened ? "[" : "]");
    on.tag?.(name, opened);
  };
  const ontext = (text: string): void => {
    if (!hidden) on.text(text.replace(/\s+/g, " "));
  };
  new Parser({ onopentag: tag, onclosetag: (name): void => tag(name), ontext }).end(html);
}

/** The words of some markup, with a line for each paragraph. */
export function wordsOfHtml(html: string): string {
  let words = "";
  walk(html, { text: (text) => void (words += text) });
  return words.trim();
}

/** The cells of every table in the markup. A cell that spans rows is repeated in each. */
export function cellsOfHtml(html: string): string[][] {
  interface Cell {
    text: string;
    rowsLeft: number;
  }
  const rows: Cell[][] = [];
  let open: Cell | undefined;
  const tag = (name: string, opened?: Record<string, string>): void => {
    if (/^t(able|[rdh])$/.test(name)) open = undefined;
    if (name === "table" && rows.at(-1)?.length) rows.push([]);
    if (!opened) return;
    const row = rows.at(-1) ?? [];
    if (name === "tr") {
      const next: Cell[] = [];
      row.forEach((cell, at) => {
        if (--cell.rowsLeft > 0) next[at] = cell;
      });
      rows.push(next);
    } else if (name === "td" || name === "th") {
      open = { text: "", rowsLeft: Number(opened.rowspan) || 1 };
      for (let at = 0, spanned = 0; at < MAX_SPAN && spanned < (Number(opened.colspan) || 1); at++)
        row[at] ??= spanned++ === 0 ? open : { text: "", rowsLeft: open.rowsLeft };
    }
  };
  const text = (words: string): void => {
    if (open) open.text += words;
  };
  walk(html, { tag, text });
  return rows.map((row) => Array.from(row, (cell?: Cell) => cell?.text ?? ""));
}
