import type { ActorDoc } from "../../foundry/documents.ts";
import { handOf, planOf } from "../../adapters/body.ts";
import { systemStatus } from "../../adapters/current.ts";
import { sheetWeapons } from "../../adapters/weapons.ts";
import type { Weapon } from "../../adapters/adapter.ts";
import { findPart, type Part } from "../../rules/body/body-plan.ts";
import { type ActiveCondition, stopsActing } from "../../rules/conditions/state.ts";
import { DEAD } from "../../rules/conditions/condition.ts";
import type { Values } from "../../rules/values/field.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { SituationalModifier, Shot } from "../../rules/attack/shot.ts";
import { type Text, text } from "../../rules/values/text.ts";
import { stateOf } from "./causes.ts";
import { healthOf } from "./health.ts";
import { bearsStatus } from "./condition-documents.ts";
import { conditionName } from "./labels.ts";
import { lastingInjuries } from "./lasting-injury.ts";
import { asCreature } from "./creature.ts";
import { dropOf, weaponOnSheet, weaponId } from "./weapons.ts";

// What an actor's state means for the attacks that it makes.

function hasStatus(actor: ActorDoc | null | undefined, status: string): boolean {
  return actor != null && bearsStatus(actor, systemStatus(status) ?? status);
}

function handNow(ruleset: Ruleset, actor: ActorDoc): Part["side"] {
  return ruleset.attack.handInUse?.(asCreature(ruleset, actor), handOf(actor));
}

/** The penalties for an attacker's lasting injuries. With `autoSwitch`, those of the weapon arm start switched on. */
export function lastingModifiers(ruleset: Ruleset, actor: ActorDoc, autoSwitch: boolean): SituationalModifier[] {
  return lastingInjuries(actor).map(({ id, part, amount }) => {
    const { region, side } = findPart(planOf(ruleset, actor).plan, id) ?? {};
    return { id, part, amount, on: autoSwitch && region === "arm" && side === handNow(ruleset, actor) };
  });
}

type Armed = Pick<Shot, "values" | "verdict"> & { weapon: string };

/** The rules' modifiers, and the game system's others. A roll that the system has judged holds its own already. */
export function shotModifiers(
  ruleset: Ruleset,
  actor: ActorDoc,
  shot: Armed,
  target: ActorDoc | undefined,
): SituationalModifier[] {
  const ours = modifiersFor(ruleset, actor, shot.values, target);
  const weapon = sheetWeapons(ruleset, actor).find(({ name }) => name === shot.weapon);
  const theirs = (weapon?.situationalModifiers?.(target) ?? []).filter(
    ({ id }) => !ours.some((modifier) => modifier.id === id),
  );
  const mark = (modifier: SituationalModifier): SituationalModifier => {
    // A lowest chance cannot count twice, and must also hold after our own penalties.
    const isCounted = shot.verdict !== undefined && modifier.measure !== "least";
    return { ...modifier, ofHost: true, ...(isCounted && { on: false, counted: true }) };
  };
  return [...ours, ...theirs.map(mark)];
}

/** The modifiers that the rules find in the state of an attacker and its target. */
export function modifiersFor(
  ruleset: Ruleset,
  actor: ActorDoc,
  values: Values,
  target?: ActorDoc | null,
): SituationalModifier[] {
  const creature = asCreature(ruleset, actor);
  const health = healthOf(actor, creature.plan);
  return ruleset.attack.situationalModifiers({
    values,
    attacker: { ...creature, hand: handOf(actor), isAtHalf: health !== undefined && 2 * health.now <= health.max },
    target: { isProne: hasStatus(target, "prone"), isStunned: hasStatus(target, "stun") || stateOf(target).isDown },
  });
}

type NamedWeapon = Pick<Weapon, "item" | "name">;

/** The condition that keeps an actor from attacking with this weapon: death, one that stops them acting, or its drop. */
export function conditionAgainstAttack(
  ruleset: Ruleset,
  actor: ActorDoc,
  weapon?: NamedWeapon,
): ActiveCondition | undefined {
  const state = stateOf(actor);
  if (state.isDead) return state.active.find(({ condition }) => condition === DEAD.id);
  const item = weapon && (weaponOnSheet(ruleset, actor, weapon) ?? weapon);
  return state.active.find(stopsActing) ?? (item && dropOf(state, { id: weaponId(item), name: item.name }));
}

/** Why an actor should not attack with this weapon now. */
export function reasonNotToAttack(ruleset: Ruleset, actor: ActorDoc, weapon?: NamedWeapon): Text | undefined {
  if (stateOf(actor).isDead) return conditionName({ condition: DEAD.id });
  const found = conditionAgainstAttack(ruleset, actor, weapon);
  if (found) return conditionName(found.mainCause);
  if (hasStatus(actor, "stun")) return conditionName({ condition: "stunned" });
  return ruleset.attack.handInUse && !handNow(ruleset, actor) ? text("attack.noHand") : undefined;
}
