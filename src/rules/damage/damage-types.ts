/** Sheets may name the damage, or a screen's make, where the rules name the defence. */
const SYNONYMS = new Map([
  ["laser", "albedo"],
  ["gauss", "gaussAS"],
  ["needler", "inertia"],
]);

export function defenceAgainst(damageType: string): string {
  return SYNONYMS.get(damageType) ?? damageType;
}

/** The damage types that a formula names, as "2d6[fire] + 1d4[cold, magical]" does. */
export function typesIn(formula: string): string[] {
  const flavors = [...formula.matchAll(/\[([^\]]+)\]/g)].flatMap(([, flavor = ""]) => flavor.split(","));
  return [...new Set(flavors.map((flavor) => flavor.trim()).filter(Boolean))];
}

/** Whether a hit's type is the wanted one, in any letter case. "Fire damage" is fire, and "hellfire" is not. */
export function isOfType(type: string, wanted: string): boolean {
  return ` ${type.toLowerCase()} `.includes(` ${wanted.toLowerCase()} `);
}
