import * as v from "valibot";
import { placeOfIssue } from "../rules/values/input.ts";
import { type Phrase, Refusal, text } from "../rules/values/text.ts";
import { valueAt } from "./documents.ts";
import { converted, conversionOf } from "./migrate/format-1.ts";
import { notifyError } from "./notify.ts";

export const MODULE = "hit-locations";
export const FLAGS = `flags.${MODULE}`;

/** The version of every stored shape. Raising it needs a step in `migrate/`, and new fixtures. */
export const FORMAT = 2;

export interface Flagged {
  name?: string | null;
  flags: object;
}

/** Refuses stored data that is malformed, and what a newer release wrote. */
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

function storedFlags(document: Flagged): Record<string, unknown> {
  return Object(valueAt(document, FLAGS) ?? {}) as Record<string, unknown>;
}

/** Reads a flag, converted to the current format. Every reader below goes through it. */
function flagOf(document: Flagged, key: string): { version: unknown; value: unknown } {
  const stored = storedFlags(document);
  return { version: stored.version, value: converted(stored, document, key) ?? stored[key] ?? undefined };
}

export function hasFlag(document: Flagged, key: string): boolean {
  return storedFlags(document)[key] != null || flagOf(document, key).value !== undefined;
}

/** Reads one of our flags, as a copy that the caller may change. A smaller schema reads a part of it. */
export function readFlag<T>(document: Flagged, key: string, schema: v.GenericSchema<unknown, T>): T | undefined {
  const { version, value } = flagOf(document, key);
  const owner = ("name" in document ? document.name : undefined) ?? text("chatMessage");
  return openStored(owner, version, v.optional(schema), value);
}

/** As `readFlag`, but a bad flag silently reads as absent. It is for searches through many documents. */
export function peekFlag<T>(document: Flagged, key: string, schema: v.GenericSchema<unknown, T>): T | undefined {
  const { version, value } = flagOf(document, key);
  const result = value === undefined || Number(version) > FORMAT ? undefined : v.safeParse(schema, value);
  return result?.success ? result.output : undefined;
}

/** Whether the changes that an update hook was given touch our flags, or one of them. */
export function changesFlag(changed: object, key?: string): boolean {
  return valueAt(changed, key ? `${FLAGS}.${key}` : FLAGS) !== undefined;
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

/**
 * An update of flags. Foundry merges objects and replaces arrays, so a key that can be emptied must hold null. One
 * version covers all of a document's flags, so the first write to an older document converts them all.
 */
export function flagPatch(document: Flagged, values: Record<string, unknown>): Record<string, unknown> {
  readFlag(document, "version", v.number());
  const patch = structuredClone(conversionOf(storedFlags(document), document));
  for (const [path, value] of Object.entries({ version: FORMAT, ...values })) {
    const [key = ""] = path.split(".");
    const old = patch[key];
    if (key !== path && old) foundry.utils.setProperty(patch, path, value);
    else patch[path] = isObject(old) && isObject(value) ? Object.assign(old, value) : value;
  }
  return Object.fromEntries(Object.entries(patch).map(([key, value]) => [`${FLAGS}.${key}`, value]));
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
