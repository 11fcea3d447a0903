import { Refusal, text, type Text, type TextKey } from "../values/text.ts";

export interface Problem {
  key: TextKey;
  data?: Record<string, string | number>;
}

/** Something that the reader left out, guessed or chose. */
export interface Note extends Problem {
  row?: number;
}

export function inRow(row: number | undefined, problem: Text): Text {
  return row === undefined ? problem : text("table.row", { row, problem });
}

export function noteText({ key, data, row }: Note): Text {
  return inRow(row, text(key, data));
}

/** Why a table cannot be read. `row` counts from the first line of the text, as an editor or a spreadsheet does. */
export class TableError extends Refusal {
  override readonly name = "TableError";
  override readonly text: Text;
  readonly row: number | undefined;

  constructor({ key, data }: Problem, row?: number) {
    super(key, data);
    this.text = inRow(row, text(key, data));
    this.row = row;
  }
}
