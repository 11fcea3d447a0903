import * as v from "valibot";
import { Values } from "../values/field.ts";
import { Phrase, Text, text } from "../values/text.ts";

/** Harm that is more than a weapon's damage on the part that was hit: a fall, a grenade, a stunner. */
export const Hurt = v.object({
  /**
   * Where it lands: the result of `orderFor(part)`, `RANDOM_PART` or `WHOLE_BODY`. Without it, an attack lands as
   * usual and a blast as the ruleset says.
   */
  part: v.optional(v.string()),
  /** A blast's radius, in the ruleset's unit. */
  radius: v.optional(v.number()),
  /** It is a fall, from this elevation of the target's token. */
  fallsFrom: v.optional(v.number()),
  /** A success leaves half of the damage or none, and never the condition. */
  save: v.optional(v.object({ stat: v.string(), success: v.picklist(["half", "none"]) })),
  /** `turns` is a formula. Without it the condition lasts until it is ended. `damage` is dealt on each turn. */
  condition: v.optional(v.object({ id: v.string(), turns: v.optional(v.string()), damage: v.optional(v.string()) })),
  /** It is one turn's damage from a condition, which no armour stops and which brings nothing but a death by wounds. */
  ongoing: v.optional(v.literal(true)),
  /** The ids of the conditions' causes that brought it, as their victim's turn started. */
  causes: v.optional(v.array(v.string())),
});
export type Hurt = v.InferOutput<typeof Hurt>;

export const Blast = v.object({
  /** The GM has said where it goes off, so a miss goes off too. */
  setByGM: v.boolean(),
  /** It does not reach the shot's target. */
  outside: v.boolean(),
});

/** One attack roll at one target. An attack of `count` shots at `shares` targets makes one for each pair. */
export const Shot = v.object({
  /** Direct `damage` has no attack roll, and cannot miss. */
  kind: v.picklist(["attack", "damage"]),
  index: v.number(),
  count: v.number(),
  place: v.number(),
  shares: v.number(),
  values: Values,
  /** A dice formula; empty for a weapon that deals none, absent while unknown. */
  damage: v.optional(v.string()),
  damageTypes: v.array(v.string()),
  /** The attack roll and the game system's verdict on it, when they were made outside the module. */
  roll: v.optional(v.number()),
  verdict: v.optional(v.boolean()),
  /** The part aimed at. */
  aim: v.optional(v.string()),
  /** The location that the game system rolled: the first of these parts that the target has. */
  landed: v.optional(v.array(v.string())),
  /** The target's hidden parts. */
  cover: v.array(v.string()),
  /** Replaces the hurt that the weapon's values give. */
  hurt: v.optional(Hurt),
  blast: v.optional(Blast),
  /** Present where the game system has decided the hit and taken its `damage`, so that only the location is left. */
  dealt: v.optional(v.object({ critical: v.boolean() })),
  /** What the GM says of it, where the game system cannot tell. */
  described: v.optional(v.object({ critical: v.optional(v.boolean()), damageType: v.optional(v.string()) })),
});
export type Shot<V = Values> = Omit<v.InferOutput<typeof Shot>, "values"> & { values: V };

/** The key of the damage dice that an attack gains for each further target. */
export const PER_TARGET_DICE = "spray";

/** A target's share of a whole number. The first targets get the odd points: 11 among 3 is 4, 4 and 3. */
export function shareOf(whole: number, { place, shares }: Pick<Shot, "place" | "shares">): number {
  return Math.floor(whole / shares) + (place < whole % shares ? 1 : 0);
}

/** A change to the chance or the total of an attack. */
export interface Modifier {
  name: Text;
  amount: number;
}

/** How far a weapon reaches at one modifier. Its `amount` is added to the chance or the total, unless it has a `measure`. */
export const RangeBand = v.object({
  upTo: v.number(),
  name: Text,
  amount: v.number(),
  /** What `amount` is instead: a number of steps harder, or the difficulty itself. */
  measure: v.optional(v.picklist(["steps", "difficulty"])),
});
export type RangeBand = v.InferOutput<typeof RangeBand>;

/** A modifier that the module fills in, and that can be switched off. One without a name is the lasting injury of a `part`. */
export const SituationalModifier = v.object({
  amount: v.number(),
  /** As in `RangeBand`. With `least`, the chance before an aim is at least `amount`. */
  measure: v.optional(v.picklist(["steps", "difficulty", "least"])),
  id: v.string(),
  name: v.optional(Text),
  part: v.optional(Phrase),
  on: v.boolean(),
  /** It comes from the target, and goes when the target is changed. */
  ofTarget: v.optional(v.boolean()),
  /** It is the game system's rule, which the ruleset cannot work out anew. */
  ofHost: v.optional(v.boolean()),
  /** The game system's own roll holds it, so it stays off. */
  counted: v.optional(v.boolean()),
});
export type SituationalModifier = v.InferOutput<typeof SituationalModifier>;

export function modifierName({ name, part = "" }: SituationalModifier): Text {
  return name ?? text("offer.lasting", { part });
}

/** The modifiers that are switched on, and are added to the chance or the total. */
export function activeModifiers(situationalModifiers: readonly SituationalModifier[]): Modifier[] {
  return situationalModifiers.flatMap((modifier) =>
    modifier.on && !modifier.measure ? { name: modifierName(modifier), amount: modifier.amount } : [],
  );
}

export const BYSTANDER_ROLES = ["line", "beyond", "area"] as const;
export type BystanderRole = (typeof BYSTANDER_ROLES)[number];

/** Where one bullet or blow ended up. */
export const LocationResult = v.object({
  /** A key that is unique in its shot, the same on every replay, and without dots. */
  key: v.string(),
  /** `reported` is a hit that hurts nobody, such as one on an item. */
  outcome: v.picklist(["hit", "miss", "covered", "reported"]),
  /** The index of the bystander who was hit instead of the target. */
  bystander: v.optional(v.number()),
  /** It is a second or later part of one victim on which the same harm lands. */
  further: v.optional(v.boolean()),
  rolled: v.optional(v.string()),
  /** The parts it may land on, the most dangerous first. With several, the attacker picks. */
  choices: v.array(v.string()),
  /** The working, shown to those who may see the attacker's numbers. A note about a `bystander` gives their index, not their `name`. */
  notes: v.array(Text),
  /** Why the attacker has these choices, for the bump dialog. */
  reach: v.optional(Text),
  /** What the ruleset wants to remember for the injury, such as a critical. */
  values: v.optional(Values),
});
export type LocationResult = v.InferOutput<typeof LocationResult>;
