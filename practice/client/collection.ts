import { strict } from "./strict.ts";

/** A live view with the methods of Foundry's Collection. Unlike a Map, it iterates over values. */
export class Collection<T> {
  readonly #ids: () => string[];
  readonly #find: (id: string) => T | undefined;

  constructor(ids: () => string[], find: (id: string) => T | undefined) {
    this.#ids = ids;
    this.#find = find;
  }

  get contents(): T[] {
    return this.#ids()
      .map(this.#find)
      .filter((entry) => entry !== undefined);
  }

  get size(): number {
    return this.#ids().length;
  }

  get(id: unknown, options: { strict?: boolean } = {}): T | undefined {
    const found = typeof id === "string" && !id.includes(".") ? this.#find(id) : undefined;
    if (options.strict && !found) throw new Error(`The key ${String(id)} does not exist in the collection.`);
    return found;
  }

  getName(name: string): T | undefined {
    return this.find((entry) => (entry as { name: string }).name === name);
  }

  has(id: unknown): boolean {
    return this.get(id) !== undefined;
  }

  find(test: (entry: T) => unknown): T | undefined {
    return this.contents.find(test);
  }

  filter(test: (entry: T) => unknown): T[] {
    return this.contents.filter(test);
  }

  map<U>(transform: (entry: T) => U): U[] {
    return this.contents.map(transform);
  }

  some(test: (entry: T) => unknown): boolean {
    return this.contents.some(test);
  }

  forEach(visit: (entry: T) => void): void {
    for (const entry of this) visit(entry);
  }

  keys(): IterableIterator<string> {
    return this.#ids().values();
  }

  values(): IterableIterator<T> {
    return this.contents.values();
  }

  [Symbol.iterator](): IterableIterator<T> {
    return this.values();
  }
}
strict("Collection", Collection.prototype);
