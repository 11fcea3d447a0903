import { inEnglish, type Problem } from "./table-error.ts";

/** Node has no language file, so the English is here too. */
export const NOTES = {
  "table.lostLetter": "A letter of “{cell}” was lost before the import.",
  "table.rowLeftOut": "“{cell}” is left out.",
  "table.columnLeftOut": "Column {column} is left out.",
  "table.wordsLeftOut": "Column {column} holds words, which are left out.",
  "table.as.roll": "Column {column} is taken for the rolls.",
  "table.as.to": "Column {column} is taken for the last roll.",
  "table.as.left": "Column {column} is taken for the rolls of left parts.",
  "table.as.right": "Column {column} is taken for the rolls of right parts.",
  "table.as.name": "Column {column} is taken for the parts.",
  "table.as.multiplier": "Column {column} is taken for the damage multiplier.",
  "table.as.aim": "Column {column} is taken for the aim modifier.",
  "table.as.note": "Column {column} is taken for a note on each part.",
  "table.effectInName": "The words after “{cell}”, and after any other name, are taken for an effect.",
  "table.unsigned":
    "Column {column} has numbers without a sign, which make a part easier to hit. A penalty needs a minus.",
  "table.halves": "The columns repeat, and are read as one table printed side by side.",
  "table.numberOnly": "Only the numbers of column {column} are read, without the rest of a cell such as “{cell}”.",
  "table.blank": "Column {column} is empty, and taken as {value}.",
  "table.wordedMultiplier": "“{cell}” is taken for the damage multiplier.",
  "table.multiplierLeftOut": "“{cell}” is not taken for the damage multiplier, which is {value}.",
  "table.longNote": "The effect is cut to {max} characters.",
  "table.spacedNote": "Only spaces separate each part from its effect. Check where the names end.",
  "table.diceGuessed": "The table names no dice. Its open ends are read for {dice}.",
  "table.diceLeftOut": "The dice in “{cell}” are left out, as they do not give exactly the table's rolls.",
};

/** Something that the reader left out, guessed or chose. */
export interface Note extends Pick<Problem, "data"> {
  key: keyof typeof NOTES;
  row?: number;
}

export function noteInEnglish({ key, data, row }: Note): string {
  return inEnglish(NOTES[key], data, row);
}
