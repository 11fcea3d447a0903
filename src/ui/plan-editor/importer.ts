import { localize } from "../../foundry/language.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import type { Draft } from "../../rules/own-plans/draft.ts";
import { importPlan, isPlanFile } from "../../rules/own-plans/plan-file.ts";
import { RULESETS } from "../../rules/rulesets.ts";
import { MAX_BYTES } from "../../rules/tables/coverage.ts";
import { cleanText, rollTableIn, tableText } from "../../rules/tables/table-text.ts";
import { Refusal, text } from "../../rules/values/text.ts";
import { rollTableJson } from "../../foundry/roll-table.ts";
import { freeName, isStored, newId, unsaved } from "./stored-plans.ts";
import { TableImport } from "./table-import.ts";

export { exportPlan } from "../../rules/own-plans/plan-file.ts";

/** What the editor opens: an exported plan, or a table with the draft that it fills. */
export type Imported = { draft: Draft } | TableImport;

function emptyDraft(name: string): Draft {
  return { id: newId(), name: freeName(name), ruleset: currentRuleset().id, races: "", parts: [] };
}

function fromPlanFile(json: string): Imported {
  const draft = importPlan(json, newId(), RULESETS);
  const isTaken = isStored(draft.id) || unsaved.has(draft.id);
  return { draft: { ...draft, id: isTaken ? newId() : draft.id, name: freeName(draft.name) } };
}

function fromSource(source: string, name: string): Imported {
  const content = cleanText(source);
  if (isPlanFile(content)) return fromPlanFile(content);
  const title = rollTableIn(content)?.name;
  const table = new TableImport(emptyDraft(typeof title === "string" ? title : name));
  table.read(tableText(content));
  return table;
}

export async function fromFile(file: File): Promise<Imported> {
  if (file.size > MAX_BYTES) throw new Refusal("table.tooBig");
  const { textOfBytes } = await import("../../rules/tables/bytes.ts");
  return fromSource(textOfBytes(await file.arrayBuffer()), file.name.replace(/\.\w+$/, ""));
}

export async function fromRollTable(uuid: string): Promise<Imported> {
  return fromSource(await rollTableJson(uuid), "");
}

/** The text of the paste box goes into the `open` table, if there is one. `html` is the clipboard's other form of it. */
export function fromText(typed: string, open?: TableImport, html = ""): Imported {
  const table = open ?? new TableImport(emptyDraft(localize(text("planEditor.pastedName"))));
  try {
    if (isPlanFile(typed)) return fromPlanFile(cleanText(typed));
    // A page's plain text loses empty and spanned cells. One row alone is only the page's layout.
    const hasTable = html.length <= MAX_BYTES && html.split(/<tr[\s>]/i).length > 2;
    table.read(hasTable ? tableText(html) : typed);
  } catch (error) {
    table.refuse(typed, error);
  }
  return table;
}
