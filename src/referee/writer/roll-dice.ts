import { diceOf, roll } from "../../foundry/dice.ts";
import { requireWithin } from "../../rules/values/limits.ts";
import { Unrolled } from "../../rules/dice/unrolled.ts";
import type { Card } from "../card/stored/card.ts";

/** A roll with more dice than this stores only its total, to keep the card small. */
const MOST_FACES = 30;

function facesOf(rolled: Roll | undefined): Pick<Card["dice"][number], "results"> {
  const dice = rolled ? diceOf(rolled) : [];
  const results = dice.flatMap(({ faces, results }) => results.map((result) => ({ faces, result })));
  return results.length > 0 && results.length <= MOST_FACES ? { results } : {};
}

/** Runs a rule again and again, adding to the card each die that it asks for. The new rolls go into `rolls`. */
export async function rollMissingDice<T>(card: Pick<Card, "dice">, rule: () => T, rolls: Roll[] = []): Promise<T> {
  for (;;) {
    try {
      return rule();
    } catch (error) {
      if (!(error instanceof Unrolled)) throw error;
      for (const { key, formula } of [error, ...error.others]) {
        const rolled = await roll(formula);
        requireWithin("number", rolled?.total ?? 0);
        card.dice.push({ key, formula, total: rolled ? Math.floor(rolled.total) : null, ...facesOf(rolled) });
        if (rolled) rolls.push(rolled);
      }
    }
  }
}
