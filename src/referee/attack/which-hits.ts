import { type ActorDoc, findToken } from "../../foundry/documents.ts";
import { currentRuleset, optionsOf } from "../../foundry/settings.ts";
import { planOf } from "../../adapters/body.ts";
import { hasAnatomy } from "../../rules/body/body-plan.ts";
import { hasTotals } from "../../rules/damage/part-effects.ts";
import { adapter } from "../../adapters/current.ts";
import type { SystemHit } from "../../rules/ruleset.ts";
import type { Attack } from "../card/reading/read-attack.ts";
import { healthOf } from "../creature/health.ts";

/** Whether the settings give this hit a location. */
export function getsLocation(victim: ActorDoc, hit: Omit<SystemHit, "maximum" | "isOnPlayerCharacter">): boolean {
  const ruleset = currentRuleset();
  const { locates } = ruleset.attack;
  if (!locates) return true;
  const isOnPlayerCharacter = adapter().isPlayerCharacter?.(victim) ?? victim.hasPlayerOwner;
  const maximum = healthOf(victim)?.max;
  const { plan } = planOf(ruleset, victim);
  return (
    hasAnatomy(plan) && locates({ ...hit, maximum, isOnPlayerCharacter, addsUp: hasTotals(plan) }, optionsOf(ruleset))
  );
}

/** A damage roll with only the targets that get a location. Undefined if none does. */
export function locatedPartOf(attack: Attack): Attack | undefined {
  if (!currentRuleset().attack.locates) return attack;
  const rolls = attack.rolls.flatMap((roll) => {
    const damage = roll.roll ?? 0;
    const targets = roll.targets.filter((uuid) => {
      const victim = findToken(uuid)?.actor;
      if (!victim) return true;
      const left = healthOf(victim)?.now ?? 0;
      const isAimed = attack.aim?.target === uuid && attack.aim.part !== undefined;
      return getsLocation(victim, { damage, isAimed, isCritical: false, fells: left > 0 && damage >= left });
    });
    return targets.length > 0 || roll.targets.length === 0 ? { ...roll, targets } : [];
  });
  return rolls.length > 0 ? { ...attack, rolls } : undefined;
}
