import { statOf } from "../../adapters/stats.ts";
import { stepFrom } from "../../rules/damage/injury.ts";
import { type AnyCard, hitsOf, type ResourceChange } from "../card/stored/card.ts";
import { entryId } from "../card/results/entries.ts";
import type { Operation } from "../card/stored/operation.ts";
import { type LiveHistory } from "../health/sheet.ts";

/** Replaces the moves that an Apply planned with what its entries really did, which an edit or the sheet may have changed. */
export function recordActualChanges(card: AnyCard, { verb, hits }: Operation, history: LiveHistory): void {
  if (verb !== "apply" || card.kind === "healing") return;
  const { sheet } = history;
  const ids = new Set(hits);
  for (const hitRef of hitsOf(card).filter(({ hit }) => ids.has(hit.id))) {
    const { wound } = hitRef.hit;
    const index = history.indexOf(entryId(hitRef));
    const isHere = ({ resource }: ResourceChange): boolean => index >= 0 && sheet.holds(resource);
    for (const move of wound?.resourceChanges.filter(isHere) ?? []) {
      const change = wound?.injury.changes.find(({ resource }) => resource === move.resource);
      if (!change) continue;
      move.from = sheet.numberIn(history.before(index), move.resource);
      move.to = sheet.numberIn(history.before(index + 1), move.resource);
      const wanted = stepFrom(move.from, change, statOf(sheet.ruleset, move.resource).resource?.min);
      const isStopped = wanted < move.to && sheet.resource(move.resource).attribute.min !== move.to;
      move.wanted = isStopped ? wanted : undefined;
    }
  }
}
