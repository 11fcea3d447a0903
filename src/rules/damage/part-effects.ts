import { findPart } from "../body/body-plan.ts";
import { consequencesOf, type PartEffect, sheetPath } from "./effects.ts";
import { Consequence, Injury, stepFrom, woundOf } from "./injury.ts";
import { type Ruleset, type Creature } from "../ruleset.ts";
import { conditionById } from "../rulesets.ts";
import { text } from "../values/text.ts";

/** What the rows of a body plan bring on the part that took an injury. */
export function partConsequences(
  ruleset: Ruleset,
  victim: Creature,
  injury: Injury,
  isWanted: (effect: PartEffect) => boolean = (): boolean => true,
): Consequence[] {
  const part = findPart(victim.plan, injury.part);
  const { damage } = injury;
  if (!part?.effects || damage <= 0) return [];
  const maximum = (): number => ruleset.health.maximum(victim, part);
  const stat = (id: string): number => {
    if (sheetPath(id) !== undefined) return victim.stat(id);
    const { chance } = ruleset.saves.on(victim, id);
    const wound = woundOf(injury);
    return id === ruleset.health.resource && wound ? stepFrom(chance, wound) : chance;
  };
  const rows = part.effects.map((effect, index) => {
    const { local, drops } = conditionById(effect.condition);
    return { ...effect, key: `row-${index}`, local: local ?? drops ?? false };
  });
  return consequencesOf(rows.filter(isWanted), { part: part.id, damage, maximum, stat }, ({ key, threshold }) => ({
    key,
    reason:
      "points" in threshold
        ? text("partEffect.reason.points", { damage, points: threshold.points })
        : text("partEffect.reason.from", { damage, percent: threshold.from, max: maximum() }),
  }));
}
