import { statOf } from "../../adapters/stats.ts";
import { stepFrom } from "../../rules/damage/injury.ts";
import { type AnyCard, hitsOf, type ResourceChange } from "../card/stored/card.ts";
import { entryId } from "../card/results/entries.ts";
import type { Operation } from "../card/stored/operation.ts";
import { type LiveHistory } from "../health/sheet.ts";

/**
 * Replaces the numbers that an Apply planned with those that it really wrote. If Stamina was to go from 10 to −5 and
 * the sheet stops at 0, the card gets `from` 10, `to` 0 and `wanted` −5.
 */
export function recordActualChanges(card: AnyCard, { verb, hits }: Operation, history: LiveHistory): void {
  if (verb !== "apply" || card.kind === "healing") return;
  const { sheet } = history;
  const ids = new Set(hits);
  for (const hitRef of hitsOf(card).filter(({ hit }) => ids.has(hit.id))) {
    const { wound } = hitRef.hit;
    const index = history.indexOf(entryId(hitRef));
    const isHere = ({ resource }: ResourceChange): boolean => index >= 0 && sheet.holds(resource);
    for (const actual of wound?.resourceChanges.filter(isHere) ?? []) {
      const change = wound?.injury.changes.find(({ resource }) => resource === actual.resource);
      if (!change) continue;
      actual.from = sheet.numberIn(history.before(index), actual.resource);
      actual.to = sheet.numberIn(history.before(index + 1), actual.resource);
      const wanted = stepFrom(actual.from, change, statOf(sheet.ruleset, actual.resource).resource?.min);
      const isStopped = wanted < actual.to && sheet.resource(actual.resource).attribute.min !== actual.to;
      actual.wanted = isStopped ? wanted : undefined;
    }
  }
}
