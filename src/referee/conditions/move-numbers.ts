import type { ActorDoc } from "../../foundry/documents.ts";
import { flagPatch } from "../../foundry/flags.ts";
import { planOf } from "../../adapters/body.ts";
import {
  attributeOf,
  attributePatch,
  readStat,
  requireWritable,
  statOf,
  resourceOn,
  typedNumbers,
} from "../../adapters/stats.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { Refusal } from "../../rules/values/text.ts";
import { historyOf } from "../health/sheet.ts";
import { saveLog } from "../writer/logs.ts";
import { update } from "../writer/writes.ts";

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
export async function moveNumbers(ruleset: Ruleset, actor: ActorDoc, newlyMapped: readonly string[]): Promise<void> {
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
