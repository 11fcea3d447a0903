import { handOf, planOf } from "../../../adapters/body.ts";
import { findPart } from "../../../rules/body/body-plan.ts";
import type { InflictedCondition, Consequence, Injury } from "../../../rules/damage/injury.ts";
import type { Carried } from "../../../rules/ruleset.ts";
import { conditionById } from "../../../rules/rulesets.ts";
import { canBeHeld, dropOf, weaponsOf } from "../../creature/weapons.ts";
import { type Hit, type HitOnCard, victimOf } from "../stored/card.ts";
import { entryId } from "./entries.ts";
import type { Forecast } from "./forecast.ts";

// Which of its victim's weapons a hit damages, or makes them drop. It is never more than one.

/** The GM's choice that a hit is about no weapon. */
export const NO_WEAPON = "-";

/** The victim's weapons, with the one in hand at the roll first. If the GM has chosen one, only that. */
export function weaponsAt(hitRef: HitOnCard, forecast: Forecast): Carried[] {
  if (hitRef.hit.weapon === NO_WEAPON) return [];
  const { ruleset, actor } = forecast.main.sheet;
  const state = forecast.stateAt(entryId(hitRef));
  const all = weaponsOf(ruleset, actor, victimOf(hitRef)?.inHand).map((weapon) => ({
    ...weapon,
    isDropped: dropOf(state, weapon) !== undefined,
  }));
  const chosen = all.find(({ id }) => id === hitRef.hit.weapon);
  return chosen ? [{ ...chosen, isChosen: true }] : all;
}

/** Whether a part is on the other side from the hand that held the weapon just before the hit. */
function isOffHand(hitRef: HitOnCard, forecast: Forecast, part: string | undefined): boolean {
  const { ruleset, actor } = forecast.main.sheet;
  const { plan } = planOf(ruleset, actor);
  const side = findPart(plan, part)?.side;
  if (!ruleset.attack.handInUse || !side) return false;
  return side !== ruleset.attack.handInUse(forecast.creatureAt(entryId(hitRef), plan), handOf(actor));
}

/**
 * Fills in which weapon falls, for each condition of a consequence that makes the victim drop one. It is the weapon that
 * the hit `struck`, or else the one in hand. A hit on the other hand names none, unless the GM has chosen it.
 */
export function withDropNamed(
  hitRef: HitOnCard,
  forecast: Forecast,
  consequence: Consequence,
  struck: Injury["weapon"],
): Consequence {
  const named = (inflicted: InflictedCondition): InflictedCondition => {
    if (!conditionById(inflicted.condition).drops || inflicted.item !== undefined) return inflicted;
    const weapon = weaponsAt(hitRef, forecast).find((each) =>
      struck ? each.id === struck.id : canBeHeld(forecast.main.sheet.ruleset, each),
    );
    if (!weapon || (!weapon.isChosen && isOffHand(hitRef, forecast, inflicted.part))) return inflicted;
    // Without its part, a weapon that falls from either hand is one condition.
    return { ...inflicted, part: undefined, item: weapon.name, weapon: weapon.id };
  };
  return { ...consequence, brings: consequence.brings.map(named) };
}

/** The key of the button that removes destroyed gear, from the key of the consequence that destroyed it. */
export function lossKey(key: string): string {
  return `${key}-loss`;
}

/** One more consequence, and so one more button, for each applied one that destroyed gear. It removes that gear from the sheet. */
export function lossesOf({ outcomes }: Hit): Consequence[] {
  return outcomes.flatMap(({ spared, consequence: { key, reason, destroys } }) =>
    destroys && !spared ? { key: lossKey(key), reason, brings: [], loses: destroys } : [],
  );
}
