import { text } from "../../rules/values/text.ts";
import type { Weapon } from "../adapter.ts";

type Armed = Weapon<"star-frontiers">;

/** Both Star Frontiers systems tell the kinds of grenade apart by name alone. */
const GRENADES = [
  [/frag/i, "fragmentation"],
  [/doze/i, "doze"],
  [/tangle/i, "tangler"],
] as const;

export function asGrenade(weapon: Armed): Armed {
  const special = GRENADES.find(([name]) => name.test(weapon.name))?.[1] ?? "grenade";
  const damage = special === "doze" || special === "tangler" ? "" : weapon.damage === "" ? undefined : weapon.damage;
  const doubts = [
    ...(weapon.doubts ?? []),
    ...(special === "grenade" ? [text("host.grenade", { weapon: weapon.name })] : []),
  ];
  return { ...weapon, damage, doubts, values: { ...weapon.values, special, melee: false } };
}

/** A weapon that has dice of its own is no stunner, whatever it is called. A damage of 0 is no dice. */
export function asStunner(weapon: Armed, stuns = /stun/i.test(weapon.name)): Armed {
  if (!stuns) return weapon;
  if (Number(weapon.damage ?? "") === 0)
    return { ...weapon, damage: "", values: { ...weapon.values, special: "stunner" } };
  return { ...weapon, doubts: [...(weapon.doubts ?? []), text("host.stunner", { weapon: weapon.name })] };
}
