import * as v from "valibot";
import { Step } from "../damage/injury.ts";

// The health log: what has happened to the numbers of one actor or item, in order. The numbers on the sheet are always
// what a replay of it gives, so Undo only strikes an entry out.

const id = v.string();
const steps = v.array(Step);
/** Its card was not for everybody, which stays known when that is deleted. */
const whispered = v.optional(v.literal(true));

export const Entry = v.variant("kind", [
  /** The `part` has taken what the steps take off the main track. */
  v.object({ kind: v.literal("hit"), id, steps, part: v.optional(v.string()), whispered }),
  /** A wound whose damage the game system takes. That drop is an edit. */
  v.object({ kind: v.literal("mark"), id, part: v.string(), amount: v.number(), whispered }),
  v.object({ kind: v.literal("heal"), id, amount: v.number(), part: v.optional(v.string()) }),
  /** What somebody else changed. One that went `over` a limit, such as 60 of 45, obeys none. */
  v.object({ kind: v.literal("edit"), id, steps, over: v.optional(v.boolean()) }),
  /** What the game system took for a hit that still waits. */
  v.object({ kind: v.literal("system"), id, steps }),
  /** The place of an entry that was undone or skipped. */
  v.object({ kind: v.literal("struck"), id }),
]);
export type Entry = v.InferOutput<typeof Entry>;

const Numbers = v.record(v.string(), v.number());

/** By track, the numbers; by part, what it has taken of the main track. */
const State = v.object({ numbers: Numbers, wounds: Numbers });
export type State = v.InferOutput<typeof State>;

export const Log = v.object({
  ruleset: v.string(),
  /** The uuid of its document. A copy of that document has another. */
  of: v.string(),
  /** Where the sheet kept the main track, if that is known. */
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
  /** By part, what that took off the wounds, if it was a healing. */
  mended: v.optional(Numbers),
  /** The id of the entry before which a new one goes, if it is not the latest. */
  before: v.optional(v.string()),
});
export type LogWrite = v.InferOutput<typeof LogWrite>;

export function stepsOf(entry: Entry | undefined): Step[] {
  return entry && "steps" in entry ? entry.steps : [];
}
