import * as v from "valibot";
import { Values } from "../values/field.ts";
import { Phrase, Text } from "../values/text.ts";

/** How long a condition lasts. A round is as long as a turn: games differ only in the word. */
export const Duration = v.object({
  formula: v.string(),
  unit: v.picklist(["turns", "rounds", "minutes", "hours", "days"]),
});
export type Duration = v.InferOutput<typeof Duration>;

/** What ends a condition in place of a length of time. `attackersTurn` is the end of the attacker's next turn. */
export const Ending = v.object({ until: v.picklist(["attackersTurn", "healed", "longRest"]) });
export type Ending = v.InferOutput<typeof Ending>;

export const Lasting = v.union([Duration, Ending]);
export type Lasting = v.InferOutput<typeof Lasting>;

export function asDuration(lasting: Lasting | undefined): Duration | undefined {
  return lasting && "formula" in lasting ? lasting : undefined;
}

export function secondsIn(unit: Duration["unit"], { turnSeconds }: { turnSeconds: number }): number {
  return { turns: turnSeconds, rounds: turnSeconds, minutes: 60, hours: 3600, days: 86_400 }[unit];
}

export const SaveDice = v.object({
  formula: v.string(),
  /** A save passes at or `under`, or at or `over`, its chance. */
  direction: v.picklist(["under", "over"]),
});
export type SaveDice = v.InferOutput<typeof SaveDice>;

/** A roll against `chance`, with the ruleset's save dice unless it has its own. `stat` is empty for a plain number. */
export const Save = v.object({
  stat: v.string(),
  chance: v.number(),
  dice: v.optional(SaveDice),
  /** The id of the game system's own save, which the game system rolls. */
  system: v.optional(v.string()),
});
export type Save = v.InferOutput<typeof Save>;

/** What follows when a condition's time runs out, once the GM confirms it and any save is failed. */
export const Sequel = v.object({ condition: v.string(), save: v.optional(Save) });
export type Sequel = v.InferOutput<typeof Sequel>;

/** Damage at the start of each of the victim's turns. After it, a passed `save` ends the condition. */
export const OngoingDamage = v.object({
  /** Dice, with every `@` value filled in. */
  formula: v.string(),
  type: v.optional(v.string()),
  save: v.optional(Save),
});
export type OngoingDamage = v.InferOutput<typeof OngoingDamage>;

export const InflictedCondition = v.object({
  condition: v.string(),
  /** The name of the effect, item or table that `condition` links to, which may be deleted later. */
  name: v.optional(v.string()),
  /** As in "enfeebled 2". */
  value: v.optional(v.number()),
  ongoing: v.optional(OngoingDamage),
  part: v.optional(v.string()),
  duration: v.optional(Lasting),
  /** A formula for an event's size, such as the length of a knockback. It is worded by `amount.<condition>`. */
  amount: v.optional(v.string()),
  /** The names of what falls to the ground. */
  item: v.optional(v.string()),
  /** The id of the weapon that falls or explodes. */
  weapon: v.optional(v.string()),
  /** Its turns are the rounds of the combat, so that one turn ends with this round. */
  byRounds: v.optional(v.boolean()),
  sequel: v.optional(Sequel),
});
export type InflictedCondition = v.InferOutput<typeof InflictedCondition>;

/** A condition without any `Ending`, for the rules that know only lengths of time. */
export function timed({
  duration,
  ...rest
}: InflictedCondition): Omit<InflictedCondition, "duration"> & { duration?: Duration } {
  return duration && "formula" in duration ? { ...rest, duration } : rest;
}

/** An item that can be lost. With a `resource`, one is counted off its stack; without, the item is deleted. */
export const Gear = v.object({ id: v.string(), name: v.string(), resource: v.optional(v.string()) });
export type Gear = v.InferOutput<typeof Gear>;

/** Gear on a sheet. Without a `count` there is one of it. */
export type Stack = Gear & { count?: number };

/** One button on the card. */
export const Consequence = v.object({
  /** Unique in its injury, and without dots. */
  key: v.string(),
  reason: Text,
  save: v.optional(Save),
  /** The conditions that it inflicts. Those with the same duration formula share one roll. */
  brings: v.array(InflictedCondition),
  /** Brought instead when the save's die shows `from` or more. */
  fumble: v.optional(v.object({ from: v.number(), brings: v.array(InflictedCondition) })),
  /** It is a death that rests only on the `fatal` number of the injury's wound. */
  byWounds: v.optional(v.boolean()),
  /** The gear that it takes away. Apply all skips this: only the GM's own click removes an item. */
  loses: v.optional(Gear),
  /** The gear that it destroys. Once it has happened, the card offers to take that away. */
  destroys: v.optional(Gear),
  /** The victim cannot have what it brings, so it has no save and sets nothing. */
  immune: v.optional(v.boolean()),
});
export type Consequence = v.InferOutput<typeof Consequence>;

/** A change to a resource. `by` is the whole amount, before any limit. */
export const Step = v.object({
  resource: v.string(),
  by: v.number(),
  /** The resource never falls below this by this step. */
  floor: v.optional(v.number()),
  /** The step kills if it takes the resource to this number or past it. */
  fatal: v.optional(v.number()),
});
export type Step = v.InferOutput<typeof Step>;

/**
 * The number after a step. A limit stops it, and never pulls it back: with a floor of 1, 5 - 8 is 1 and 0 - 8 stays 0.
 */
export function stepFrom(from: number, { by, floor = -Infinity }: Step, min = -Infinity, max = Infinity): number {
  const lowest = Math.min(from, Math.max(floor, min));
  const highest = Math.max(from, max);
  return Math.min(highest, Math.max(lowest, from + by));
}

export const Change = v.object({
  ...Step.entries,
  /** It wears gear down, and is no wound. */
  gear: v.optional(v.boolean()),
});
export type Change = v.InferOutput<typeof Change>;

/** A line of armour that the GM can switch off. */
export const Layer = v.object({
  id: v.string(),
  name: Phrase,
  absorbed: v.number(),
  /** It stops a hurt's condition too, so that no save is needed. */
  blocks: v.optional(v.boolean()),
  note: v.optional(Text),
});
export type Layer = v.InferOutput<typeof Layer>;

export const Injury = v.object({
  /** The part that took it, which a switch such as "wing" may have changed. */
  part: v.string(),
  /** What is left after armour and multipliers. */
  damage: v.number(),
  layers: v.array(Layer),
  /** The working and any notices, shown to those who may see the victim's numbers. */
  notes: v.array(Text),
  /** For the GM: why effects of the body plan could not be worked out. */
  skipped: v.optional(v.array(Text)),
  /** At most one for each resource, the wound first. */
  changes: v.array(Change),
  consequences: v.array(Consequence),
  /** For a hit on a weapon: that weapon's id, if it has one, and the card's switches as it sets them. */
  weapon: v.optional(v.object({ id: v.optional(v.string()), switches: Values })),
  /** The id of an attack field that nobody gave, and that could change this. The card asks the GM for it. */
  asks: v.optional(v.string()),
  /** The game system takes the damage, so there are no `changes`. */
  leftToSystem: v.optional(v.boolean()),
  /** What the game system is asked to take on Apply, beyond what it has taken. If negative, it gives that back. */
  owed: v.optional(v.number()),
});
export type Injury = v.InferOutput<typeof Injury>;

export function isBlocked({ layers }: Pick<Injury, "layers">): boolean {
  return layers.some(({ blocks }) => blocks);
}

/** The change that hurts the victim, as against the wear and power of their armour. */
export function woundOf({ changes: [wound] }: Injury): Change | undefined {
  return wound?.gear ? undefined : wound;
}
