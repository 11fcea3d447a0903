import { MissingNumber } from "../../rules/values/field.ts";
import { locationsOf } from "../../rules/damage/hurt.ts";
import { requireWithin } from "../../rules/values/limits.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { Refusal } from "../../rules/values/text.ts";
import { assess, addToForecast, requireDice } from "../card/results/assess.ts";
import { type Card, type CardShot, hitsOf } from "../card/stored/card.ts";
import { forecasts } from "../card/results/forecast.ts";
import { situationOf } from "../card/building/snapshots.ts";
import { storedDice } from "../card/stored/stored-dice.ts";
import { rollMissingDice } from "../writer/roll-dice.ts";

/** Asks the ruleset where a shot lands, and stores that as its hits. A hit that was there before keeps its bump and corrections. */
export async function locateShot(card: Card, shot: CardShot, rolls?: Roll[]): Promise<void> {
  const earlier = shot.hits;
  Object.assign(shot, { hits: [], missing: undefined, refusal: undefined });
  try {
    const ruleset = rulesetById(card.ruleset);
    const locations = await rollMissingDice(
      card,
      () => locationsOf(ruleset, situationOf(card, shot), storedDice(card, shot, shot.id)),
      rolls,
    );
    requireWithin("hits", hitsOf(card).length + locations.length);
    shot.hits = locations.map((location) => {
      const id = `${shot.id}/${location.key}`;
      return { ignored: [], rulings: {}, outcomes: [], ...earlier.find((hit) => hit.id === id), id, location };
    });
  } catch (error) {
    if (error instanceof MissingNumber) shot.missing = error.id;
    else if (error instanceof Refusal) shot.refusal = error.text;
    else throw error;
  }
}

/** Rolls whatever the waiting hits need to be shown, such as their damage. */
export async function rollForWaitingHits(card: Card): Promise<void> {
  const forecastOf = forecasts(card);
  for (const hitRef of hitsOf(card))
    addToForecast(await rollMissingDice(card, () => requireDice(assess(hitRef, forecastOf))), forecastOf);
}
