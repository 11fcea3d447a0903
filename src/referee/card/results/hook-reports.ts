import type { AttackReport, HitReport } from "../../../api-types.ts";
import type { Assessed } from "./assess.ts";
import { asAttackShot, type Card, victimOf } from "../stored/card.ts";

export function hitReport(id: string, assessed: Assessed): HitReport {
  const { card, shot, hit, part } = assessed;
  const injury = "injury" in assessed ? assessed.injury : undefined;
  return {
    card: id,
    hit: hit.id,
    ruleset: card.ruleset,
    attacker: shot.attacker.token ?? shot.attacker.actor,
    victim: victimOf(assessed)?.token,
    outcome: hit.location.outcome,
    rolled: hit.location.rolled,
    choices: hit.location.choices,
    part: injury?.part ?? part?.id,
    damage: injury?.damage,
    conditions: hit.outcomes.flatMap(({ brought }) =>
      brought.flatMap(({ condition, vetoed }) => (vetoed ? [] : condition)),
    ),
  };
}

export function attackReport(id: string, card: Card): AttackReport {
  const shots = card.shots.map((shot) => ({
    attacker: shot.attacker.token ?? shot.attacker.actor,
    target: shot.target?.token,
    weapon: shot.weapon,
    roll: asAttackShot(shot)?.roll,
    aim: asAttackShot(shot)?.aim,
  }));
  return { card: id, ruleset: card.ruleset, shots };
}
