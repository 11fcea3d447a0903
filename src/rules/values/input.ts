import * as v from "valibot";
import { requireWithin, shortened } from "./limits.ts";
import { type Phrase, text } from "./text.ts";

export function whole(min = -Infinity, max = Infinity): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
}

type Issues = readonly [v.BaseIssue<unknown>, ...v.BaseIssue<unknown>[]];

/** Where the first thing wrong with a value is. Valibot's own words are for programmers, and only in English. */
export function placeOfIssue([issue]: Issues): Phrase {
  const path = v.getDotPath(issue);
  return path ? text("refusal.at", { path: shortened(path) }) : text("refusal.whole");
}

/** A step of a schema that throws its own refusal, in the game's words. */
export function refusing<T>(check: (value: T) => void): v.CheckAction<T, undefined> {
  return v.check((value: T) => {
    check(value);
    return true;
  });
}

/** A list whose length is checked before its entries are. */
export function listOf<I, O>(
  entry: v.GenericSchema<I, O>,
  limit: "attacks" | "targets" | "list" = "list",
): v.GenericSchema<I[], O[]> {
  const isShort = refusing<I[]>(({ length }) => requireWithin(limit, length));
  return v.pipe(v.custom<I[]>(Array.isArray, "Expected a list"), isShort, v.array(entry));
}

export const ShortText = v.pipe(
  v.string(),
  refusing<string>(({ length }) => requireWithin("characters", length)),
);

/** The first thing wrong with a value, starting with the field it is in. */
export function describeIssue([issue]: Issues): string {
  const path = v.getDotPath(issue);
  return path ? `${path}: ${issue.message}` : issue.message;
}

/** Checks an argument of the public API. */
export function checkInput<T>(caller: string, schema: v.GenericSchema<unknown, T>, input: unknown): T {
  const result = v.safeParse(schema, input);
  if (!result.success) throw new TypeError(`${caller}: ${describeIssue(result.issues)}`);
  return result.output;
}
