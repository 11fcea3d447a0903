import type { Actor, Item } from "../../client/actor.ts";
import { getProperty } from "../../shared/data.ts";
import { itemsOf, number, text } from "../play.ts";
import { BANDS, type Generation } from "./cast.ts";

interface Mode {
  key: string;
  label: string;
  damageFormula: string;
  defenseTypes: string[];
  avoidance: { enabled: boolean; ability: string };
}

export function activeMode(weapon: Item): Mode | undefined {
  const modes = (getProperty(weapon.system, "mechanics.modes") ?? []) as Mode[];
  return modes.find(({ key }) => key === weapon.system.activeModeKey) ?? modes[0];
}

export function hasDial(weapon: Item): boolean {
  const min = number(weapon, "ammo.variableSetting.min");
  return text(weapon, "ammo.uses") === "seu" && min >= 1 && number(weapon, "ammo.variableSetting.max") > min;
}

/** The released generation knows nothing of bands, modes or the dial. */
export function damageFormula(generation: Generation, weapon: Item, band = ""): string {
  if (generation === "R") return text(weapon, "damageFormula");
  const formula =
    text(weapon, `rangeBands.${band}.damageFormula`) ||
    (activeMode(weapon)?.damageFormula ?? text(weapon, "damageFormula"));
  const dial = hasDial(weapon) ? number(weapon, "ammo.variableSetting.current") : 1;
  return formula.replace(/\d+(?=d\d)/g, (dice) => String(Number(dice) * dial));
}

/** In R it is typed on each weapon. */
export function bandModifier(weapon: Item, band: keyof typeof BANDS): number {
  return Number(getProperty(weapon.system, `rangeBands.${band}.mod`) ?? BANDS[band]);
}

/** R measures nothing and has the player pick a band. The table's buttons have no dialog, so they pick the right one. */
export function bandAt(weapon: Item, distance: number): keyof typeof BANDS | undefined {
  const bands = (Object.keys(BANDS) as (keyof typeof BANDS)[]).filter((key) => number(weapon, `rangeBands.${key}.max`));
  return bands.find((key) => distance <= number(weapon, `rangeBands.${key}.max`)) ?? bands.at(-1);
}

export function isMelee(weapon: Item): boolean {
  return weapon.system.weaponType === "melee" || weapon.type === "creatureAttack";
}

export function baseChance(generation: Generation, actor: Actor, weapon: Item, expanded: boolean): number {
  if (actor.type === "creature") return number(actor, "attackScore");
  const ability = Math.max(
    number(actor, "abilities.dex.value"),
    isMelee(weapon) ? number(actor, "abilities.str.value") : 0,
  );
  const skills = itemsOf(actor, "skill").filter(({ system }) => system.weaponSkillKey === weapon.system.weaponSkillKey);
  if (expanded) return Math.ceil(ability / 2) + 10 * Math.max(0, ...skills.map((skill) => number(skill, "level")));
  return generation === "R" && isMelee(weapon) ? Math.ceil(ability / 2) : ability;
}
