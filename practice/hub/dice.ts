/** A repeatable stream of numbers from 0 up to 1: a counter, scrambled. */
export function seededRandom(seed: string): () => number {
  let state = Array.from(seed).reduce((hash, letter) => Math.imul(hash, 31) + letter.charCodeAt(0), 7);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** The dice that all seats share. */
export class Dice {
  readonly rolled: { faces: number; result: number }[] = [];
  readonly #forced = new Map<number, number[]>();

  constructor(private readonly random: () => number) {}

  /** Queues the next results by die size: `{ d100: [42], d10: [3, 4] }`. */
  force(results: Record<string, number | number[]>): void {
    for (const [die, values] of Object.entries(results)) {
      const faces = Number(die.replace(/^d/, ""));
      const queue = [values].flat();
      const impossible = queue.find((value) => !(Number.isInteger(value) && value >= 1 && value <= faces));
      if (impossible !== undefined) throw new Error(`A ${die} cannot roll ${impossible}.`);
      this.#forced.set(faces, [...(this.#forced.get(faces) ?? []), ...queue]);
    }
  }

  clear(): void {
    this.#forced.clear();
  }

  roll(faces: number): number {
    const result = this.#forced.get(faces)?.shift() ?? 1 + Math.floor(this.random() * faces);
    this.rolled.push({ faces, result });
    return result;
  }
}
