import { numberOf } from "../field.ts";
import type { Victim } from "../ruleset.ts";
import { type AttackValues, CRITICAL_PERCENT, type WEAPON_KINDS } from "./fields.ts";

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

/** Whether they have a weapon in hand. With `saddle`, one on a battle saddle counts too. They do where the sheet cannot tell. */
export function holdsWeapon({ weapons }: Victim, saddle = false): boolean {
  return weapons?.()?.some((values) => (saddle ? weaponIs(values, "wielded") : isHeld(values))) ?? true;
}
