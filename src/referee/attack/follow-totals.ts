import { findActor } from "../../foundry/documents.ts";
import { planOf } from "../../adapters/body.ts";
import { hasTotals } from "../../rules/damage/part-effects.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { actorHit } from "../card/results/assess.ts";
import { hitsOf, readAnyCard } from "../card/stored/card.ts";
import { withoutFailingRequest } from "../writer/writer.ts";

/**
 * After a card is undone or applied out of turn, gives each effect of a part's total to the hit that now takes the part
 * there. With a threshold of 10, undoing the 5 of 6, 5 and 6 moves it to the last, and undoing a 6 as well ends it.
 */
export async function followTotals(id: string): Promise<void> {
  const message = game.messages.get(id);
  const card = message && readAnyCard(message);
  if (!card) return;
  const ruleset = rulesetById(card.ruleset);
  const actors =
    card.kind === "healing" ? card.patients.map(({ actor }) => findActor(actor)) : hitsOf(card).map(actorHit);
  for (const actor of new Set(actors))
    if (actor && hasTotals(planOf(ruleset, actor).plan))
      await withoutFailingRequest(async () => (await import("./judge-totals.ts")).judgeTotalsAfter(id, ruleset, actor));
}
