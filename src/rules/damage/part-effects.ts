import { findPart } from "../body/body-plan.ts";
import { consequencesOf, type PartEffect, sheetPath } from "./effects.ts";
import { Consequence, Injury, stepFrom, woundOf } from "./injury.ts";
import { type Ruleset, type DamageContext } from "../ruleset.ts";
import { conditionById } from "../rulesets.ts";
import { type Text, text } from "../values/text.ts";

/** What the rows of a body plan bring on the part that took an injury. */
export function partConsequences(
  ruleset: Ruleset,
  { victim, shot }: DamageContext,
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
  const isCritical = shot.dealt?.critical === true;
  const reasonFor = (threshold: PartEffect["threshold"]): Text => {
    if ("points" in threshold) return text("partEffect.reason.points", { damage, points: threshold.points });
    if (isCritical && threshold.orCritical) return text("card.critical");
    return text("partEffect.reason.from", { damage, percent: threshold.from, max: maximum() });
  };
  const hit = { part: part.id, damage, maximum, stat, isCritical, systemSave: victim.systemSave };
  return consequencesOf(rows.filter(isWanted), hit, ({ key, threshold }) => ({ key, reason: reasonFor(threshold) }));
}
