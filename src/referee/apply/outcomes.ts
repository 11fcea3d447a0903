import type { ActorDoc } from "../../foundry/documents.ts";
import { linkedUuid } from "../../foundry/links.ts";
import { planOf } from "../../adapters/body.ts";
import { isOnSheet } from "../../adapters/stats.ts";
import { findPart } from "../../rules/body/body-plan.ts";
import type { ConditionCause } from "../../rules/conditions/cause.ts";
import { DEAD } from "../../rules/conditions/condition.ts";
import { asDuration, type Consequence, type Save } from "../../rules/damage/injury.ts";
import { conditionById } from "../../rules/rulesets.ts";
import { rollSave } from "../../rules/dice/saves.ts";
import { Refusal } from "../../rules/values/text.ts";
import type { Assessed } from "../card/results/assess.ts";
import { type HitOnCard, type Outcome, causesBrought, victimOf } from "../card/stored/card.ts";
import { entryId, reported } from "../card/results/entries.ts";
import type { Forecast } from "../card/results/forecast.ts";
import { planOn } from "../card/building/snapshots.ts";
import { storedDice, storedSave } from "../card/stored/stored-dice.ts";
import { lossesOf, withDropNamed } from "../card/results/weapon-hit.ts";
import { derivedCauses } from "../creature/creature.ts";
import { rollMissingDice } from "../writer/roll-dice.ts";
import { causesFrom } from "./causes-from.ts";

/** Rolls a consequence's save and durations. If the GM has overruled the save, their ruling counts instead. */
function rollOutcome(hitRef: HitOnCard, forecast: Forecast, consequence: Consequence): Outcome {
  const { card, shot, hit } = hitRef;
  const { actor } = forecast.main.sheet;
  const { key, save, fumble, loses } = consequence;
  const dice = storedDice(card, shot, hit.id);
  const rollOf = (due: Save): { roll: number; passed: boolean } =>
    due.system === undefined
      ? rollSave(card.ruleset, due, (formula) => dice(`${key}-save`, formula))
      : storedSave(card, `${hit.id}/${key}-save`, { actor, id: due.system, difficulty: due.chance });
  const { roll, passed } = save ? rollOf(save) : { roll: undefined, passed: consequence.immune === true };
  const isSpared = (save && hit.rulings[key]) ?? passed;
  const named = withDropNamed(hitRef, forecast, consequence, hit.wound?.injury.weapon);
  const brings = fumble && roll !== undefined && roll >= fumble.from ? fumble.brings : named.brings;
  const brought = (isSpared ? [] : brings).map((inflicted) => {
    const formula = asDuration(inflicted.duration)?.formula ?? inflicted.amount;
    const { event, drops, hurts } = conditionById(inflicted.condition);
    const lasts = !event || (drops && inflicted.item !== undefined);
    return {
      ...inflicted,
      effect: lasts ? foundry.utils.randomID() : undefined,
      card: hurts && foundry.utils.randomID(),
      rolled: formula === undefined ? undefined : dice(`${key}-length`, formula),
    };
  });
  // Another card may have taken the same item since this one picked it.
  if (loses && !isOnSheet(actor, loses)) throw new Refusal("refusal.itemGone", { item: loses.name });
  const earlier = hit.outcomes.flatMap((outcome) => outcome.resourceChanges.map(reported));
  const resourceChanges = loses?.resource
    ? [forecast.previewChange(entryId(hitRef), { resource: loses.resource, by: -1 }, earlier)]
    : [];
  const source = loses && !loses.resource && actor.items.get(loses.id)?.toObject();
  const item = source ? { ...source, _id: loses.id } : undefined;
  return { consequence: named, roll, spared: isSpared, overruled: isSpared !== passed, brought, resourceChanges, item };
}

/** What comes of a consequence. The dice and the draws that it needs are added to the card. */
export async function settle(hitRef: HitOnCard, forecast: Forecast, consequence: Consequence): Promise<Outcome> {
  const outcome = await rollMissingDice(hitRef.card, () => rollOutcome(hitRef, forecast, consequence));
  if (!outcome.brought.some(({ condition }) => linkedUuid(condition))) return outcome;
  return (await import("./follow-links.ts")).followLinks(hitRef, outcome);
}

/**
 * Replaces a hit's outcomes, and returns the condition causes that are new. A destroyed weapon gets no "dropped"
 * effect.
 */
export function setOutcomes(hitRef: HitOnCard, actor: ActorDoc, outcomes: Outcome[]): ConditionCause[] {
  const { hit } = hitRef;
  const had = causesBrought(hit);
  hit.outcomes = outcomes;
  const isDestroyed = lossesOf(hit).length > 0;
  for (const each of outcomes.flatMap(({ brought }) => brought)) {
    if (each.weapon === undefined || !conditionById(each.condition).drops) continue;
    each.effect = isDestroyed ? undefined : (each.effect ?? foundry.utils.randomID());
  }
  return causesFrom(hitRef, actor, outcomes).filter(({ id }) => !had.includes(id));
}

/** The conditions that a hit's damage must store itself, because they cannot be derived from the sheet later. */
export function causesOfWound(assessed: Assessed & { state: "ready" }, forecast: Forecast): ConditionCause[] {
  const { card, deathIfAlive, resourceChanges } = assessed;
  const { ruleset, actor } = forecast.main.sheet;
  const entry = entryId(assessed);
  const brought = { kind: "condition", ruleset: ruleset.id, entry } as const;
  // A killing hit on a corpse adds its own death, in case the first is undone. A death by wounds comes from the log.
  if (deathIfAlive && !deathIfAlive.byWounds) return [{ ...brought, id: foundry.utils.randomID(), condition: DEAD.id }];

  // If the actor's body plan has changed since the roll, the wounded part may be gone, and nothing is derived from it.
  const { plan } = planOf(ruleset, actor);
  const after = forecast.creatureAt(entry, planOn(card, victimOf(assessed)), resourceChanges);
  if (plan.id === after.plan.id) return [];
  const follows = derivedCauses(ruleset, { ...after, plan }) ?? [];
  return assessed.gained
    .filter(({ condition }) => !follows.some((each) => each.condition === condition))
    .map((gained) => ({
      ...brought,
      ...gained,
      id: foundry.utils.randomID(),
      partName: findPart(after.plan, gained.part)?.name,
    }));
}
