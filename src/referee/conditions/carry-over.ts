import * as v from "valibot";
import type { ActorDoc } from "../../foundry/documents.ts";
import { type Flagged, flagPatch, peekFlag } from "../../foundry/flags.ts";
import { notifyRefusal } from "../../foundry/notify.ts";
import { carriedStats, mappedPaths } from "../../foundry/settings.ts";
import { planOf, plansOf } from "../../adapters/body.ts";
import {
  attributeOf,
  attributePatch,
  readStat,
  requireWritable,
  statOf,
  resourceOn,
  typedNumbers,
} from "../../adapters/stats.ts";
import { isOwnPlan } from "../../rules/body/body-plan.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { RULESETS } from "../../rules/rulesets.ts";
import { Refusal } from "../../rules/values/text.ts";
import { historyOf } from "../health/sheet.ts";
import { ownSourceOf } from "../creature/find-actors.ts";
import { forEachSettled } from "../writer/failures.ts";
import { saveLog } from "../writer/logs.ts";
import { update, writeSetting } from "../writer/writes.ts";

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

/**
 * The number to put on the sheet. The GM may have kept the sheet by hand too, so the worse count wins: if our flag says
 * 30 of 50 and the sheet 45 of 60, then 20 damage leaves 40, which is below 45.
 */
function mergedNumber(
  ruleset: Ruleset,
  actor: ActorDoc,
  id: string,
  ours: number,
  newlyMapped: readonly string[],
): number {
  const { max } = statOf(ruleset, id).resource ?? {};
  const now = readStat(ruleset, actor, id) ?? ours;
  if (max === undefined) return Math.max(now, ours);
  const full = readStat(ruleset, actor, max);
  const fullBefore = (newlyMapped.includes(max) ? typedNumbers(actor)[max] : undefined) ?? full;
  return Math.min(now, full === undefined || fullBefore === undefined ? ours : full - (fullBefore - ours));
}

/** Moves one actor's numbers. The same update clears our flags, so it cannot happen twice. */
async function moveNumbers(ruleset: Ruleset, actor: ActorDoc, newlyMapped: readonly string[]): Promise<void> {
  const { plan } = planOf(ruleset, actor);
  const values: Record<string, unknown> = {};
  const moved: string[] = [];
  for (const [old, ours] of Object.entries(typedNumbers(actor))) {
    const id = resourceOn(ruleset, plan, old);
    const isResource = ruleset.stats.some((stat) => stat.id === id && stat.resource);
    if (!isResource || (id === old && !newlyMapped.includes(id))) continue;
    const attribute = attributeOf(actor, id);
    const value = mergedNumber(ruleset, actor, id, ours, newlyMapped);
    requireWritable(actor, attribute);
    Object.assign(values, attributePatch(actor, attribute, value), flagPatch(actor, { [`numbers.${old}`]: null }));
    moved.push(old);
  }
  if (moved.length === 0) return;
  await update(actor, values);
  if (moved.some((id) => id in typedNumbers(actor))) throw new Refusal("refusal.blocked", { name: actor.name });
  // Start the log again, or a different maximum on the sheet would be logged as healing.
  const history = historyOf(ruleset, actor);
  history.restart();
  await saveLog(history);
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
    await forEachSettled(actors, (actor) => moveNumbers(ruleset, actor, newlyMapped).catch(notifyRefusal));
  }
  if (mapped.join() !== known.join()) await writeSetting("carried", { ids: mapped });
}
