import { type BodyPlan, type Part, partName, planName } from "../body/body-plan.ts";
import { diceFormula } from "../body/location-dice.ts";
import { writeRolls } from "../tables/cells.ts";
import type { Phrase } from "../values/text.ts";
import { type DraftEffect, draftOfEffect, type DraftSharedEffect } from "./draft-effect.ts";

/** A part as it is typed. An id is kept through a change of name, because diagrams and conditions go by it. */
export interface DraftPart extends Pick<Part, "like" | "region" | "side" | "drawnAs"> {
  id?: string | undefined;
  name: string;
  rolls: string;
  aim: string;
  multiplier: string;
  note?: string | undefined;
  effects?: DraftEffect[] | undefined;
}

/** A plan as it is typed, which may be full of faults. */
export interface Draft extends Pick<BodyPlan, "id" | "ruleset" | "drawing"> {
  name: string;
  /** The races that get this plan, separated by commas. */
  races: string;
  /** The location dice, such as "1d10+2". Without it the rolls imply the dice. */
  dice?: string | undefined;
  parts: DraftPart[];
  /** The effects of a region, or of any part. */
  effects?: DraftSharedEffect[] | undefined;
  aimsWithDisadvantage?: boolean | undefined;
}

/** A plan as the editor shows it. `word` puts a built-in name into the GM's language. */
export function draftOf(plan: BodyPlan, word: (name: Phrase) => string): Draft {
  return {
    ...plan,
    name: word(planName(plan)),
    races: plan.races.join(", "),
    dice: plan.dice && diceFormula(plan.dice),
    effects: plan.effects?.map((effect) => ({ ...draftOfEffect(effect), on: effect.on })),
    parts: plan.parts.map((part) => ({
      ...part,
      name: word(partName(part)),
      rolls: part.rolls ? writeRolls(part.rolls) : "",
      aim: String(part.aim ?? ""),
      multiplier: String(part.multiplier),
      effects: part.effects?.map(draftOfEffect),
    })),
  };
}
