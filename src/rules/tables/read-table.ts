import { english } from "../values/english.ts";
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
    notes: [...effects, ...others].map(noteText).map(english),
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
    if (error instanceof TableError) error.message = english(error.text);
    throw error;
  }
}
