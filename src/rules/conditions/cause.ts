import * as v from "valibot";
import { Values } from "../values/field.ts";
import { Duration, Ending, OngoingDamage, Sequel } from "../damage/injury.ts";
import { RULESETS } from "../rulesets.ts";
import { type Phrase, text } from "../values/text.ts";

/** Where a combat stood for the victim. `order` changes whenever the combatants or their order do. */
const TurnPlace = v.object({ round: v.number(), phase: v.picklist(["before", "up", "after"]), order: v.string() });
export type TurnPlace = v.InferOutput<typeof TurnPlace>;

/**
 * A count of somebody's turns in a combat: where it stood when last seen (`at`), the last round in which they `had` a
 * turn, and the round whose turn is `free`, which does not count.
 */
export const Turns = v.object({ at: TurnPlace, had: v.number(), free: v.nullable(v.number()) });
export type Turns = v.InferOutput<typeof Turns>;

/**
 * A condition's time, in seconds. It counts the victim's turns in `combat`, or world time up to `deadline` when that
 * is null.
 */
const Clock = v.object({
  total: v.number(),
  /** The time left when the writer last looked. */
  left: v.number(),
  deadline: v.number(),
  combat: v.nullable(v.string()),
  unit: Duration.entries.unit,
  frozen: v.boolean(),
  /** Its effect was disabled when it was last seen. */
  paused: v.optional(v.boolean()),
  byRounds: v.optional(v.boolean()),
  /** The uuid of the actor whose turns it counts in place of the victim's. */
  whose: v.optional(v.string()),
  turns: v.nullable(Turns),
  /** The world time of the last stretch that the GM passed, so that it is not taken off twice. */
  passedTo: v.optional(v.number()),
});
export type Clock = v.InferOutput<typeof Clock>;

const maybeString = v.optional(v.string());

const common = {
  id: v.string(),
  ruleset: v.pipe(v.string(), v.values(RULESETS.map(({ id }) => id))),
  condition: v.string(),
  part: maybeString,
  /** The name of a part in a GM's own plan, which may be deleted later. */
  partName: maybeString,
  /** The uuid of the token that was hit, took cover or is aiming. */
  token: maybeString,
  clock: v.optional(Clock),
  /** The world time at which a fleeting condition began. */
  since: v.optional(v.number()),
};

/** A condition that a hit or the GM brought. */
const HitCause = v.object({
  ...common,
  kind: v.literal("condition"),
  /** As in `InflictedCondition`. */
  name: maybeString,
  value: v.optional(v.number()),
  ongoing: v.optional(OngoingDamage),
  /** What ends it, if not a length of time. With `healed`, it waits on the part that was `wounded`. */
  until: v.optional(Ending.entries.until),
  wounded: maybeString,
  /** The entry of the health log with or after which it began. */
  entry: maybeString,
  /** The entry that cures it. The cause is kept and its clock runs, in case that entry is undone. */
  curedBy: maybeString,
  /** An id shared by all the conditions that one consequence brought. */
  group: maybeString,
  /** The name of the weapon that was dropped. It is empty for one that has none. */
  item: maybeString,
  /** That weapon's id, by which it is known after a change of name. */
  weapon: maybeString,
  /** A death that lasts only while the log accounts for it. */
  byWounds: v.optional(v.boolean()),
  sequel: v.optional(Sequel),
  /** The GM has been asked about its sequel. */
  asked: v.optional(v.boolean()),
  /** The die of the sequel's save, stored before it has any effect. */
  sequelRoll: v.optional(v.number()),
});

/** One reason why an actor has a condition, cover or an aim. */
export const StoredCause = v.variant("kind", [
  HitCause,
  /** A condition that follows from the actor's resources, such as being unconscious at 0 Stamina. See `StandingCondition`. */
  v.object({ ...common, kind: v.literal("sheet"), clears: v.optional(v.array(v.string())) }),
  /** A status that somebody set by hand. */
  v.object({ ...common, kind: v.literal("status") }),
  /** A lasting injury. The hits behind one die share its `group` and its penalty. */
  v.object({ ...common, kind: v.literal("injury"), group: v.string(), penalty: v.number() }),
  /** `spot` is where the token stood when it took cover, if that is known. */
  v.object({ ...common, kind: v.literal("cover"), hidden: v.array(v.string()), spot: v.nullable(v.string()) }),
  v.object({
    ...common,
    kind: v.literal("aim"),
    target: v.string(),
    values: Values,
    /** The timestamp of the last chat message before the aim was taken. */
    after: v.number(),
    /** What it adds to the attack roll, where the game system makes that. */
    penalty: v.optional(v.number()),
    /** The attack roll is made twice, and the worse counts. */
    disadvantage: v.optional(v.literal(true)),
  }),
]);

/** A cause that is stored on an `effect` (or an item) has its id, is `disabled` with it, and may be `grantedBy` another. */
export type ConditionCause = v.InferOutput<typeof StoredCause> & {
  effect?: string;
  disabled?: boolean;
  grantedBy?: string;
};
export type CauseOf<K extends ConditionCause["kind"]> = Extract<ConditionCause, { kind: K }>;
export type HitCause = CauseOf<"condition">;

export function asCondition(cause: ConditionCause | undefined): HitCause | undefined {
  return cause?.kind === "condition" ? cause : undefined;
}

export function endsWithRest(cause: ConditionCause): boolean {
  return asCondition(cause)?.until === "longRest";
}

export function partNameOf({ part, partName }: Pick<ConditionCause, "part" | "partName">): Phrase | undefined {
  return partName ?? (part === undefined ? undefined : text(`part.${part}`));
}
