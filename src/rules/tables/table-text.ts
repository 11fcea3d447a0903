import Papa from "papaparse";
import * as v from "valibot";
import { writeRolls } from "./cells.ts";
import { MAX_BYTES } from "./coverage.ts";
import { cellsOfHtml, wordsOfHtml } from "./html.ts";
import { TableError } from "./table-error.ts";

const words = v.nullish(v.string(), "");
/** An exported RollTable. A result has its words in `text` in Foundry 12, and later in `name` or `description`. */
const RollTable = v.object({
  formula: words,
  results: v.array(
    v.object({ range: v.tuple([v.number(), v.number()]), name: words, description: words, text: words }),
  ),
});

const Exported = v.pipe(v.string(), v.parseJson(), v.looseObject({ results: v.array(v.unknown()) }));

/** The data of an exported RollTable, not yet checked. */
export function rollTableIn(text: string): Record<string, unknown> | undefined {
  const table = v.safeParse(Exported, text);
  return table.success ? table.output : undefined;
}

function cellsOfRollTable(data: unknown): string[][] {
  const table = v.safeParse(RollTable, data, { abortEarly: true });
  if (!table.success)
    throw new TableError({ key: "table.rollTable", data: { cause: v.getDotPath(table.issues[0]) ?? "" } });
  const { formula, results } = table.output;
  const rows = results
    .toSorted((a, b) => a.range[0] - b.range[0])
    .map(({ range, name, description, text }) => {
      const said = wordsOfHtml(description || text).replace(/@\w+\[[^[\]]*\]\{([^{}]*)\}/g, "$1");
      // Without a name, "Head: stunned" holds both the part and its effect.
      const [part = "", ...effect] = name ? [name, said === name ? "" : said] : said.replace(/: /, "\n").split("\n");
      return [writeRolls(range), part, effect.join(" ")];
    });
  const width = rows.some(([, , effect]) => effect) ? 3 : 2;
  return [[formula || "Roll", "Location", "Effect"], ...rows].map((cells) => cells.slice(0, width));
}

function withTabs(rows: string[][]): string {
  // Cells that span rows can make a small page into a huge table.
  if (rows.flat().reduce((size, cell) => size + cell.length + 1, 0) > MAX_BYTES)
    throw new TableError({ key: "table.tooBig" });
  const tidy = rows.map((cells) => cells.map((cell) => cell.replace(/\s+/g, " ").trim()));
  return Papa.unparse(tidy, { delimiter: "\t", newline: "\n" });
}

/** The text of a file or a paste, with Unix line ends and no invisible marks. */
export function cleanText(text: string): string {
  if (text.length > MAX_BYTES || new TextEncoder().encode(text).length > MAX_BYTES)
    throw new TableError({ key: "table.tooBig" });
  if (text.includes("\0")) throw new TableError({ key: "table.binary" });
  return text.replace(/[\ufeff\u200b]/g, "").replace(/\r\n?/g, "\n");
}

/** A web page's tables or an exported RollTable as lines of cells between tabs. Any other text stays as it is. */
export function tableText(text: string): string {
  const data = rollTableIn(text);
  if (data) return withTabs(cellsOfRollTable(data));
  return /^[ \t]*<[a-z!]/im.test(text) && /<tr[\s>]/i.test(text) ? withTabs(cellsOfHtml(text)) : text;
}
