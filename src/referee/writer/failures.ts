import { Refusal } from "../../rules/values/text.ts";
import { Replaced } from "./connection.ts";

/** Lets the rest of a job go on when a part of it fails, and reports the failure at the end. */
export class Failures {
  readonly #errors: unknown[] = [];

  /** Whether the job succeeded. */
  async catching(job: () => unknown): Promise<boolean> {
    try {
      await job();
      return true;
    } catch (error) {
      this.#errors.push(error);
      return false;
    }
  }

  /** Throws the most serious error. A refusal is the least, since any other means that the work is tried again. */
  throwAny(): void {
    const errors = this.#errors;
    if (errors.length === 0) return;
    throw (
      errors.find((error) => error instanceof Replaced) ??
      errors.find((error) => !(error instanceof Refusal)) ??
      errors[0]
    );
  }
}

/** Runs a job for each item, side by side. One failure does not stop the others. */
export async function forEachSettled<T>(items: readonly T[], job: (item: T) => Promise<unknown>): Promise<void> {
  const failures = new Failures();
  await Promise.all(items.map((item) => failures.catching(() => job(item))));
  failures.throwAny();
}
