import { statOf } from "../../hosts/stats.ts";
import { stepFrom } from "../../rules/injury.ts";
import { type AnyCard, hitsOf, type Move } from "../card/card.ts";
import { entryId } from "../card/entries.ts";
import type { Operation } from "../card/operation.ts";
import { type LiveHistory } from "../health/sheet.ts";

/** Replaces the moves that an Apply planned with what its entries really did, which an edit or the sheet may have changed. */
export function report(card: AnyCard, { verb, hits }: Operation, history: LiveHistory): void {
  if (verb !== "apply" || card.kind === "healing") return;
  const { sheet } = history;
  const ids = new Set(hits);
  for (const placed of hitsOf(card).filter(({ hit }) => ids.has(hit.id))) {
    const { wound } = placed.hit;
    const index = history.indexOf(entryId(placed));
    const isHere = ({ track }: Move): boolean => index >= 0 && sheet.holds(track);
    for (const move of wound?.moves.filter(isHere) ?? []) {
      const change = wound?.injury.changes.find(({ track }) => track === move.track);
      if (!change) continue;
      move.from = sheet.numberIn(history.before(index), move.track);
      move.to = sheet.numberIn(history.before(index + 1), move.track);
      const wanted = stepFrom(move.from, change, statOf(sheet.ruleset, move.track).track?.min);
      const isStopped = wanted < move.to && sheet.track(move.track).cell.min !== move.to;
      move.wanted = isStopped ? wanted : undefined;
    }
  }
}
