import { Refusal, text, type Text } from "../values/text.ts";

/** Node has no language file, so the English is here too. */
export const ENGLISH = {
  "table.input": "A table must be given as text or bytes.",
  "table.tooBig": "It is over 1 MB, far more than a body plan needs.",
  "table.tooDeep": "Its HTML is nested more than {max} elements deep. Import the table alone.",
  "table.tooMany": "It has {count} parts, and a body plan holds at most {max}.",
  "table.tooLong": "It has {count} lines, and a body plan holds at most {max} parts. Import the table alone.",
  "table.none":
    "No hit table was found. Each part needs a line of its own, with a roll and a name, such as “3-5 Head 2x -6”.",
  "table.extraCells": "There are more cells than columns. If commas separate the cells, write 1.5 for 1,5.",
  "table.noName": "The part has no name.",
  "table.longName": "The name is over {max} characters long.",
  "table.roll": "“{cell}” is not a roll. Write a number or a range, such as 6 or 3-5.",
  "table.date": "“{cell}” looks like a date that a spreadsheet made. Format the column as text and type it again.",
  "table.multiplier": "“{cell}” is not a damage multiplier from 0 to 100. Write it like 1, 2x, 1.5 or ½.",
  "table.aim": "“{cell}” is not an aim modifier. Write a whole number, such as -3 or 0.",
  "table.gap": "No part is hit on {rolls}.",
  "table.overlap": "{name} overlaps {other} on {rolls}. Only a right and a left part may share their rolls.",
  "table.binary":
    "This is not a text file that can be read. Save the sheet as CSV in UTF-8, or copy its cells and paste them.",
  "table.twoTables": "The text holds two tables; paste one.",
  "table.rollTable": "The RollTable is damaged: the fault is in “{cause}”.",
  "table.openEnd": "The roll has an open end, and the dice are not known. Write both ends, such as 15-18.",
};

export interface Problem {
  key: keyof typeof ENGLISH;
  data?: Record<string, string | number>;
}

export function inRow(row: number | undefined, problem: Text): Text {
  return row === undefined ? problem : text("table.row", { row, problem });
}

export function inEnglish(wording: string, data: Problem["data"], row?: number): string {
  const filled = wording.replace(/\{(\w+)\}/g, (_, name: string) => String(data?.[name]));
  return row === undefined ? filled : `Row ${row}: ${filled}`;
}

/** `row` counts from the first line of the text, as an editor or a spreadsheet does. */
export class TableError extends Refusal {
  override readonly name = "TableError";
  override readonly text: Text;
  readonly row: number | undefined;

  constructor({ key, data }: Problem, row?: number) {
    super(key, data);
    this.message = inEnglish(ENGLISH[key], data, row);
    this.text = inRow(row, text(key, data));
    this.row = row;
  }
}
