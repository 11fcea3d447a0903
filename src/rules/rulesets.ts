import { AIMING, type Condition, COVER } from "./condition.ts";
import { equestriaRuleset } from "./equestria/ruleset.ts";
import { fuzionRuleset } from "./fuzion/ruleset.ts";
import type { Ruleset } from "./ruleset.ts";
import { starFrontiersRuleset } from "./star-frontiers/ruleset.ts";
import { Refusal } from "./text.ts";

export const RULESETS: readonly [Ruleset, ...Ruleset[]] = [starFrontiersRuleset, fuzionRuleset, equestriaRuleset];

export const CONDITIONS: readonly Condition[] = [COVER, AIMING, ...RULESETS.flatMap((ruleset) => ruleset.conditions)];

export function rulesetById(id: string): Ruleset {
  const ruleset = RULESETS.find((candidate) => candidate.id === id);
  if (!ruleset) throw new Refusal("refusal.ruleset", { id });
  return ruleset;
}

export function conditionById(id: string): Condition {
  return CONDITIONS.find((condition) => condition.id === id) ?? { id };
}
