import { AIMING, type Condition, COVER, isStance, outsideCondition } from "./conditions/condition.ts";
import { equestriaRuleset } from "./games/equestria/ruleset.ts";
import { fuzionRuleset } from "./games/fuzion/ruleset.ts";
import { houseRuleset } from "./games/house/ruleset.ts";
import type { Ruleset } from "./ruleset.ts";
import { starFrontiersRuleset } from "./games/star-frontiers/ruleset.ts";
import { Refusal } from "./values/text.ts";

/** Every ruleset, in the order of the settings. A new one is registered here, and nowhere else. */
const GAMES = [starFrontiersRuleset, fuzionRuleset, equestriaRuleset, houseRuleset] as const;

/** By ruleset id, the values of its attack fields. */
export type AttackValuesOf = { [R in (typeof GAMES)[number] as R["id"]]: Parameters<R["attack"]["volley"]>[0] };

// Shared code carries values without knowing their ids, and checks each against its field where a user sets it.
export const RULESETS = GAMES as unknown as readonly [Ruleset, ...Ruleset[]];

/** The default in a game system that no ruleset was written for. */
export const RULESET_FOR_ANY_GAME: Pick<Ruleset, "id"> = houseRuleset;

export const CONDITIONS: readonly Condition[] = [COVER, AIMING, ...RULESETS.flatMap((ruleset) => ruleset.conditions)];

export function rulesetById(id: string): Ruleset {
  const ruleset = RULESETS.find((candidate) => candidate.id === id);
  if (!ruleset) throw new Refusal("refusal.ruleset", { id });
  return ruleset;
}

export function conditionById(id: string): Condition {
  const { status, table } = outsideCondition(id);
  if (table) return { id, event: true };
  return CONDITIONS.find((condition) => condition.id === id) ?? { id, ...(status && { status }) };
}

/** Whether a GM can give the condition, by hand or through a body plan. */
export function isGivable(id: string): boolean {
  return CONDITIONS.some((each) => each.id === id && !each.quiet && !isStance(id));
}
