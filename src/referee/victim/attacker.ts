import type { ActorDoc } from "../../foundry/documents.ts";
import { handOf, planOf } from "../../hosts/body.ts";
import { hostStatus } from "../../hosts/current.ts";
import { sheetWeapons, typedWeapon } from "../../hosts/weapons.ts";
import { findPart, type Part } from "../../rules/body-plan.ts";
import { asCondition } from "../../rules/causes/cause.ts";
import { stopsActing } from "../../rules/causes/state.ts";
import { DEAD } from "../../rules/condition.ts";
import type { Values } from "../../rules/field.ts";
import { shortened } from "../../rules/limits.ts";
import type { Ruleset, Victim } from "../../rules/ruleset.ts";
import type { Offer } from "../../rules/shot.ts";
import { type Text, text } from "../../rules/text.ts";
import { stateOf } from "./causes.ts";
import { healthOf } from "./health.ts";
import { conditionName } from "./labels.ts";
import { lastingInjuries } from "./lasting-injury.ts";
import { asVictim } from "./victim.ts";

// What an actor's state means for the attacks that it makes.

function hasStatus(actor: ActorDoc | null | undefined, status: string): boolean {
  return actor?.statuses.has(hostStatus(status) ?? status) === true;
}

function handNow(ruleset: Ruleset, actor: ActorDoc, victim = asVictim(ruleset, actor)): Part["side"] {
  return ruleset.handInUse?.(victim, handOf(actor));
}

/** The attacker's lasting injuries. Those of the arm that holds the weapon count by themselves, where any do. */
export function lastingOffers(ruleset: Ruleset, actor: ActorDoc, byThemselves: boolean): Offer[] {
  return lastingInjuries(actor).map(({ id, part, amount }) => {
    const { region, side } = findPart(planOf(ruleset, actor).plan, id) ?? {};
    return { id, part, amount, on: byThemselves && region === "arm" && side === handNow(ruleset, actor) };
  });
}

/** The modifiers that the rules find in the state of an attacker and its target. */
export function offersFor(ruleset: Ruleset, actor: ActorDoc, values: Values, target?: ActorDoc | null): Offer[] {
  const figure = asVictim(ruleset, actor);
  const health = healthOf(actor, figure.plan);
  return (
    ruleset.offers?.({
      values,
      attacker: { ...figure, hand: handOf(actor), isAtHalf: health !== undefined && 2 * health.now <= health.max },
      target: { isProne: hasStatus(target, "prone"), isStunned: hasStatus(target, "stun") || stateOf(target).isDown },
    }) ?? []
  );
}

/** The name of the item that a weapon is. */
function itemOf(ruleset: Ruleset, actor: ActorDoc, weapon: string): string {
  return sheetWeapons(ruleset, actor).find(({ name }) => name === weapon)?.item ?? weapon;
}

/** The weapon that a hit on this part makes the `victim` drop: the one that they `used` last, or else their first. */
export function weaponIn(
  ruleset: Ruleset,
  actor: ActorDoc,
  victim: Victim,
  part: Part | undefined,
  used: string | undefined,
): string | undefined {
  if (ruleset.handInUse && part?.side && part.side !== handNow(ruleset, actor, victim)) return undefined;
  const held = [...sheetWeapons(ruleset, actor), typedWeapon(ruleset, actor)].filter(
    ({ values }) => ruleset.isHeld?.(values) ?? true,
  );
  const weapon = held.find(({ name }) => name !== "" && name === used) ?? held[0];
  return shortened(weapon?.item ?? weapon?.name ?? "");
}

/** Why an actor should not attack with this weapon now. */
export function reasonNotToAttack(ruleset: Ruleset, actor: ActorDoc, weapon: string): Text | undefined {
  const { held, isDead } = stateOf(actor);
  if (isDead) return conditionName({ condition: DEAD.id });
  const found =
    held.find(stopsActing) ?? held.find(({ lead }) => asCondition(lead)?.item === itemOf(ruleset, actor, weapon));
  if (found) return conditionName(found.lead);
  if (hasStatus(actor, "stun")) return conditionName({ condition: "stunned" });
  return ruleset.handInUse && !handNow(ruleset, actor) ? text("attack.noHand") : undefined;
}
