import type * as equestria from "./equestria/fields.ts";
import type * as fuzion from "./fuzion/fields.ts";
import type * as starFrontiers from "./star-frontiers/fields.ts";
import { AIMING, type Condition, COVER, isStance, outsideCondition } from "./condition.ts";
import { equestriaRuleset } from "./equestria/ruleset.ts";
import { fuzionRuleset } from "./fuzion/ruleset.ts";
import { houseRuleset } from "./house/ruleset.ts";
import type { Ruleset } from "./ruleset.ts";
import { starFrontiersRuleset } from "./star-frontiers/ruleset.ts";
import { Refusal } from "./text.ts";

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
