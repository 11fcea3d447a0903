import type { Odds, Situation } from "../../ruleset.ts";
import { shares } from "./location.ts";
import { coverAgainst, difficulty } from "./to-hit.ts";
import { forbids, isBlast } from "./weapons.ts";

export function odds(situation: Situation): Odds {
  const { shot, target, options } = situation;
  const hidden = coverAgainst(shot);
  const isForbidden = forbids(situation.attacker, shot.values) !== undefined;
  const chance = (aim?: string): number =>
    isForbidden ? 0 : difficulty({ ...situation, shot: { ...shot, aim } }).chance() / 100;
  const share = shares(target, shot.values, options);
  const uncalled = chance();

  const result: Odds = { hit: 0, parts: {} };
  for (const part of target.plan.parts) {
    const open = !hidden.includes(part.id);
    const unaimed = open ? uncalled * share(part) : 0;
    const canAim = open && part.aim !== undefined && !isBlast(shot.values);
    result.parts[part.id] = { unaimed, ...(canAim && { aimed: chance(part.id) }) };
    result.hit += unaimed;
  }
  return result;
}
