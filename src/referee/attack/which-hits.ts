import { type ActorDoc, findToken } from "../../foundry/documents.ts";
import { currentRuleset, optionsOf } from "../../foundry/settings.ts";
import { planOf } from "../../adapters/body.ts";
import { hasAnatomy } from "../../rules/body/body-plan.ts";
import { hasTotals } from "../../rules/damage/part-effects.ts";
import { adapter } from "../../adapters/current.ts";
import type { SystemHit } from "../../rules/ruleset.ts";
import type { Attack } from "../card/reading/read-attack.ts";
import type { Pass } from "../card/stored/attack-flag.ts";
import { healthOf } from "../creature/health.ts";

/** Why the settings give this hit no location. Undefined if it gets one. */
export function whyNoLocation(
  victim: ActorDoc,
  hit: Omit<SystemHit, "maximum" | "isOnPlayerCharacter">,
): Pass | undefined {
  const ruleset = currentRuleset();
  const rule = ruleset.attack.whyNoLocation;
  if (!rule) return undefined;
  const isOnPlayerCharacter = adapter().isPlayerCharacter?.(victim) ?? victim.hasPlayerOwner;
  const maximum = healthOf(victim)?.max;
  const { plan } = planOf(ruleset, victim);
  if (!hasAnatomy(plan)) return "noAnatomy";
  return rule({ ...hit, maximum, isOnPlayerCharacter, addsUp: hasTotals(plan) }, optionsOf(ruleset));
}

/** A damage roll with only the targets that get a location. If none does, it gives the reasons. */
export function locatedPartOf(attack: Attack): Attack | Pass[] {
  if (!currentRuleset().attack.whyNoLocation) return attack;
  const reasons = new Set<Pass>();
  const rolls = attack.rolls.flatMap((roll) => {
    const damage = roll.roll ?? 0;
    const targets = roll.targets.filter((uuid) => {
      const victim = findToken(uuid)?.actor;
      if (!victim) return true;
      const left = healthOf(victim)?.now ?? 0;
      const isAimed = attack.aim?.target === uuid && attack.aim.part !== undefined;
      const why = whyNoLocation(victim, { damage, isAimed, isCritical: false, fells: left > 0 && damage >= left });
      if (why) reasons.add(why);
      return !why;
    });
    return targets.length > 0 || roll.targets.length === 0 ? { ...roll, targets } : [];
  });
  return rolls.length > 0 ? { ...attack, rolls } : [...reasons];
}
