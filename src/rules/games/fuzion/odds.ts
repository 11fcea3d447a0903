import { LocationDice, type Part } from "../../body/body-plan.ts";
import { numberOf } from "../../values/field.ts";
import { sharesOfRolls, spread } from "../../body/location-dice.ts";
import type { Odds, Situation } from "../../ruleset.ts";
import { attackDice, bonusOf, COOL_DIFFICULTY, explodes, fireOf, isFumble, stopped } from "./to-hit.ts";

function atLeast(dice: LocationDice, needed: number): number {
  const chance = [...spread(dice)].reduce((sum, [total, share]) => (total >= needed ? sum + share : sum), 0);
  return Math.min(chance, 1);
}

/** The chance that a d10 reaches `needed`, where a 10 is rolled again and added. */
function explodingAtLeast(needed: number): number {
  return needed <= 10 ? Math.min((11 - needed) / 10, 1) : explodingAtLeast(needed - 10) / 10;
}

/** The odds of the first bullet. A called shot that fails its COOL roll may still land on the part by luck. */
export function odds(situation: Situation): Odds {
  const { shot, target, options } = situation;
  const { plan } = target;
  const hits = (called?: Part): number => {
    const lacking = numberOf(shot.values, "difficulty") - bonusOf(situation, called);
    const needed = isFumble(shot.values, 1) ? Math.max(lacking, 2) : lacking;
    return explodes(shot.values, options) ? explodingAtLeast(needed) : atLeast(attackDice(options), needed);
  };
  const keepsCool = (): number =>
    options.coolRoll === false
      ? 1
      : atLeast({ count: 1, faces: 10, offset: 0 }, COOL_DIFFICULTY - numberOf(shot.values, "cool"));

  const shares = sharesOfRolls(plan);
  const blind = hits();
  const chart: Odds = { hit: 0, parts: {} };
  for (const part of plan.parts) {
    const open = !stopped(shot, part);
    const unaimed = open ? blind * (shares.get(part) ?? 0) : 0;
    const canCall = open && part.aim !== undefined && fireOf(shot.values) !== "auto";
    chart.parts[part.id] = { unaimed, ...(canCall && { aimed: unaimed + keepsCool() * (hits(part) - unaimed) }) };
    chart.hit = Math.min(chart.hit + unaimed, 1);
  }
  return chart;
}
