import * as v from "valibot";

export function whole(min = -Infinity, max = Infinity): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
}

/** The first thing wrong with a value, starting with the field it is in. */
export function describeIssue([issue]: readonly [v.BaseIssue<unknown>, ...v.BaseIssue<unknown>[]]): string {
  const path = v.getDotPath(issue);
  return path ? `${path}: ${issue.message}` : issue.message;
}

/** Checks an argument of the public API. */
export function checkInput<T>(caller: string, schema: v.GenericSchema<unknown, T>, input: unknown): T {
  const result = v.safeParse(schema, input);
  if (!result.success) throw new TypeError(`${caller}: ${describeIssue(result.issues)}`);
  return result.output;
}
