import * as v from "valibot";
import { Step } from "../damage/injury.ts";

// The health log: what has happened to the numbers of one actor or item, in order. The numbers on the sheet are always
// what a replay of it gives, so Undo only strikes an entry out.

const id = v.string();
const steps = v.array(Step);
/** Whether the hit's card was whispered. It is kept here, as the card may be deleted. */
const whispered = v.optional(v.literal(true));

export const Entry = v.variant("kind", [
  /** An applied hit. What its steps take off the main resource is a wound on `part`. */
  v.object({ kind: v.literal("hit"), id, steps, part: v.optional(v.string()), whispered }),
  /** A wound whose damage the game system takes. The sheet's loss is logged separately, as an edit. */
  v.object({ kind: v.literal("mark"), id, part: v.string(), amount: v.number(), whispered }),
  v.object({ kind: v.literal("heal"), id, amount: v.number(), part: v.optional(v.string()) }),
  /**
   * A change that the module did not make. `over` means that it passed a limit, such as 60 of 45, so a replay must
   * too. `givenBack` means that the game system made it for an undo, so it is no healing.
   */
  v.object({ kind: v.literal("edit"), id, steps, over: v.optional(v.boolean()), givenBack: v.optional(v.boolean()) }),
  /** What the game system took for a hit that still waits. */
  v.object({ kind: v.literal("system"), id, steps }),
  /** The place of an entry that was undone or skipped. */
  v.object({ kind: v.literal("struck"), id }),
]);
export type Entry = v.InferOutput<typeof Entry>;

const Numbers = v.record(v.string(), v.number());

/** Health at one point of the log: each resource's number, and how much of the main resource each part has lost. */
const State = v.object({ numbers: Numbers, wounds: Numbers });
export type State = v.InferOutput<typeof State>;

export const Log = v.object({
  ruleset: v.string(),
  /** The uuid of its document. A copy of that document has another. */
  of: v.string(),
  /** Where the sheet kept the main resource, if that is known. */
  path: v.nullable(v.string()),
  /** The server time of its write, to tell one that arrives late. */
  rev: v.number(),
  /** The state before the first entry. Older entries are folded into it. */
  base: State,
  entries: v.array(Entry),
});
export type Log = v.InferOutput<typeof Log>;

/** An entry to put under its id, in the log of an actor or of its `item`. */
export const LogWrite = v.object({
  item: v.optional(v.string()),
  entry: Entry,
  /** What the sheet already holds under this id, in case the log has folded that entry or never had it. */
  was: v.optional(Entry),
  /** If `was` is a healing: how much it took off each part's wound. */
  mended: v.optional(Numbers),
  /** The id of the entry before which a new one goes, if it is not the latest. */
  before: v.optional(v.string()),
});
export type LogWrite = v.InferOutput<typeof LogWrite>;

export function stepsOf(entry: Entry | undefined): Step[] {
  return entry && "steps" in entry ? entry.steps : [];
}
