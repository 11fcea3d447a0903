import * as v from "valibot";
import type { ActorDoc } from "../../foundry/documents.ts";
import { type Flagged, peekFlag } from "../../foundry/flags.ts";
import { notifyRefusal } from "../../foundry/notify.ts";
import { carriedStats, mappedPaths } from "../../foundry/settings.ts";
import { plansOf } from "../../adapters/body.ts";
import { resourceOn } from "../../adapters/stats.ts";
import { isOwnPlan } from "../../rules/body/body-plan.ts";
import { RULESETS } from "../../rules/rulesets.ts";
import { ownSourceOf } from "../creature/find-actors.ts";
import { forEachSettled } from "../writer/failures.ts";
import { writeSetting } from "../writer/writes.ts";

// The module counts damage in its own flags while a sheet has no field for it. Once the GM maps one, the damage moves
// there.

/** The actors with a wanted number in our flags. Unlinked tokens come before the base actors that they inherit from. */
function actorsWithOwnNumbers(isWanted: (id: string) => boolean): ActorDoc[] {
  const keeps = (source: Flagged): boolean =>
    Object.entries(peekFlag(source, "numbers", v.record(v.string(), v.unknown())) ?? {}).some(
      ([id, value]) => value !== null && isWanted(id),
    );
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  const copies = tokens.filter((token) => keeps(ownSourceOf(token)));
  return [...copies.flatMap(({ actor }) => actor ?? []), ...game.actors.filter(keeps)];
}

export async function moveDamageToSheets(): Promise<void> {
  const [mapped, known] = [Object.keys(mappedPaths()), carriedStats()];
  const newlyMapped = mapped.filter((id) => !known.includes(id));
  for (const ruleset of RULESETS) {
    const plans = ruleset.body.countedAs ? plansOf(ruleset).filter(isOwnPlan) : [];
    const resources = ruleset.stats
      .filter(({ id, resource }) => resource && newlyMapped.includes(id))
      .map(({ id }) => id);
    if (plans.length === 0 && resources.length === 0) continue;
    const actors = actorsWithOwnNumbers(
      (id) => resources.includes(id) || plans.some((plan) => resourceOn(ruleset, plan, id) !== id),
    );
    if (actors.length === 0) continue;
    const { moveNumbers } = await import("./move-numbers.ts");
    await forEachSettled(actors, (actor) => moveNumbers(ruleset, actor, newlyMapped).catch(notifyRefusal));
  }
  if (mapped.join() !== known.join()) await writeSetting("carried", { ids: mapped });
}
