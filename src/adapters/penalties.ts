import * as v from "valibot";
import type { ActorDoc, EffectDoc, ItemDoc } from "../foundry/documents.ts";
import { readFlagOrSkip } from "../foundry/flags.ts";
import { at } from "./reading/sheet.ts";

/** The id of the document that carries an actor's penalties to the game system. */
export const PENALTIES_ID = "hitlocPenalties0";

const Carried = v.object({ counted: v.array(v.string()), amount: v.optional(v.number(), 0) });

export function penaltiesOn(actor: ActorDoc): EffectDoc | ItemDoc | undefined {
  return actor.effects.get(PENALTIES_ID) ?? actor.items.get(PENALTIES_ID);
}

/** Which of our penalties the game system's rolls include now: none, if a user has switched their effect or item off. */
export function carriedBy(actor: ActorDoc | null | undefined): v.InferOutput<typeof Carried> {
  const carrier = actor ? penaltiesOn(actor) : undefined;
  const isOff = at(carrier, "disabled") === true || at(carrier, "system.active") === false;
  return (carrier && !isOff ? readFlagOrSkip(carrier, "penalties", Carried) : undefined) ?? { counted: [], amount: 0 };
}
