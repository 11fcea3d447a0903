import type { ActorDoc } from "../../foundry/documents.ts";
import { flagPatch } from "../../foundry/flags.ts";
import { attributePatch, statOf } from "../../adapters/stats.ts";
import { ifKnown } from "../../rules/values/field.ts";
import { type Log } from "../../rules/health/log.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { Refusal } from "../../rules/values/text.ts";
import { historyOf, type Holder, type LiveHistory, logsOn } from "../health/sheet.ts";
import { unfinishedOn } from "./unfinished.ts";
import { update } from "./writes.ts";

/** The last log that this tab wrote on each document. */
const written = new WeakMap<Holder, Log>();
const overwritten = new WeakSet<Holder>();

/** Saves a health log and the numbers that it changes in one update. Returns whether any number changed. */
async function write(history: LiveHistory): Promise<boolean> {
  const { sheet, end } = history;
  const { ruleset, actor, holder } = sheet;
  // Writing a number that stays could overwrite what the game system is taking just then.
  const moved = history.resources.filter(
    (id) => statOf(ruleset, id).resource && sheet.numberIn(end, id) !== sheet.resource(id).now,
  );
  const needed = unfinishedOn(actor).flatMap(({ logWrites }) => logWrites.map(({ entry }) => entry.id));
  const log = history.toLog(new Set(needed), game.time.serverTime);
  const values = flagPatch(holder, { log: [...logsOn(holder).filter((each) => each.ruleset !== ruleset.id), log] });
  for (const id of moved)
    Object.assign(values, attributePatch(actor, sheet.resource(id).attribute, sheet.numberIn(end, id)));
  await update(holder, values);
  // Foundry does not reject an update that a system or module cancels.
  if (!logsOn(holder).some(({ rev }) => rev === log.rev)) throw new Refusal("refusal.blocked", { name: holder.name });
  written.set(holder, log);
  return moved.length > 0;
}

/**
 * Saves a health log and makes the sheet agree with it. If the sheet clamps a number (we write −5 and it keeps 0), the
 * log is saved again with that floor.
 */
export async function saveLog(history: LiveHistory): Promise<LiveHistory> {
  if (!(await write(history))) return history;
  const { ruleset, actor, holder } = history.sheet;
  const found = historyOf(ruleset, actor, holder);
  found.stopAtSheet();
  if (found.isChanged) await write(found);
  return found;
}

/** Call when one of the module's updates arrives. Returns whether it overwrote a newer log that this tab wrote. */
export function noteLateWrite(holder: Holder): boolean {
  const last = written.get(holder);
  const stored = last && ifKnown(() => logsOn(holder))?.find(({ ruleset }) => ruleset === last.ruleset);
  if (stored && stored.rev < last.rev) overwritten.add(holder);
  else overwritten.delete(holder);
  return overwritten.has(holder);
}

/** Writes this tab's last log again, if a late write has replaced it. */
export async function restoreLog(actor: ActorDoc, holder: Holder): Promise<void> {
  const log = overwritten.has(holder) && written.get(holder);
  if (log) await saveLog(historyOf(rulesetById(log.ruleset), actor, holder, log));
}
