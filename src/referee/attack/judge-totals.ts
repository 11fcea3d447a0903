import type { ActorDoc } from "../../foundry/documents.ts";
import { TOTAL_KEY } from "../../rules/damage/part-effects.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { applyIfAutomatic } from "../apply/apply-waiting.ts";
import { finishOperations } from "../apply/operation.ts";
import { actorHit } from "../card/results/assess.ts";
import { entryId, messageOf } from "../card/results/entries.ts";
import { hitsOf, readCard } from "../card/stored/card.ts";
import { openCard } from "../card/stored/open.ts";
import { historyOf } from "../health/sheet.ts";
import { judgeEffects } from "./judge-effects.ts";

/** Asks again which totals are met, of each hit that the actor took after those on the card `id`. */
export async function judgeTotalsAfter(id: string, ruleset: Ruleset, actor: ActorDoc): Promise<void> {
  const { entries } = historyOf(ruleset, actor);
  const first = entries.findIndex((entry) => messageOf(entry.id)?.id === id);
  for (const entry of entries.slice(first + 1).filter(({ kind }) => kind === "hit" || kind === "mark")) {
    const message = messageOf(entry.id);
    const card = message && readCard(message);
    if (!card) continue;
    const open = openCard(card.id);
    await finishOperations(open);
    const hitRef = hitsOf(open.card).find((each) => entryId(each) === entry.id && actorHit(each) === actor);
    if (hitRef) await judgeEffects(open, hitRef, [TOTAL_KEY]);
    await applyIfAutomatic(card.id);
  }
}
