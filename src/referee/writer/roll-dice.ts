import { roll } from "../../foundry/dice.ts";
import { requireWithin } from "../../rules/limits.ts";
import { Unrolled } from "../../rules/unrolled.ts";
import type { Card } from "../card/card.ts";

/** Runs a rule again and again, adding to the card each die that it asks for. The new rolls go into `rolls`. */
export async function rollMissingDice<T>(card: Card, rule: () => T, rolls: Roll[] = []): Promise<T> {
  for (;;) {
    try {
      return rule();
    } catch (error) {
      if (!(error instanceof Unrolled)) throw error;
      for (const { key, formula } of [error, ...error.others]) {
        const rolled = await roll(formula);
        requireWithin("number", rolled?.total ?? 0);
        card.dice.push({ key, formula, total: rolled ? Math.floor(rolled.total) : null });
        if (rolled) rolls.push(rolled);
      }
    }
  }
}
