import * as v from "valibot";
import { Values } from "./field.ts";
import { Text } from "./text.ts";

/** One attack roll at one target. An attack of `count` shots at `shares` targets makes one for each pair. */
export const Shot = v.object({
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
});
export type Shot<V = Values> = Omit<v.InferOutput<typeof Shot>, "values"> & { values: V };

/** One of `shares` even shares of a whole number. The first places get the odd points. */
export function shareOf(whole: number, { place, shares }: Pick<Shot, "place" | "shares">): number {
  return Math.floor(whole / shares) + (place < whole % shares ? 1 : 0);
}

/** A change to the chance or the total of an attack. */
export interface Modifier {
  name: Text;
  amount: number;
}

export const BYSTANDER_ROLES = ["line", "beyond", "area"] as const;
export type BystanderRole = (typeof BYSTANDER_ROLES)[number];

/** Where one bullet or blow ended up. */
export const Strike = v.object({
  /** Unique in its shot, the same on every replay, and without dots. */
  key: v.string(),
  /** `reported` is a hit that hurts nobody, such as one on an item. */
  outcome: v.picklist(["hit", "miss", "covered", "reported"]),
  /** The index of the bystander who was hit instead of the target. */
  bystander: v.optional(v.number()),
  rolled: v.optional(v.string()),
  /** The parts it may land on, the most dangerous first. With several, the attacker picks. */
  choices: v.array(v.string()),
  /** The working, shown to those who may see the attacker's numbers. */
  notes: v.array(Text),
  /** Why the attacker has these choices, for the bump dialog. */
  reach: v.optional(Text),
  /** What the ruleset wants to remember for the injury, such as a critical. */
  values: v.optional(Values),
});
export type Strike = v.InferOutput<typeof Strike>;
