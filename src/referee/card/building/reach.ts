import { rulesetById } from "../../../rules/rulesets.ts";
import { type Phrase, type Text, text } from "../../../rules/values/text.ts";
import { isWalledOff } from "../../../rules/attack/walls.ts";
import type { Card, CardShot } from "../stored/card.ts";

/** Generous, since the rules give weapons no reach, and some are long. */
const MELEE_REACH = { m: 5, ft: 15 };

/** Why a shot could not have reached its target, from where the two stood at the roll. `name` is the attacker's. */
export function reachWarnings(card: Card, shot: CardShot, name: Phrase): Text[] {
  if (shot.kind === "damage" || !shot.span) return [];
  const { attack, unit } = rulesetById(card.ruleset);
  const { distance, isAdjacent } = shot.span;
  const isMeleeAttack = attack.isMelee(shot.values);
  const isTooFar = isMeleeAttack
    ? !isAdjacent && distance > MELEE_REACH[unit]
    : distance > (shot.gains?.ranges.at(-1)?.upTo ?? Infinity);
  return [
    ...(isTooFar ? [text("attack.tooFar", { name })] : []),
    ...(isMeleeAttack && isWalledOff(shot.wallCover) ? [text("attack.walledOff", { name })] : []),
  ];
}
