import type { ActorDoc } from "../../foundry/documents.ts";
import { currentRuleset, optionsOf } from "../../foundry/settings.ts";
import { adapter } from "../../adapters/current.ts";
import type { SystemHit } from "../../rules/ruleset.ts";
import { healthOf } from "../creature/health.ts";

/** Whether the settings give this hit a location. */
export function getsLocation(victim: ActorDoc, hit: Omit<SystemHit, "maximum" | "isOnPlayerCharacter">): boolean {
  const ruleset = currentRuleset();
  const isOnPlayerCharacter = adapter().isPlayerCharacter?.(victim) ?? victim.hasPlayerOwner;
  const maximum = healthOf(victim)?.max;
  return ruleset.attack.locates?.({ ...hit, maximum, isOnPlayerCharacter }, optionsOf(ruleset)) ?? true;
}
