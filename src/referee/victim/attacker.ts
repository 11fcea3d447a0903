import type { ActorDoc } from "../../foundry/documents.ts";
import { handOf, planOf } from "../../hosts/body.ts";
import { hostStatus } from "../../hosts/current.ts";
import { sheetWeapons } from "../../hosts/weapons.ts";
import type { Weapon } from "../../hosts/host.ts";
import { findPart, type Part } from "../../rules/body-plan.ts";
import { stopsActing } from "../../rules/causes/state.ts";
import { DEAD } from "../../rules/condition.ts";
import type { Values } from "../../rules/field.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { Offer, Shot } from "../../rules/shot.ts";
import { type Text, text } from "../../rules/text.ts";
import { stateOf } from "./causes.ts";
import { healthOf } from "./health.ts";
import { conditionName } from "./labels.ts";
import { lastingInjuries } from "./lasting-injury.ts";
import { asVictim } from "./victim.ts";
import { dropOf, onSheet, weaponId } from "./weapons.ts";

// What an actor's state means for the attacks that it makes.

function hasStatus(actor: ActorDoc | null | undefined, status: string): boolean {
  return actor?.statuses.has(hostStatus(status) ?? status) === true;
}

function handNow(ruleset: Ruleset, actor: ActorDoc): Part["side"] {
  return ruleset.handInUse?.(asVictim(ruleset, actor), handOf(actor));
}

/** The attacker's lasting injuries. Those of the arm that holds the weapon count by themselves, where any do. */
export function lastingOffers(ruleset: Ruleset, actor: ActorDoc, byThemselves: boolean): Offer[] {
  return lastingInjuries(actor).map(({ id, part, amount }) => {
    const { region, side } = findPart(planOf(ruleset, actor).plan, id) ?? {};
    return { id, part, amount, on: byThemselves && region === "arm" && side === handNow(ruleset, actor) };
  });
}

type Armed = Pick<Shot, "values" | "verdict"> & { weapon: string };

/** The rules' modifiers, and the game system's others. A roll that the system has judged holds its own already. */
export function shotOffers(ruleset: Ruleset, actor: ActorDoc, shot: Armed, target: ActorDoc | undefined): Offer[] {
  const ours = offersFor(ruleset, actor, shot.values, target);
  const weapon = sheetWeapons(ruleset, actor).find(({ name }) => name === shot.weapon);
  const theirs = (weapon?.offers?.(target) ?? []).filter(({ id }) => !ours.some((offer) => offer.id === id));
  const held = shot.verdict !== undefined && { on: false, counted: true };
  return [...ours, ...theirs.map((offer) => ({ ...offer, ofHost: true, ...held }))];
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

/** Why an actor should not attack with this weapon now. */
export function reasonNotToAttack(ruleset: Ruleset, actor: ActorDoc, weapon?: Weapon): Text | undefined {
  const state = stateOf(actor);
  if (state.isDead) return conditionName({ condition: DEAD.id });
  const item = weapon && (onSheet(ruleset, actor, weapon) ?? weapon);
  const found = state.held.find(stopsActing) ?? (item && dropOf(state, { id: weaponId(item), name: item.name }));
  if (found) return conditionName(found.lead);
  if (hasStatus(actor, "stun")) return conditionName({ condition: "stunned" });
  return ruleset.handInUse && !handNow(ruleset, actor) ? text("attack.noHand") : undefined;
}
