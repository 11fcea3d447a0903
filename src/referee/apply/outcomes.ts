import type { ActorDoc } from "../../foundry/documents.ts";
import { planOf } from "../../hosts/body.ts";
import { isOnSheet } from "../../hosts/stats.ts";
import { findPart } from "../../rules/body-plan.ts";
import type { Cause } from "../../rules/causes/cause.ts";
import { DEAD } from "../../rules/condition.ts";
import type { Consequence } from "../../rules/injury.ts";
import { conditionById } from "../../rules/rulesets.ts";
import { rollSave } from "../../rules/saves.ts";
import { Refusal } from "../../rules/text.ts";
import type { Assessed } from "../card/assess.ts";
import { type HitOnCard, type Outcome, causesBrought, victimOf } from "../card/card.ts";
import { entryId, reported } from "../card/entries.ts";
import type { Forecast } from "../card/forecast.ts";
import { planOn } from "../card/parties.ts";
import { storedDice } from "../card/stored-dice.ts";
import { lossesOf, withDropNamed } from "../card/weapon-hit.ts";
import { startClock } from "../victim/clock.ts";
import { standingCauses } from "../victim/victim.ts";

/** Rolls a consequence's save and durations. The GM's ruling stands in place of the save. */
export function resolve(placed: HitOnCard, forecast: Forecast, consequence: Consequence): Outcome {
  const { card, shot, hit } = placed;
  const { actor } = forecast.main.sheet;
  const { key, save, fumble, loses } = consequence;
  const dice = storedDice(card, shot, hit.id);
  const { roll, passed = false } = save ? rollSave(card.ruleset, save, (formula) => dice(`${key}-save`, formula)) : {};
  const isSpared = (save && hit.rulings[key]) ?? passed;
  const named = withDropNamed(placed, forecast, consequence, hit.wound?.injury.weapon);
  const brings = fumble && roll !== undefined && roll >= fumble.from ? fumble.brings : named.brings;
  const brought = (isSpared ? [] : brings).map((affliction) => {
    const formula = affliction.duration?.formula ?? affliction.amount;
    const { event, drops, hurts } = conditionById(affliction.condition);
    const lasts = !event || (drops && affliction.item !== undefined);
    return {
      ...affliction,
      effect: lasts ? foundry.utils.randomID() : undefined,
      card: hurts && foundry.utils.randomID(),
      rolled: formula === undefined ? undefined : dice(`${key}-length`, formula),
    };
  });
  // Another card may have taken the same item since this one picked it.
  if (loses && !isOnSheet(actor, loses)) throw new Refusal("refusal.itemGone", { item: loses.name });
  const earlier = hit.outcomes.flatMap((outcome) => outcome.moves.map(reported));
  const moves = loses?.track ? [forecast.move(entryId(placed), { track: loses.track, by: -1 }, earlier)] : [];
  const source = loses && !loses.track && actor.items.get(loses.id)?.toObject();
  const item = source ? { ...source, _id: loses.id } : undefined;
  return { consequence: named, roll, spared: isSpared, overruled: isSpared !== passed, brought, moves, item };
}

/** Gives a hit these outcomes, and returns the causes that are new. A weapon that has blown up does not lie on the ground. */
export function setOutcomes(placed: HitOnCard, actor: ActorDoc, outcomes: Outcome[]): Cause[] {
  const { hit } = placed;
  const had = causesBrought(hit);
  hit.outcomes = outcomes;
  const isDestroyed = lossesOf(hit).length > 0;
  for (const each of outcomes.flatMap(({ brought }) => brought)) {
    if (each.weapon === undefined || !conditionById(each.condition).drops) continue;
    each.effect = isDestroyed ? undefined : (each.effect ?? foundry.utils.randomID());
  }
  return causesFrom(placed, actor, outcomes).filter(({ id }) => !had.includes(id));
}

function causesFrom(placed: HitOnCard, actor: ActorDoc, outcomes: readonly Outcome[]): Cause[] {
  const { ruleset } = placed.card;
  const token = victimOf(placed)?.token;
  const plan = planOn(placed.card, victimOf(placed));
  return outcomes.flatMap(({ brought, consequence: { byWounds } }) =>
    brought.flatMap(
      ({ effect: id, condition, part, duration, byRounds, rolled = 0, sequel, item, weapon }): Cause | [] => {
        if (id === undefined) return [];
        return {
          kind: "condition",
          id,
          entry: entryId(placed),
          group: brought[0]?.effect ?? id,
          condition,
          part,
          partName: findPart(plan, part)?.name,
          ruleset,
          token,
          clock: duration && startClock(actor, { token, ruleset }, rolled, duration.unit, byRounds),
          sequel,
          byWounds,
          item,
          weapon,
        };
      },
    ),
  );
}

/** What damage brings without a button. */
export function causesOfWound(assessed: Assessed & { state: "ready" }, forecast: Forecast): Cause[] {
  const { card, killsAgain, moves } = assessed;
  const { ruleset, actor } = forecast.main.sheet;
  const entry = entryId(assessed);
  const brought = { kind: "condition", ruleset: ruleset.id, entry } as const;
  // A corpse stays dead if its first killer is undone. The log sees to that for a death by wounds.
  if (killsAgain && !killsAgain.byWounds) return [{ ...brought, id: foundry.utils.randomID(), condition: DEAD.id }];

  // The body that the card shows may have been deleted since, and then nothing would follow from its wounds.
  const { plan } = planOf(ruleset, actor);
  const after = forecast.victimAt(entry, planOn(card, victimOf(assessed)), moves);
  if (plan.id === after.plan.id) return [];
  const follows = standingCauses(ruleset, { ...after, plan }) ?? [];
  return assessed.gained
    .filter(({ condition }) => !follows.some((each) => each.condition === condition))
    .map((held) => ({
      ...brought,
      ...held,
      id: foundry.utils.randomID(),
      partName: findPart(after.plan, held.part)?.name,
    }));
}
