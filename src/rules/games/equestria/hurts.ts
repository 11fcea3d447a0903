import { findPart, type Part, WHOLE_BODY } from "../../body/body-plan.ts";
import type { Change } from "../../damage/injury.ts";
import { LIMITS } from "../../values/limits.ts";
import type { AreaRules, Creature } from "../../ruleset.ts";
import { partLike, PLANS } from "./bodies.ts";
import type { AttackValues, Options } from "./fields.ts";
import { locate } from "./location.ts";
import { woundResource } from "./own-parts.ts";
import { countsWounds, deafening, isVital, poolOf, raises } from "./wounds.ts";

/** The locations of the table, where both wings are one. */
const LOCATIONS = ["head", "torso", "leg", "arm", "horn"];

const FEET_A_DIE = 10;
/** A longer fall hurts every location. */
const LONG_FALL = 100;

export const partsHurt: AreaRules<AttackValues, Options>["partsHurt"] = (
  { part, creature, values, options },
  dice,
  key,
) => {
  const { plan } = creature;
  if (part === WHOLE_BODY)
    return plan.parts.filter((each) => LOCATIONS.includes(each.like) || each === partLike(plan, "wing"));
  if (part === undefined) return [locate(creature, values, options, dice, key) ?? []].flat();
  // A world that rolls no locations has taken the rolls off its plans.
  const rolled = { ...creature, plan: PLANS.find(({ id }) => id === plan.id) ?? plan };
  return [locate(rolled, {}, { randomLocation: true }, dice, key) ?? []].flat();
};

export function fall(height: number): { damage: string | undefined; part: string | undefined } {
  const count = Math.min(Math.floor(height / FEET_A_DIE), LIMITS.dice);
  return { damage: count > 0 ? `${count}d20` : undefined, part: height > LONG_FALL ? WHOLE_BODY : undefined };
}

/** Takes each point off the part with the most wounds `left`, a vital one first. 3 points turn 4 and 3 into 2 and 2. */
function healWorstFirst(pools: { part: Part; left: number }[], amount: number): void {
  for (let point = 0; point < amount; point++) {
    const [worst] = pools.toSorted((a, b) => b.left - a.left || Number(isVital(b.part)) - Number(isVital(a.part)));
    if (!worst || worst.left <= 0) return;
    worst.left--;
  }
}

/** Heals one part, or every part alike. Without a part, each point goes to the worst wound that is left. */
export function mend(victim: Creature, amount: number, id: string | undefined): Change[] {
  const { plan } = victim;
  const chosen = findPart(plan, id);
  const counting = chosen ? [poolOf(plan, chosen)] : plan.parts.filter((part) => countsWounds(plan, part));
  const pools = counting
    .map((part) => ({ part, resource: woundResource(plan, part) }))
    // Parts that share one number on the sheet are healed once.
    .filter(({ part, resource }) => counting.find((other) => raises(victim, other, resource)) === part)
    .map(({ part, resource }) => ({ part, resource, left: victim.stat(resource) }));

  if (id === undefined) healWorstFirst(pools, amount);
  else for (const pool of pools) pool.left -= Math.min(amount, pool.left);

  return pools.flatMap(({ part, resource, left }) => {
    const wounds = victim.stat(resource);
    // An ear may have been maimed by wounds that were typed, with no hit to note its hearing.
    return left < wounds ? [{ resource, by: left - wounds }, ...deafening(victim, part, wounds)] : [];
  });
}
