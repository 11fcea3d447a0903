import * as v from "valibot";
import { BodyPlan, Part } from "../body/body-plan.ts";
import { placeOfIssue } from "../values/input.ts";
import type { Ruleset } from "../ruleset.ts";
import { rollTableIn } from "../tables/table-text.ts";
import { inRow } from "../tables/table-error.ts";
import { Refusal, text } from "../values/text.ts";
import { checkDraft } from "./check.ts";
import { type Draft, draftOf } from "./draft.ts";
import { fitsVersion1 } from "./version-1.ts";

const FORMAT = "hit-locations-body-plan";
const VERSION = 2;

const Envelope = v.looseObject({ format: v.literal(FORMAT), version: v.pipe(v.number(), v.integer(), v.minValue(1)) });
const NamedPlan = v.object({
  ...BodyPlan.entries,
  id: v.fallback(v.optional(v.pipe(v.string(), v.regex(/^own-[\w-]{1,40}$/))), undefined),
  name: v.string(),
  parts: v.array(v.object({ ...Part.entries, name: v.string() })),
});

/** A plan as JSON. It keeps its id, so that importing a deleted plan gives it back to its actors. */
export function exportPlan(plan: BodyPlan): string {
  return `${JSON.stringify({ format: FORMAT, version: fitsVersion1(plan) ? 1 : VERSION, plan }, null, 2)}\n`;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Refusal("ownPlan.notJson", { cause: error instanceof Error ? error.message : String(error) });
  }
}

/** Whether a text is meant as a plan. Any JSON but a RollTable is, so that a damaged plan is refused as such. */
export function isPlanFile(content: string): boolean {
  return /^\s*(\{|\[\s*\{)/.test(content) && !rollTableIn(content);
}

/** An exported plan as a draft. It gets `newId` unless the file has the id of a GM's own plan. */
export function importPlan(json: string, newId: string, rulesets: readonly Ruleset[]): Draft {
  const file = parseJson(json);
  if (!v.is(Envelope, file)) throw new Refusal("ownPlan.notAPlan");
  if (file.version > VERSION) throw new Refusal("ownPlan.newer", { version: file.version, known: VERSION });

  const result = v.safeParse(NamedPlan, file.plan, { abortEarly: true });
  if (!result.success) {
    const index = result.issues[0].path?.[1]?.key;
    const row = result.issues[0].path?.[0].key === "parts" && typeof index === "number" ? index + 1 : undefined;
    throw new Refusal(inRow(row, text("ownPlan.damaged", { cause: placeOfIssue(result.issues) })));
  }
  const ruleset = rulesets.find((each) => each.id === result.output.ruleset);
  if (!ruleset) throw new Refusal("ownPlan.unknownRuleset", { id: result.output.ruleset });

  const id = result.output.id ?? newId;
  const draft = draftOf({ ...result.output, id }, (name) => (typeof name === "string" ? name : ""));
  const [fault] = checkDraft(draft, ruleset).faults;
  if (fault) throw new Refusal(fault.text);
  return draft;
}
