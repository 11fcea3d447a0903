import * as v from "valibot";
import { PartEffect } from "../damage/effects.ts";
import { type Phrase, text } from "../values/text.ts";

export const REGIONS = ["head", "chest", "abdomen", "arm", "leg"] as const;

export const Part = v.object({
  id: v.string(),
  /** A GM's own name for it. Built-in parts are named `part.<id>`. */
  name: v.optional(v.string()),
  /** The words of a name in another language, as the editor read them. So no other window needs the word lists. */
  english: v.optional(v.string()),
  /** The built-in kind of part whose effects it takes. */
  like: v.string(),
  /** Decides which cover hides it. */
  region: v.picklist(REGIONS),
  side: v.optional(v.picklist(["left", "right"])),
  /** The rolls that land on it. A pair may share them; without any it is hit only on purpose. */
  rolls: v.optional(v.tuple([v.number(), v.number()])),
  /** The modifier for aiming at it, in the ruleset's own measure; absent when it cannot be aimed at. */
  aim: v.optional(v.number()),
  multiplier: v.number(),
  /** The built-in part whose numbers it uses, where a sheet says so. */
  countsAs: v.optional(v.string()),
  /** The shape that stands for it on the diagram, when it has none of its own. */
  drawnAs: v.optional(v.string()),
  /** Its own effects, besides those of its kind. */
  effects: v.optional(v.array(PartEffect)),
  /** A GM's own words for a hit on it, which the card shows. */
  note: v.optional(v.string()),
});
export type Part = v.InferOutput<typeof Part>;

/** `count` dice of `faces` sides, plus `offset`. */
export const LocationDice = v.object({ count: v.number(), faces: v.number(), offset: v.number() });
export type LocationDice = v.InferOutput<typeof LocationDice>;

/** An effect for every part of a region, or for any part. */
export const SharedEffect = v.object({ ...PartEffect.entries, on: v.picklist(["any", ...REGIONS]) });
export type SharedEffect = v.InferOutput<typeof SharedEffect>;

export const BodyPlan = v.object({
  id: v.string(),
  /** A GM's own name for it. Built-in plans are named `plan.<id>`. */
  name: v.optional(v.string()),
  ruleset: v.string(),
  drawing: v.optional(v.string()),
  /** Sheets whose race holds one of these words, in any letter case, get this plan. "elf*" takes any ending. */
  races: v.array(v.string()),
  /** The location dice. Absent where the rolls imply them, as 3 to 18 implies 3d6. */
  dice: v.optional(LocationDice),
  parts: v.array(Part),
  effects: v.optional(v.array(SharedEffect)),
  /** An aimed attack rolls twice and keeps the worse, besides any modifier of its part. */
  aimsWithDisadvantage: v.optional(v.literal(true)),
});
export type BodyPlan = v.InferOutput<typeof BodyPlan>;

/** A part's own effects, and then those that its plan gives to its region or to any part. */
export function effectsOf({ effects = [] }: BodyPlan, part: Part): PartEffect[] {
  const shared = isWholeBody(part) ? [] : effects.filter(({ on }) => on === "any" || on === part.region);
  return [...(part.effects ?? []), ...shared];
}

export function partName(part: Pick<Part, "id" | "name">): Phrase {
  return part.name ?? text(`part.${part.id}`);
}

export function planName(plan: BodyPlan): Phrase {
  return plan.name ?? text(`plan.${plan.id}`);
}

/** Whether a GM or a sheet made the plan. Built-in plans take their names from the language file. */
export function isOwnPlan(plan: BodyPlan): boolean {
  return plan.name !== undefined;
}

/** Whether a hit has anywhere to land but the whole body. A GM's own plan of one part may still have effects. */
export function hasAnatomy(plan: BodyPlan): boolean {
  return isOwnPlan(plan) || plan.parts.length > 1;
}

export function findPart(plan: BodyPlan, id: string | undefined): Part | undefined {
  return plan.parts.find((part) => part.id === id);
}

/** In a hurt or a healing these two words stand in place of a part's id. */
export const WHOLE_BODY = "body";
export const RANDOM_PART = "random";

/** The id of the whole body on a plan where a GM's own part has the usual one. No part can have it. */
const BESIDE_BODY_PART = "whole_body";

/** A part of this kind takes plain, lethal damage and has no effects of its own. */
export const FLESH = "flesh";
/** Like flesh, but it makes no saves. */
export const STRUCTURE = "structure";

/** Whether every part is structure. Such a body is wrecked at 0, where another falls unconscious. */
export function isMachine({ parts }: BodyPlan): boolean {
  return parts.every(({ like }) => like === STRUCTURE);
}

/** The whole body as one part, which a blast hurts. On a built-in plan of one part, it is that part. */
export function wholeBody(plan: BodyPlan): Part {
  const namesake = findPart(plan, WHOLE_BODY);
  if (namesake && !isOwnPlan(plan)) return namesake;
  const id = namesake ? BESIDE_BODY_PART : WHOLE_BODY;
  return { id, like: isMachine(plan) ? STRUCTURE : FLESH, region: "chest", multiplier: 1 };
}

/** Whether it stands for the whole body, and is no part of a plan. */
export function isWholeBody({ id, name, rolls }: Part): boolean {
  return [WHOLE_BODY, BESIDE_BODY_PART].includes(id) && name === undefined && !rolls;
}

/** As `findPart`, where the whole body will do too. */
export function partOrBody(plan: BodyPlan, id: string | undefined): Part | undefined {
  const whole = wholeBody(plan);
  return id === whole.id ? whole : findPart(plan, id);
}

/** How a hurt or a healing names this part, so that one whose id is "body" or "random" is not taken for the word. */
export function orderFor({ id }: Part): string {
  return id === WHOLE_BODY || id === RANDOM_PART ? `part:${id}` : id;
}

/** The part that a hurt or a healing names, which may be the whole body. */
export function partOrdered(plan: BodyPlan, order: string | undefined): Part | undefined {
  return order === WHOLE_BODY ? wholeBody(plan) : plan.parts.find((part) => orderFor(part) === order);
}

export function partsAt(plan: BodyPlan, roll: number): Part[] {
  return plan.parts.filter(({ rolls }) => rolls && rolls[0] <= roll && roll <= rolls[1]);
}

/** The plan whose race is the longest whole-word match, so that "alicorn" is never read as a lesser pony. */
export function planForRace(plans: readonly BodyPlan[], race: string): BodyPlan | undefined {
  const words = (text: string): string =>
    ` ${text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\u0300-\u036f]/g, "")
      // Chinese and Japanese put no spaces, so each of their characters counts as a word.
      .replace(/[\u3040-\u9fff]/g, " $& ")
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim()} `;
  const forms = (name: string): string[] =>
    name.endsWith("*") ? [words(name).trimEnd()] : [name, `${name}s`].map(words);
  const said = words(race);
  return plans
    .flatMap((plan) => plan.races.map((name) => ({ plan, name })))
    .filter(({ name }) => forms(name).some((form) => said.includes(form)))
    .sort((a, b) => words(b.name).length - words(a.name).length)[0]?.plan;
}
