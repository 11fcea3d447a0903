import { listen } from "../foundry/hooks.ts";
import { localize } from "../foundry/language.ts";
import { pause } from "../foundry/pause.ts";
import { Refusal } from "../rules/text.ts";

const PATIENCE_MS = 20_000;
const WAIT_MS = 5000;
const LOOK_MS = 50;

/** By the behaviour that each tries. A report is for the module's maintainers, so it is in English. */
export type Checks = Record<string, () => Promise<void> | void>;

export interface Result {
  name: string;
  verdict: "passed" | "failed" | "skipped";
  detail?: string;
}

/** The check could not be tried, which is neither a pass nor a failure. */
export class Skipped extends Error {}

export function need<T>(value: T | null | undefined, what: string): T {
  if (value == null) throw new Skipped(`needs ${what}`);
  return value;
}

export function same(what: string, found: unknown, expected: unknown): void {
  const [is, should] = [found, expected].map((value) => (value === undefined ? "undefined" : JSON.stringify(value)));
  if (is !== should) throw new Error(`${what}: expected ${String(should)}, found ${String(is)}`);
}

export async function comesTrue(test: () => boolean): Promise<boolean> {
  for (let waited = 0; waited < WAIT_MS && !test(); waited += LOOK_MS) await pause(LOOK_MS);
  return test();
}

export async function listening<T>(
  hook: Hooks.HookName,
  listener: (...args: never[]) => unknown,
  action: () => Promise<T>,
): Promise<T> {
  const stop = listen([hook], listener);
  try {
    return await action();
  } finally {
    stop();
  }
}

/** The second argument of the hook that `action` fires for the document with this id. */
export async function heard(hook: Hooks.HookName, id: string | null, action: () => Promise<unknown>): Promise<object> {
  let argument: object | undefined;
  const note = (document: { id: string }, second: object): void => {
    if (document.id === id) argument ??= second;
  };
  await listening(hook, note, () => action().then(() => comesTrue(() => argument !== undefined)));
  if (!argument) throw new Error(`the hook ${hook} did not fire`);
  return argument;
}

export function causeOf(error: unknown): string {
  if (error instanceof Refusal) return localize(error.text);
  return error instanceof Error ? error.message : String(error);
}

export async function run(name: string, check: Checks[string]): Promise<Result> {
  const tooLate = pause(PATIENCE_MS).then(() => Promise.reject(new Error(`no answer in ${PATIENCE_MS / 1000} s`)));
  try {
    await Promise.race([tooLate, Promise.resolve().then(check)]);
    return { name, verdict: "passed" };
  } catch (error) {
    return { name, verdict: error instanceof Skipped ? "skipped" : "failed", detail: causeOf(error) };
  }
}
