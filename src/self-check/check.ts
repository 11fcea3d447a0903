import { listen } from "../foundry/hooks.ts";
import { localize } from "../foundry/language.ts";
import { pause } from "../foundry/pause.ts";
import { Refusal } from "../rules/values/text.ts";

const TIMEOUT_MS = 20_000;
const WAIT_MS = 5000;
const POLL_MS = 50;

/** Checks by their names in the report. A report is for the module's maintainers, so it is in English. */
export type Checks = Record<string, () => Promise<void> | void>;

export interface Result {
  name: string;
  verdict: "passed" | "failed" | "skipped";
  detail?: string;
}

/** The check could not be tried, which is neither a pass nor a failure. */
export class Skipped extends Error {}

/** The value, if there is one. Otherwise the check is skipped for want of `what`. */
export function orSkip<T>(value: T | null | undefined, what: string): T {
  if (value == null) throw new Skipped(`needs ${what}`);
  return value;
}

export function assertEqual(what: string, found: unknown, expected: unknown): void {
  const [is, should] = [found, expected].map((value) => (value === undefined ? "undefined" : JSON.stringify(value)));
  if (is !== should) throw new Error(`${what}: expected ${String(should)}, found ${String(is)}`);
}

/** Whether `test` passes within `WAIT_MS`. */
export async function waitUntil(test: () => boolean): Promise<boolean> {
  for (let waited = 0; waited < WAIT_MS && !test(); waited += POLL_MS) await pause(POLL_MS);
  return test();
}

/** Listens to a hook while `action` runs. */
export async function withHook<T>(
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
export async function awaitHook(
  hook: Hooks.HookName,
  id: string | null,
  action: () => Promise<unknown>,
): Promise<object> {
  let argument: object | undefined;
  const note = (document: { id: string }, second: object): void => {
    if (document.id === id) argument ??= second;
  };
  await withHook(hook, note, () => action().then(() => waitUntil(() => argument !== undefined)));
  if (!argument) throw new Error(`the hook ${hook} did not fire`);
  return argument;
}

export function causeOf(error: unknown): string {
  if (error instanceof Refusal) return localize(error.text);
  return error instanceof Error ? error.message : String(error);
}

export async function run(name: string, check: Checks[string]): Promise<Result> {
  const timeout = pause(TIMEOUT_MS).then(() => Promise.reject(new Error(`no answer in ${TIMEOUT_MS / 1000} s`)));
  try {
    await Promise.race([timeout, Promise.resolve().then(check)]);
    return { name, verdict: "passed" };
  } catch (error) {
    return { name, verdict: error instanceof Skipped ? "skipped" : "failed", detail: causeOf(error) };
  }
}
