import type { Layer } from "./injury.ts";
import type { DamageContext, Defence } from "../ruleset.ts";

export function stoppedBy({ stops }: Defence, damage: number): number {
  if (stops === "all") return damage;
  // Half of 7 stops 4, so the wearer takes 3.
  return stops === "half" ? Math.ceil(damage / 2) : Math.min(stops, damage);
}

/** Sends damage through the armour that the GM has described, adding a line for each to `layers`. Gives what is left. */
export function throughDescribed(
  { victim, part, ignored }: Pick<DamageContext, "victim" | "part" | "ignored">,
  damage: number,
  layers: Layer[],
): number {
  let left = damage;
  for (const defence of victim.describedArmour?.(part) ?? []) {
    const absorbed = ignored.includes(defence.id) ? 0 : stoppedBy(defence, left);
    layers.push({ id: defence.id, name: defence.name, absorbed });
    left -= absorbed;
  }
  return left;
}
