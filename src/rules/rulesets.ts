import type * as equestria from "./games/equestria/fields.ts";
import type * as fuzion from "./games/fuzion/fields.ts";
import type * as starFrontiers from "./games/star-frontiers/fields.ts";
import { AIMING, type Condition, COVER, isStance, outsideCondition } from "./conditions/condition.ts";
import { equestriaRuleset } from "./games/equestria/ruleset.ts";
import { fuzionRuleset } from "./games/fuzion/ruleset.ts";
import { houseRuleset } from "./games/house/ruleset.ts";
import type { Ruleset } from "./ruleset.ts";
import { starFrontiersRuleset } from "./games/star-frontiers/ruleset.ts";
import { Refusal } from "./values/text.ts";

/** By ruleset id, the values of its attack fields. */
export interface AttackValuesOf {
  "star-frontiers": starFrontiers.AttackValues;
  fuzion: fuzion.AttackValues;
  equestria: equestria.AttackValues;
}

// Shared code carries values without knowing their ids, and checks each against its field where a user sets it.
export const RULESETS = [starFrontiersRuleset, fuzionRuleset, equestriaRuleset, houseRuleset] as unknown as readonly [
  Ruleset,
  ...Ruleset[],
];

export const CONDITIONS: readonly Condition[] = [COVER, AIMING, ...RULESETS.flatMap((ruleset) => ruleset.conditions)];

export function rulesetById(id: string): Ruleset {
  const ruleset = RULESETS.find((candidate) => candidate.id === id);
  if (!ruleset) throw new Refusal("refusal.ruleset", { id });
  return ruleset;
}

export function conditionById(id: string): Condition {
  const { status } = outsideCondition(id);
  return CONDITIONS.find((condition) => condition.id === id) ?? { id, ...(status && { status }) };
}

/** Whether a GM can give the condition, by hand or through a body plan. */
export function isGivable(id: string): boolean {
  return CONDITIONS.some((each) => each.id === id && !each.quiet && !isStance(id));
}
