import { numberOf } from "../../values/field.ts";
import type { Carried, CreatureSnapshot } from "../../ruleset.ts";
import { type Text, text } from "../../values/text.ts";
import { type AttackValues, type DamageContext, CRITICAL_PERCENT, type WEAPON_KINDS } from "./fields.ts";
import { maimed } from "./wounds.ts";

/** `physical` attacks are rolled on Strength, Endurance or Agility. */
const TRAITS: Record<(typeof WEAPON_KINDS)[number], Trait[]> = {
  gun: ["physical", "wielded"],
  energy: ["wielded", "tears"],
  explosive: ["wielded"],
  spell: [],
  blade: ["physical", "wielded", "melee", "tears"],
  blunt: ["physical", "wielded", "melee"],
  natural: ["physical", "melee"],
};
type Trait = "physical" | "wielded" | "melee" | "tears";

export function weaponIs({ weaponKind = "gun" }: AttackValues, trait: Trait): boolean {
  return TRAITS[weaponKind].includes(trait);
}

export function isFromSheet({ sheetResult = "none" }: AttackValues): boolean {
  return sheetResult !== "none";
}

export function isBlast(values: AttackValues): boolean {
  return numberOf(values, "blast", 0) > 0;
}

/** Only a shot that flies straight can hit an ally on its way, or be stopped by cover. */
export function isShot(values: AttackValues): boolean {
  return !weaponIs(values, "melee") && !isBlast(values);
}

/** The percentage of its damage that a critical deals. At 100 there is no critical to speak of. */
export function criticalPercent(values: AttackValues): number {
  return numberOf(values, "criticalPercent", CRITICAL_PERCENT);
}

export function isHeld(values: AttackValues): boolean {
  return weaponIs(values, "wielded") && values.grip !== "saddle";
}

export function isLevitated(values: AttackValues): boolean {
  return weaponIs(values, "wielded") && values.grip === "telekinesis";
}

export function forbids(attacker: CreatureSnapshot, values: AttackValues): Text | undefined {
  const isMagical = values.weaponKind === "spell" || isLevitated(values);
  return isMagical && maimed(attacker, "horn") > 0 ? text("equestria.refusal.horn") : undefined;
}

/** Stands for a weapon of which nothing is known but that it is there. */
export const SOME_WEAPON: Carried = { id: "", name: "", values: {} };

export function weaponsOf({ weapons }: DamageContext): Carried[] {
  return weapons?.() ?? [SOME_WEAPON];
}

/** The weapon in the victim's hand, or nothing while it lies on the ground. */
export function weaponInHand(context: DamageContext): Carried | undefined {
  const weapon = weaponsOf(context).find(({ values }) => isHeld(values));
  return weapon?.isDropped && !weapon.isChosen ? undefined : weapon;
}
