import * as v from "valibot";
import type { ActorDoc } from "../../foundry/documents.ts";
import { readFlagOrSkip } from "../../foundry/flags.ts";
import { adapter } from "../../adapters/current.ts";
import type { Weapon } from "../../adapters/adapter.ts";
import { saidKind } from "../../adapters/item-kinds.ts";
import { blankWeapon, stickingValues, typedWeapon, weaponItems } from "../../adapters/weapons.ts";
import { asCondition } from "../../rules/conditions/cause.ts";
import type { ActiveCondition, ConditionState } from "../../rules/conditions/state.ts";
import { conditionById } from "../../rules/rulesets.ts";
import { Values } from "../../rules/values/field.ts";
import { shortened } from "../../rules/values/limits.ts";
import type { Carried, Ruleset } from "../../rules/ruleset.ts";
import { longestNamed } from "../../rules/values/words.ts";

// Which weapons somebody has, and which of them is in their hand.

/** The weapon that an actor last attacked with, and the choices that are remembered for it, such as the grip. */
export const InHand = v.object({ item: v.nullable(v.string()), name: v.string(), values: Values });
export type InHand = v.InferOutput<typeof InHand>;

export function inHandOf(actor: ActorDoc | undefined): InHand | undefined {
  const stored = actor && readFlagOrSkip(actor, "inHand", InHand);
  return stored && { ...stored, name: shortened(stored.name) };
}

export function weaponId({ item, name }: Pick<Weapon, "item" | "name">): string {
  return item ?? shortened(name);
}

/** The item for an attack's weapon, by id or name. A roll's flavor may hold more words than the item's name. */
export function weaponOnSheet(
  ruleset: Ruleset,
  actor: ActorDoc,
  weapon: Pick<Weapon, "item" | "name">,
): Weapon | undefined {
  const items = weaponItems(ruleset, actor);
  if (weapon.item) return items.find(({ item }) => item === weapon.item);
  return (
    items.find(({ name }) => name === weapon.name) ?? (adapter().weapons ? undefined : longestNamed(items, weapon.name))
  );
}

export function canBeHeld(ruleset: Ruleset, { values }: Pick<Weapon, "values">): boolean {
  return ruleset.attack.isHeld(values);
}

/** Each item once, and the weapons that were only typed or named. */
function knownWeapons(ruleset: Ruleset, actor: ActorDoc, inHand: InHand | undefined): Weapon[] {
  const typed = typedWeapon(ruleset, actor);
  const blank = blankWeapon(ruleset, actor);
  const known = weaponItems(ruleset, actor);
  const add = (weapon: Weapon): void => {
    if (!known.some(({ name }) => name === weapon.name)) known.push(weapon);
  };
  if (typed.damage !== undefined) add(typed);
  if (inHand?.item === null) add({ ...blank, name: inHand.name });
  // If this game system's weapons cannot be read, assume that the actor holds an unnamed one.
  if (!adapter().weapons && !known.some((weapon) => canBeHeld(ruleset, weapon))) known.push(blank);
  return known.filter(
    (weapon) => !weapon.unheld && known.find((each) => weaponId(each) === weaponId(weapon)) === weapon,
  );
}

/** Somebody's weapons. The first is the one `inHand`, or else the first on their sheet. */
export function weaponsOf(ruleset: Ruleset, actor: ActorDoc, inHand: InHand | undefined): Carried[] {
  const all = knownWeapons(ruleset, actor, inHand).map((weapon): Carried => {
    const { name, wear, charge, damage } = weapon;
    const question = ruleset.weaponQuestion?.({ ...weapon, name: shortened(name) });
    const said = question && saidKind(question);
    const values = { ...weapon.values, ...(said && { [question.id]: said }) };
    return { id: weaponId(weapon), name: shortened(name), values, wear, charge: charge ?? damage };
  });
  const current = inHand && all.find(({ id }) => id === weaponId(inHand));
  if (!current) return all;
  const values = { ...current.values, ...stickingValues(ruleset, inHand.values) };
  return [{ ...current, values }, ...all.filter((weapon) => weapon !== current)];
}

/** The "dropped" condition for a weapon. It is matched by the weapon's id, or by name if it stored none. */
export function dropOf(
  { active: current }: ConditionState,
  { id, name }: Pick<Carried, "id" | "name">,
): ActiveCondition | undefined {
  return current.find(({ condition, mainCause }) => {
    const { weapon, item } = asCondition(mainCause) ?? {};
    return conditionById(condition).drops && (weapon === undefined ? name !== "" && item === name : weapon === id);
  });
}
