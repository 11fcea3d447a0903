import english from "../../../lang/en.json" with { type: "json" };
import type { Phrase } from "../values/text.ts";
import { textOfBytes } from "./bytes.ts";
import { gridOf } from "./grid.ts";
import { readGrid } from "./read-grid.ts";
import { columnLabel } from "./read-row.ts";
import { type Note, noteText, TableError } from "./table-error.ts";
import { cleanText, tableText } from "./table-text.ts";

export interface AimedPart {
  name: string;
  /** 1 in a table without that column. */
  multiplier: number;
  /** The modifier for aiming at it, with the sign that the table gives; 0 in a table without that column. */
  aim: number;
}

export interface TablePart extends AimedPart {
  /** The lowest and highest roll that hit it. */
  from: number;
  to: number;
}

export interface Table {
  parts: TablePart[];
  /** The parts without rolls. */
  aimedOnly: AimedPart[];
  /** A line of English for each row or column that was left out, guessed or chosen among several. */
  notes: string[];
}

function textOf(source: unknown): string {
  if (typeof source === "string") return source;
  if (typeof source === "object" && source && "byteLength" in source) return textOfBytes(source as ArrayBuffer);
  throw new TableError({ key: "table.input" });
}

/** Words a phrase from the English language file, as Node has no Foundry to do it. */
function inEnglish(phrase: Phrase | Phrase[] | undefined): string {
  if (Array.isArray(phrase)) return phrase.map(inEnglish).join(", ");
  if (typeof phrase !== "object") return String(phrase);
  let wording: unknown = english.HITLOC;
  for (const step of phrase.key.split(".")) wording = (wording as Record<string, unknown>)[step];
  return String(wording).replace(/\{(\w+)\}/g, (_, name: string) => inEnglish(phrase.data?.[name]));
}

function tableOf(textOrBytes: unknown): Table {
  const grid = gridOf(tableText(cleanText(textOf(textOrBytes))));
  const { rows, parts, notes, fault } = readGrid(grid);
  if (fault) throw fault;
  // Only a body plan has a place for a part's effect.
  const effects = grid.columns.flatMap(({ role }, at): Note[] =>
    role === "note" && rows.some(({ cells }) => cells[at])
      ? [{ key: "table.wordsLeftOut", data: { column: columnLabel(grid, at) } }]
      : [],
  );
  const others = notes.filter(({ key }) => key !== "table.as.note" && key !== "table.longNote");
  return {
    parts: parts.flatMap(({ name, rolls, multiplier, aim }) =>
      rolls ? [{ name, from: rolls[0], to: rolls[1], multiplier, aim }] : [],
    ),
    aimedOnly: parts.flatMap(({ name, rolls, multiplier, aim }) => (rolls ? [] : [{ name, multiplier, aim }])),
    notes: [...effects, ...others].map(noteText).map(inEnglish),
  };
}

/**
 * Reads a hit table from text, a spreadsheet's file, HTML or an exported RollTable, and skips any text around it.
 * A fault throws an error whose `message` and `row` name the line.
 */
export function readTable(textOrBytes: string | ArrayBuffer | ArrayBufferView): Table {
  try {
    return tableOf(textOrBytes);
  } catch (error) {
    if (error instanceof TableError) error.message = inEnglish(error.text);
    throw error;
  }
}
