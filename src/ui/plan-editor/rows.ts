import { hasTranslation, localize } from "../../foundry/language.ts";
import { REGIONS } from "../../rules/body/body-plan.ts";
import type { Value } from "../../rules/values/field.ts";
import { guessAnatomy, kindsOf, knownAnatomy } from "../../rules/own-plans/anatomy.ts";
import type { Draft, DraftPart } from "../../rules/own-plans/draft.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { text } from "../../rules/values/text.ts";
import { type Control, control, select } from "../controls/control.ts";
import type { OnInput } from "../windows/panel.ts";

export const TYPED = ["name", "rolls", "aim", "multiplier", "note"] as const;
export const CHOSEN = ["like", "region", "side"] as const;

/** New and imported parts whose kind, region and side follow their name, until the GM picks one. */
const guessed = new WeakSet<DraftPart>();

export function asGuessed(part: DraftPart): DraftPart {
  guessed.add(part);
  return part;
}

export function newPart(ruleset: Ruleset): DraftPart {
  return asGuessed({ ...guessAnatomy("", ruleset), name: "", rolls: "", aim: "0", multiplier: "1" });
}

/** Whether the part is taken for the chest only because its name says nothing. */
export function isUnknown(part: DraftPart, ruleset: Ruleset): boolean {
  return guessed.has(part) && part.name.trim() !== "" && !knownAnatomy(part.name, ruleset);
}

export function editPart(part: DraftPart, field: string, value: Value | null, ruleset: Ruleset): void {
  const typed = TYPED.some((each) => each === field);
  Object.assign(part, { [field]: typed || value ? String(value) : undefined });
  if (!typed) guessed.delete(part);
  if (field === "name" && guessed.has(part)) Object.assign(part, { side: undefined }, guessAnatomy(part.name, ruleset));
}

function choiceName(id: string): string {
  return localize(text(hasTranslation(`planEditor.choice.${id}`) ? `planEditor.choice.${id}` : `part.${id}`));
}

interface Cell {
  name: string;
  label: string;
}

/** The editor's table of parts. */
export interface RowsView {
  columns: { id: string; heading: string }[];
  /** The columns that are worked out. */
  odds: string[];
  rows: {
    index: number;
    /** Counted from 1. */
    row: number;
    /** The label of the button that removes the row. */
    remove: string;
    inputs: (Cell & { value: string })[];
    selects: (Cell & { choices: { value: string; label: string }[] })[];
  }[];
}

function chosenFields(ruleset: Ruleset): (typeof CHOSEN)[number][] {
  return CHOSEN.filter((field) => field !== "like" || ruleset.body.anatomy === "rules");
}

function choicesOf(field: (typeof CHOSEN)[number], ruleset: Ruleset): [value: string, label: string][] {
  const ids = { like: kindsOf(ruleset).map(({ like }) => like), region: REGIONS, side: ["", "right", "left"] };
  return ids[field].map((value) => [value, value ? choiceName(value) : "–"]);
}

/** Only the game system knows the chance to hit where a damage roll starts the hit. */
function oddsColumns(ruleset: Ruleset): ("share" | "aimed")[] {
  return ruleset.trigger === "damageRoll" ? ["share"] : ["share", "aimed"];
}

/** The fields of one part. */
export interface PartFields {
  index: number;
  controls: Control[];
  /** The labels of the numbers that are worked out. */
  odds: string[];
}

export function partFields(part: DraftPart, index: number, ruleset: Ruleset, onInput: OnInput): PartFields {
  const bind = (field: string): { name: string } =>
    onInput(`${field}-${index}`, (value) => editPart(part, field, value, ruleset));
  const typed = TYPED.map((field) =>
    control(text(`planEditor.part.${field}`), bind(field), {
      type: "text",
      value: part[field] ?? "",
      ...((field === "rolls" || field === "aim") && { placeholder: localize(text(`planEditor.without.${field}`)) }),
    }),
  );
  const chosen = chosenFields(ruleset).map((field) =>
    select(text(`planEditor.column.${field}`), bind(field), choicesOf(field, ruleset), part[field] ?? ""),
  );
  const odds = oddsColumns(ruleset).map((id) => localize(text(`planEditor.part.${id}`)));
  return { index, controls: [...typed, ...chosen], odds };
}

export function rowsView({ parts }: Draft, ruleset: Ruleset, onInput: OnInput): RowsView {
  const heading = (field: string): string => localize(text(`planEditor.column.${field}`));
  const chosen = chosenFields(ruleset);
  const odds = oddsColumns(ruleset);
  return {
    odds,
    columns: [...TYPED, ...chosen, ...odds].map((id) => ({ id, heading: heading(id) })),
    rows: parts.map((part, index) => {
      const cell = (field: string): Cell => ({
        ...onInput(`${field}-${index}`, (value) => editPart(part, field, value, ruleset)),
        label: localize(text("planEditor.cell", { column: heading(field), row: index + 1 })),
      });
      return {
        index,
        row: index + 1,
        remove: localize(text("planEditor.removePart", { row: index + 1 })),
        inputs: TYPED.map((field) => ({ ...cell(field), value: part[field] ?? "" })),
        selects: chosen.map((field) => ({
          ...cell(field),
          choices: choicesOf(field, ruleset).map(([value, label]) => ({ value, label })),
        })),
      };
    }),
  };
}
