import * as v from "valibot";
import { Values } from "../../rules/field.ts";
import { Duration, Sequel } from "../../rules/injury.ts";
import { RULESETS } from "../../rules/rulesets.ts";
import { type Phrase, text } from "../../rules/text.ts";

/** Where a combat stood for the victim. `order` changes whenever the combatants or their order do. */
const TurnPlace = v.object({ round: v.number(), phase: v.picklist(["before", "up", "after"]), order: v.string() });
export type TurnPlace = v.InferOutput<typeof TurnPlace>;

/** All in seconds. It counts the victim's turns in `combat`, or world time up to `deadline` when that is null. */
const Clock = v.object({
  total: v.number(),
  /** As last seen. */
  left: v.number(),
  deadline: v.number(),
  combat: v.nullable(v.string()),
  unit: Duration.entries.unit,
  frozen: v.boolean(),
  /** Its effect was disabled when it was last seen. */
  paused: v.optional(v.boolean()),
  byRounds: v.optional(v.boolean()),
  /** In a combat: where it was last seen, the last round that gave the victim a turn, and a round whose turn is free. */
  turns: v.nullish(v.object({ at: TurnPlace, had: v.number(), free: v.nullable(v.number()) })),
  /** The world time of the last stretch that the GM passed, so that it is not taken off twice. */
  passedTo: v.optional(v.number()),
});
export type Clock = v.InferOutput<typeof Clock>;

/** One reason why an actor has a condition, cover or an aim. */
export const Mark = v.object({
  condition: v.string(),
  ruleset: v.pipe(v.string(), v.values(RULESETS.map(({ id }) => id))),
  part: v.optional(v.string()),
  /** The name of a part in a GM's own plan, which may be deleted later. */
  partName: v.optional(v.string()),
  /** The name of the weapon that was dropped. It is empty for one that has none. */
  item: v.optional(v.string()),
  /** The uuid of the token that was hit, took cover or is aiming. */
  token: v.optional(v.string()),
  /** It follows from the victim's tracks, and belongs to no hit. */
  standing: v.optional(v.boolean()),
  /** It is a status that somebody set by hand. */
  foreign: v.optional(v.boolean()),
  /** Shared by what one consequence brought, or by the hits behind one lasting injury. */
  group: v.optional(v.string()),
  /** A death that the tracks do not account for, such as a critical hit's. */
  outright: v.optional(v.boolean()),
  /** A hit that would have killed, had the victim not been dead already. */
  onCorpse: v.optional(v.boolean()),
  /** The world time at which a fleeting condition began. */
  since: v.optional(v.number()),
  /** Where the token stood when it took cover. */
  spot: v.optional(v.string()),
  clock: v.nullish(Clock),
  sequel: v.nullish(Sequel),
  /** The GM has been asked about its sequel. */
  asked: v.optional(v.boolean()),
  /** The die of the sequel's save, stored before it has any effect. */
  sequelRoll: v.optional(v.number()),
  penalty: v.optional(v.number()),
  hidden: v.optional(v.array(v.string())),
  /** `after` is the timestamp of the last chat message before the aim was taken. */
  aim: v.optional(v.object({ target: v.string(), values: Values, after: v.optional(v.number()) })),
});
export type Mark = v.InferOutput<typeof Mark>;

export const StoredCause = v.object({ ...Mark.entries, id: v.string() });

/** A mark with the id by which its hit finds it again. Once stored, it has an `effect`, which may be `disabled`. */
export type Cause = v.InferOutput<typeof StoredCause> & { effect?: string; disabled?: boolean };

export function markedPart({ part, partName }: Pick<Mark, "part" | "partName">): Phrase | undefined {
  return partName ?? (part === undefined ? undefined : text(`part.${part}`));
}
