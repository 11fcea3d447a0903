import * as v from "valibot";
import { placeOfIssue } from "../rules/input.ts";
import { type Phrase, Refusal, text } from "../rules/text.ts";
import { valueAt } from "./documents.ts";
import { notifyError } from "./notify.ts";

export const MODULE = "hit-locations";
export const FLAGS = `flags.${MODULE}`;

/** The version of every stored shape. Raising it needs a migration in `openStored`, and new fixtures. */
export const FORMAT = 1;

interface Flagged {
  name?: string | null;
  flags: object;
}

/** The one door to stored data: it refuses what is malformed, and what a newer release wrote. */
export function openStored<T>(
  owner: Phrase,
  version: unknown,
  schema: v.GenericSchema<unknown, T>,
  stored: unknown,
): T {
  if (typeof version === "number" && version > FORMAT) throw new Refusal("refusal.newer", { owner, version });
  const result = v.safeParse(schema, stored);
  if (!result.success) throw new Refusal("refusal.malformed", { owner, cause: placeOfIssue(result.issues) });
  return result.output;
}

export function hasFlag(document: Flagged, key: string): boolean {
  return valueAt(document, `${FLAGS}.${key}`) != null;
}

/** Reads one of our flags, as a copy that the caller may change. */
export function readFlag<T>(document: Flagged, key: string, schema: v.GenericSchema<unknown, T>): T | undefined {
  const version = valueAt(document, `${FLAGS}.version`);
  const stored = valueAt(document, `${FLAGS}.${key}`) ?? undefined;
  const owner = ("name" in document ? document.name : undefined) ?? text("chatMessage");
  return openStored(owner, version, v.optional(schema), stored);
}

const reported = new WeakSet<Flagged>();

/** As `readFlag`, but a bad flag reads as absent, so that one document cannot stop the rest. The GM is told once. */
export function readFlagOrSkip<T>(document: Flagged, key: string, schema: v.GenericSchema<unknown, T>): T | undefined {
  if (!hasFlag(document, key)) return undefined;
  try {
    return readFlag(document, key, schema);
  } catch (error) {
    if (game.user.isGM && !reported.has(document)) notifyError(error);
    reported.add(document);
    return undefined;
  }
}

/** Flags for a new document. */
export function newFlags(values: Record<string, unknown>): Record<string, object> {
  return { [MODULE]: { version: FORMAT, ...values } };
}

/** An update of flags. Foundry merges objects and replaces arrays, so a key that can be emptied must hold null. */
export function flagPatch(document: Flagged, values: Record<string, unknown>): Record<string, unknown> {
  readFlag(document, "version", v.number());
  const entries = Object.entries({ version: FORMAT, ...values });
  return Object.fromEntries(entries.map(([key, value]) => [`${FLAGS}.${key}`, value]));
}
