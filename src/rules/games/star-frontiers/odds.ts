import { numberOf } from "../../values/field.ts";
import { locationDice, spread } from "../../body/location-dice.ts";
import { ALL_ROLLS } from "../../dice/percentile.ts";
import type { Odds, Situation } from "../../ruleset.ts";
import { digitOf, inReach, readsDigit } from "./bump.ts";
import { isGrenade } from "./special-weapons.ts";
import { chanceOf, coverAgainst, hits } from "./to-hit.ts";

/** The exact odds, counted over all 100 attack rolls. */
export function odds(situation: Situation): Odds {
  const { shot, target, options } = situation;
  const { plan } = target;
  const hidden = coverAgainst(shot);
  const hitting = (aim?: string): number[] => {
    const chance = chanceOf({ ...situation, shot: { ...shot, aim } });
    return ALL_ROLLS.filter((roll) => hits(roll, chance));
  };

  const unaimed = hitting();
  const areas = [...spread(locationDice(plan))].map(([area, share]) => ({
    rolls: readsDigit(plan) ? unaimed.filter((roll) => digitOf(roll, options) === area).length : unaimed.length * share,
    open: inReach(plan, area, numberOf(shot.values, "skill", 0), options).filter(({ id }) => !hidden.includes(id)),
  }));
  const chanceIn = (some: typeof areas): number => some.reduce((sum, { rolls }) => sum + rolls, 0) / 100;

  const parts: Odds["parts"] = {};
  for (const part of plan.parts) {
    const canAim = part.aim !== undefined && !isGrenade(shot.values) && !hidden.includes(part.id);
    parts[part.id] = {
      unaimed: chanceIn(areas.filter(({ open }) => isGrenade(shot.values) || open.includes(part))),
      ...(canAim && { aimed: hitting(part.id).length / 100 }),
    };
  }
  return { hit: chanceIn(areas.filter(({ open }) => open.length > 0)), parts };
}
