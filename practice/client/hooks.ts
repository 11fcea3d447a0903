import { strict } from "./strict.ts";

type Listener = (...args: unknown[]) => unknown;

export class Hooks {
  #listeners: { hook: string; id: number; listener: Listener; once: boolean }[] = [];
  #lastId = 0;

  get events(): Record<string, { hook: string; id: number; fn: Listener; once: boolean }[]> {
    const events: Hooks["events"] = {};
    for (const { listener, ...rest } of this.#listeners) (events[rest.hook] ??= []).push({ ...rest, fn: listener });
    return events;
  }

  on(hook: string, listener: Listener, { once = false } = {}): number {
    this.#listeners.push({ hook, id: ++this.#lastId, listener, once });
    return this.#lastId;
  }

  once(hook: string, listener: Listener): number {
    return this.on(hook, listener, { once: true });
  }

  off(hook: string, which: number | Listener): void {
    this.#listeners = this.#listeners.filter(
      (entry) => entry.hook !== hook || (entry.id !== which && entry.listener !== which),
    );
  }

  call(hook: string, ...args: unknown[]): boolean {
    for (const answer of this.#answers(hook, args)) if (answer === false) return false;
    return true;
  }

  callAll(hook: string, ...args: unknown[]): boolean {
    Array.from(this.#answers(hook, args));
    return true;
  }

  *#answers(hook: string, args: unknown[]): Generator {
    for (const { id, listener, once } of this.#listeners.filter((entry) => entry.hook === hook)) {
      if (once) this.off(hook, id);
      try {
        yield listener(...args);
      } catch (error) {
        console.error(`Error thrown in a listener for the hook "${hook}":`, error);
      }
    }
  }
}
strict("Hooks", Hooks.prototype);
