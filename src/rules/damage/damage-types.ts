/** Sheets may name the damage, or a screen's make, where the rules name the defence. */
const SYNONYMS = new Map([
  ["laser", "albedo"],
  ["gauss", "gaussAS"],
  ["needler", "inertia"],
]);

export function defenceAgainst(damageType: string): string {
  return SYNONYMS.get(damageType) ?? damageType;
}
