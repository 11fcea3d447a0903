import { localize } from "../../foundry/language.ts";
import { errorText } from "../../foundry/notify.ts";
import type { Draft, DraftPart } from "../../rules/own-plans/draft.ts";
import { earlierParts, partsOfTable } from "../../rules/own-plans/table-parts.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { type Role, ROLES } from "../../rules/tables/columns.ts";
import { MAX_PARTS } from "../../rules/tables/coverage.ts";
import { type Grid, gridOf, setRole } from "../../rules/tables/grid.ts";
import { readGrid, type Reading } from "../../rules/tables/read-grid.ts";
import { noteText } from "../../rules/tables/table-error.ts";
import { cleanText, tableText } from "../../rules/tables/table-text.ts";
import { text, type Text } from "../../rules/values/text.ts";
import type { OnInput } from "../windows/panel.ts";
import { asGuessed, editPart, TYPED } from "./rows.ts";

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

/** A part as it was last read, and as the GM has made it since. */
interface ReadPart {
  read: DraftPart;
  part: DraftPart;
}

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
  /** The parts of the last reading, and those of earlier ones, which may come back as the GM types. */
  #current: ReadPart[] = [];
  #gone: ReadPart[] = [];

  constructor(draft: Draft) {
    this.draft = draft;
  }

  /** Reads a text. The GM's choice of columns outlasts a correction of the text, but not another table. */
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

    const known = [...this.#current, ...this.#gone];
    const added = this.draft.parts.filter((part) => !known.some((each) => each.part === part));
    const earlier = earlierParts(
      parts,
      known.map(({ read }) => read),
    );
    this.#current = parts.map((read, at) =>
      this.#updated(
        read,
        known.find((each) => each.read === earlier[at]),
      ),
    );
    this.#gone = known.filter(({ read }) => !earlier.includes(read));
    this.draft.parts = [...this.#current.map(({ part }) => part), ...added];
    for (const { part } of this.#gone)
      if (part.effects?.length) notes.push(text("tableImport.effectsLeftOut", { name: part.name }));
    if (reading.dice !== this.#dice) this.draft.dice = this.#dice = reading.dice;
  }

  /** A part after a new reading. Only fields that read differently change, so the GM's effects and corrections stay. */
  #updated(read: DraftPart, known: ReadPart | undefined): ReadPart {
    const part = known?.part ?? asGuessed({ ...read });
    const ruleset = rulesetById(this.draft.ruleset);
    for (const field of TYPED)
      if (read[field] !== known?.read[field]) editPart(part, field, read[field] ?? "", ruleset);
    return { read, part };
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
      notes: [...notes.map(noteText), ...this.#partNotes].map(localize),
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
