import * as v from "valibot";
import { type ActorDoc, nameOf, valueAt } from "../../foundry/documents.ts";
import { readFlag } from "../../foundry/flags.ts";
import type { SheetChange } from "../../adapters/adapter.ts";
import { systemHitPoints } from "../../adapters/current.ts";
import { numberAt, numericPaths } from "../../adapters/reading/sheet.ts";
import { attributeOf } from "../../adapters/stats.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { groupBy } from "../../rules/values/group-by.ts";
import { Refusal } from "../../rules/values/text.ts";
import type { SystemChange } from "../card/stored/operation.ts";
import { updateFlags, updateThroughSystem } from "../writer/writes.ts";

// Changes hit points through the game system, exactly once. The actor gets a receipt in the same update as the change,
// so a writer that takes over can tell whether it was made.

/** What the game system was asked to change hit points `by` for one entry of the health log, and the `changes` it made. */
const Receipt = v.object({
  id: v.string(),
  by: v.number(),
  changes: v.array(v.object({ path: v.string(), by: v.number() })),
});
type Receipt = v.InferOutput<typeof Receipt>;

const KEPT_RECEIPTS = 30;

function receiptsOn(actor: ActorDoc): Receipt[] {
  return readFlag(actor, "receipts", v.array(Receipt)) ?? [];
}

/** The numbers that an update is about to change. */
function changesIn(actor: ActorDoc, changed: object): SheetChange[] {
  return numericPaths(valueAt(changed, "system"), "system").map(({ path, value }) => ({
    path,
    by: value - (numberAt(actor._source, path) ?? 0),
  }));
}

function addedUp(changes: readonly SheetChange[]): SheetChange[] {
  return [...groupBy(changes, ({ path }) => path)]
    .map(([path, own]) => ({ path, by: own.reduce((sum, { by }) => sum + by, 0) }))
    .filter(({ by }) => by !== 0);
}

/** Makes one request of the game system. `receiptFor` is given what that changes. */
async function withReceipt(
  actor: ActorDoc,
  askSystem: () => Promise<void>,
  receiptFor: (changes: SheetChange[]) => Receipt,
): Promise<void> {
  const { id, by } = receiptFor([]);
  const flagsFor = (changed: object): Record<string, unknown> => {
    const others = receiptsOn(actor).filter((each) => each.id !== id);
    return { receipts: [...others, receiptFor(changesIn(actor, changed))].slice(-KEPT_RECEIPTS) };
  };
  // The game system may find nothing to change, as for a victim at 0.
  if (!(await updateThroughSystem(actor, askSystem, flagsFor))) await updateFlags(actor, flagsFor({}));
  if (!receiptsOn(actor).some((each) => each.id === id && each.by === by))
    throw new Refusal("refusal.blocked", { name: nameOf(actor) });
}

/** Notes that the game system has itself reversed what it changed for an entry, so that Undo gives nothing back. */
export async function voidReceipt(actor: ActorDoc, id: string): Promise<void> {
  const receipts = receiptsOn(actor);
  if (!receipts.some((each) => each.id === id && each.changes.length > 0)) return;
  await updateFlags(actor, { receipts: receipts.map((each) => (each.id === id ? { ...each, changes: [] } : each)) });
}

/** Has the game system make up the difference between what it was asked for before and what is wanted now. */
export async function changeThroughSystem(ruleset: Ruleset, actor: ActorDoc, wanted: SystemChange): Promise<void> {
  const { id, by, was } = wanted;
  const hitPoints = systemHitPoints(ruleset);
  if (!hitPoints) throw new Refusal("refusal.blocked", { name: nameOf(actor) });
  const { path } = attributeOf(actor, ruleset.health.resource);
  // For an entry that is older than the receipts, the card's own number must do.
  const old = receiptsOn(actor).find((each) => each.id === id) ?? { id, by: was, changes: [{ path, by: was }] };
  const none: Receipt = { id, by: 0, changes: [] };

  const goesFurther = old.by === 0 || by / old.by >= 1;
  if (!goesFurther)
    await withReceipt(
      actor,
      () => hitPoints.restore(actor, old.changes),
      () => none,
    );
  const kept = goesFurther ? old : none;
  if (by === kept.by) return;
  await withReceipt(
    actor,
    () => hitPoints.change(actor, by - kept.by),
    (changes) => ({ id, by, changes: addedUp([...kept.changes, ...changes]) }),
  );
}
