import { diceOf, roll } from "../../foundry/dice.ts";
import { requireWithin } from "../../rules/values/limits.ts";
import { Unrolled } from "../../rules/dice/unrolled.ts";
import type { Card } from "../card/stored/card.ts";
import { UnrolledSave } from "../card/stored/stored-dice.ts";
import { nameOf } from "../../foundry/documents.ts";
import { adapter } from "../../adapters/current.ts";
import { Refusal } from "../../rules/values/text.ts";

/** A roll with more dice than this stores only its total, to keep the card small. */
const MOST_FACES = 30;

function facesOf(rolled: Roll | undefined): Pick<Card["dice"][number], "results"> {
  const dice = rolled ? diceOf(rolled) : [];
  const results = dice.flatMap(({ faces, results }) => results.map((result) => ({ faces, result })));
  return results.length > 0 && results.length <= MOST_FACES ? { results } : {};
}

/** Has the game system roll a save. It is refused if the game system rolls nothing. */
export async function rollSystemSave({
  actor,
  id,
  difficulty,
}: UnrolledSave["save"]): Promise<Pick<Card["dice"][number], "results"> & { total: number; passed: boolean }> {
  const result = await adapter().saves?.roll(actor, id, difficulty);
  if (result?.roll.total === undefined) throw new Refusal("refusal.systemSave", { name: nameOf(actor) });
  return { total: result.roll.total, passed: result.passed, ...facesOf(result.roll) };
}

/** Runs a rule again and again, adding to the card each die that it asks for. The new rolls go into `rolls`. */
export async function rollMissingDice<T>(card: Pick<Card, "dice">, rule: () => T, rolls: Roll[] = []): Promise<T> {
  for (;;) {
    try {
      return rule();
    } catch (error) {
      if (!(error instanceof Unrolled)) throw error;
      if (error instanceof UnrolledSave) {
        card.dice.push({ key: error.key, formula: error.formula, ...(await rollSystemSave(error.save)) });
        continue;
      }
      for (const { key, formula } of [error, ...error.others]) {
        const rolled = await roll(formula);
        // Damage past the limit refuses the whole request. Any other die is checked by the rule that reads it.
        if (key.endsWith("/damage")) requireWithin("number", rolled?.total ?? 0);
        card.dice.push({ key, formula, total: rolled ? Math.floor(rolled.total) : null, ...facesOf(rolled) });
        if (rolled) rolls.push(rolled);
      }
    }
  }
}
