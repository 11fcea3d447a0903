import { localize } from "../../foundry/language.ts";
import { errorText } from "../../foundry/notify.ts";
import type { Draft, DraftPart } from "../../rules/own-plans/draft.ts";
import { partsOfTable } from "../../rules/own-plans/table-parts.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { type Role, ROLES } from "../../rules/tables/columns.ts";
import { MAX_PARTS } from "../../rules/tables/coverage.ts";
import { type Grid, gridOf, setRole } from "../../rules/tables/grid.ts";
import type { Note } from "../../rules/tables/notes.ts";
import { readGrid, type Reading } from "../../rules/tables/read-grid.ts";
import { inRow } from "../../rules/tables/table-error.ts";
import { cleanText, tableText } from "../../rules/tables/table-text.ts";
import { text, type Text } from "../../rules/text.ts";
import type { OnInput } from "../windows/panel.ts";
import { asGuessed, TYPED } from "./rows.ts";

export interface TableView {
  fault: string | undefined;
  notes: string[];
  columns: {
    name: string;
    label: string;
    heading: string;
    doubtful: boolean;
    choices: { value: Role; label: string; selected: boolean }[];
  }[];
  lines: { row: number; faulty: boolean; cells: { text: string; leftOut: boolean }[] }[];
}

const worded = ({ key, data, row }: Note): Text => inRow(row, text(key, data));

/** A table that is being imported. It fills its draft again whenever its text or a column's role changes. */
export class TableImport {
  text = "";
  /** Why the table cannot be read. The draft then holds an earlier reading, and must not be saved. */
  fault: Text | undefined;
  readonly draft: Draft;
  #grid: Grid | undefined;
  #reading: Reading | undefined;
  #partNotes: Text[] = [];
  #rolesChosen = false;
  #dice = "";
  /** Each part as it was last read and as it is now, by its name in the table. */
  readonly #parts = new Map<string, { read: DraftPart; part: DraftPart }>();

  constructor(draft: Draft) {
    this.draft = draft;
  }

  /** The GM's choice of columns outlasts a correction of the text, but not another table. */
  read(typed: string): void {
    const shape = (grid?: Grid): string => JSON.stringify(grid?.columns.map(({ heading }) => heading));
    try {
      const grid = gridOf(tableText(cleanText(typed)));
      this.#rolesChosen &&= shape(grid) === shape(this.#grid);
      if (this.#rolesChosen && this.#grid) grid.columns = this.#grid.columns;
      this.text = typed;
      this.#fill(grid);
    } catch (error) {
      this.refuse(typed, error);
    }
  }

  refuse(typed: string, error: unknown): void {
    [this.text, this.fault] = [typed, errorText(error)];
    this.#grid = this.#reading = undefined;
  }

  #fill(grid: Grid): void {
    const reading = readGrid(grid);
    const { parts, notes } = partsOfTable(reading.parts, rulesetById(this.draft.ruleset));
    [this.#grid, this.#reading, this.#partNotes, this.fault] = [grid, reading, notes, reading.fault?.text];
    if (this.fault) return;

    const imported = new Set([...this.#parts.values()].map(({ part }) => part));
    const added = this.draft.parts.filter((part) => !imported.has(part));
    const keyOf = (name: string, at: number): string =>
      `${parts.slice(0, at).filter((each) => each.name === name).length} ${name}`;
    this.draft.parts = [...parts.map((read, at) => this.#updated(keyOf(read.name, at), read)), ...added];
    if (reading.dice !== this.#dice) this.draft.dice = this.#dice = reading.dice;
  }

  /** Only what reads differently now is replaced, so that the GM's effects and corrections stay. */
  #updated(key: string, read: DraftPart): DraftPart {
    const known = this.#parts.get(key);
    const part = known?.part ?? asGuessed({ ...read });
    for (const field of TYPED) if (read[field] !== known?.read[field]) part[field] = read[field] ?? "";
    this.#parts.set(key, { read, part });
    return part;
  }

  /** `onChoice` is told the name of the control that changed a column's role. */
  view(onInput: OnInput, onChoice: (name: string) => void): TableView {
    const { rows = [], leftOut = [], notes = [], fault } = this.#reading ?? {};
    const grid = this.#grid;
    const columns = grid?.columns ?? [];
    const filled = grid?.lines.slice(grid.header?.row).filter(({ cells }) => cells.some(Boolean)) ?? [];
    const shown = rows.length > 0 ? [...rows, ...leftOut].sort((a, b) => a.row - b.row) : filled;
    return {
      fault: this.fault && localize(this.fault),
      notes: [...notes.map(worded), ...this.#partNotes].map(localize),
      columns: columns.map(({ heading, role, doubtful }, at) => ({
        ...onInput(`role-${at}`, (value) => {
          const chosen = ROLES.find((each) => each === value);
          if (!grid || !chosen) return;
          this.#rolesChosen = true;
          this.#fill(setRole(grid, at, chosen));
          onChoice(`role-${at}`);
        }),
        label: localize(text("tableImport.column", { number: at + 1 })),
        heading,
        doubtful,
        choices: ROLES.map((value) => ({
          value,
          label: localize(text(`tableImport.role.${value}`)),
          selected: value === role,
        })),
      })),
      lines: shown.slice(0, 2 * MAX_PARTS).map((line) => ({
        row: line.row,
        faulty: line.row === fault?.row,
        cells: columns.map(({ role }, at) => ({
          text: line.cells[at] ?? "",
          leftOut: role === "skip" || leftOut.includes(line),
        })),
      })),
    };
  }
}
