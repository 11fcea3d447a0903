import * as v from "valibot";
import type { ActorDoc } from "../../foundry/documents.ts";
import { readFlagOrSkip } from "../../foundry/flags.ts";
import { adapter } from "../../adapters/current.ts";
import type { Weapon } from "../../adapters/adapter.ts";
import { blankWeapon, stickingValues, typedWeapon, weaponItems } from "../../adapters/weapons.ts";
import { asCondition } from "../../rules/conditions/cause.ts";
import type { ActiveCondition, ConditionState } from "../../rules/conditions/state.ts";
import { conditionById } from "../../rules/rulesets.ts";
import { Values } from "../../rules/values/field.ts";
import { shortened } from "../../rules/values/limits.ts";
import type { Carried, Ruleset } from "../../rules/ruleset.ts";
import { longestNamed } from "../../rules/values/words.ts";

// Which weapons somebody has, and which of them is in their hand.

/** The weapon that somebody last attacked with, and the values that stick to it, such as the grip. */
export const InHand = v.object({ item: v.nullable(v.string()), name: v.string(), values: Values });
export type InHand = v.InferOutput<typeof InHand>;

export function inHandOf(actor: ActorDoc | undefined): InHand | undefined {
  const stored = actor && readFlagOrSkip(actor, "inHand", InHand);
  return stored && { ...stored, name: shortened(stored.name) };
}

export function weaponId({ item, name }: Pick<Weapon, "item" | "name">): string {
  return item ?? shortened(name);
}

/** What the sheet has for an attack's weapon. A roll's flavour may say more than the name of an item. */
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
  // Where the sheet cannot tell, they hold something.
  if (!adapter().weapons && !known.some((weapon) => canBeHeld(ruleset, weapon))) known.push(blank);
  return known.filter(
    (weapon) => !weapon.unheld && known.find((each) => weaponId(each) === weaponId(weapon)) === weapon,
  );
}

/** Somebody's weapons. The first is the one `inHand`, or else the first on their sheet. */
export function weaponsOf(ruleset: Ruleset, actor: ActorDoc, inHand: InHand | undefined): Carried[] {
  const all = knownWeapons(ruleset, actor, inHand).map((weapon): Carried => {
    const { name, values, wear, charge, damage } = weapon;
    return { id: weaponId(weapon), name: shortened(name), values, wear, charge: charge ?? damage };
  });
  const held = inHand && all.find(({ id }) => id === weaponId(inHand));
  if (!held) return all;
  const values = { ...held.values, ...stickingValues(ruleset, inHand.values) };
  return [{ ...held, values }, ...all.filter((weapon) => weapon !== held)];
}

/** The condition that says that a weapon lies on the ground. One that has no id goes by the name. */
export function dropOf(
  { active: held }: ConditionState,
  { id, name }: Pick<Carried, "id" | "name">,
): ActiveCondition | undefined {
  return held.find(({ condition, mainCause }) => {
    const { weapon, item } = asCondition(mainCause) ?? {};
    return conditionById(condition).drops && (weapon === undefined ? name !== "" && item === name : weapon === id);
  });
}
