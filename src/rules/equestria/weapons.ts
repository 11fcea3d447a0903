import { numberOf } from "../field.ts";
import type { AttackValues, WEAPON_KINDS } from "./fields.ts";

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

export function isBlast(values: AttackValues): boolean {
  return numberOf(values, "blast", 0) > 0;
}

/** Only a shot that flies straight can hit an ally on its way, or be stopped by cover. */
export function isShot(values: AttackValues): boolean {
  return !weaponIs(values, "melee") && !isBlast(values);
}
