import { numberOf, type Values } from "../field.ts";

/** `physical` attacks are rolled on Strength, Endurance or Agility. */
const TRAITS = {
  gun: ["physical", "wielded"],
  energy: ["wielded", "tears"],
  explosive: ["wielded"],
  spell: [],
  blade: ["physical", "wielded", "melee", "tears"],
  blunt: ["physical", "wielded", "melee"],
  natural: ["physical", "melee"],
} satisfies Record<string, Trait[]>;
type Trait = "physical" | "wielded" | "melee" | "tears";

export const WEAPON_KINDS = Object.keys(TRAITS);

export function weaponIs({ weaponKind = "gun" }: Values, trait: Trait): boolean {
  return (TRAITS as Partial<Record<string, Trait[]>>)[String(weaponKind)]?.includes(trait) ?? false;
}

export function isBlast(values: Values): boolean {
  return numberOf(values, "blast", 0) > 0;
}

/** Only a shot that flies straight can hit an ally on its way, or be stopped by cover. */
export function isShot(values: Values): boolean {
  return !weaponIs(values, "melee") && !isBlast(values);
}
