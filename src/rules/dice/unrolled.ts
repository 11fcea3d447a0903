/** A rule asked for a die that the card does not have yet. */
export class Unrolled extends Error {
  readonly key: string;
  readonly formula: string;
  /** More dice that are sure to be needed, whatever this one shows. */
  readonly others: Unrolled[] = [];

  constructor(key: string, formula: string) {
    super(`${formula} for ${key} has not been rolled`);
    this.key = key;
    this.formula = formula;
  }
}

/** Runs steps that share no dice, and asks for all their missing dice at once, so that the rule is not run again for each. */
export function independently<T>(steps: readonly (() => T)[]): T[] {
  let first: Unrolled | undefined;
  const results = steps.flatMap((step) => {
    try {
      return [step()];
    } catch (error) {
      if (!(error instanceof Unrolled)) throw error;
      first?.others.push(error);
      first ??= error;
      return [];
    }
  });
  if (first) throw first;
  return results;
}
