import type { NameQuestion } from "../../rules/values/name-question.ts";
import { text } from "../../rules/values/text.ts";
import type { Weapon } from "../adapter.ts";
import { saidKind } from "../item-kinds.ts";

// Both Star Frontiers systems tell the kinds of grenade, and most stunners, by name alone.

type Armed = Weapon<"star-frontiers">;
type Special = NonNullable<Armed["values"]["special"]>;

export const GRENADES = ["fragmentation", "doze", "tangler", "grenade"] as const;
export const HAND_WEAPONS = ["none", "stunner"] as const;

const GRENADE = /\bgrenades?\b|granat(?:a|en?|y)?\b|\bgranadas?\b|гранат[аы]|手雷|手榴[弹彈]/i;
const GRENADE_WORDS = [
  [/frag|framment|splitter|odłamk|осколоч|破片/i, "fragmentation"],
  [/doze/i, "doze"],
  [/tangle/i, "tangler"],
] as const;
const STUNS = /stun/i;

/** A damage of 0 is no dice. */
function hasDice({ damage }: Armed): boolean {
  return Number(damage ?? "") !== 0;
}

/** `kinds` are those that the sheet leaves open. A weapon that has dice of its own is no stunner by its name alone. */
export function specialQuestion(weapon: Armed, kinds: readonly Special[]): NameQuestion<Special> {
  const { name } = weapon;
  const isGrenade = !kinds.includes("none") || (kinds.includes("grenade") && GRENADE.test(name));
  const grenade = GRENADE_WORDS.find(([words]) => words.test(name))?.[1] ?? "grenade";
  const other = STUNS.test(name) && !hasDice(weapon) ? "stunner" : "none";
  return { id: "special", name, kinds, guess: isGrenade ? grenade : other };
}

function asSpecial(weapon: Armed, special: Special): Armed {
  if (special === "none") return weapon;
  if (special === "stunner") return { ...weapon, damage: "", values: { ...weapon.values, special } };
  const damage = special === "doze" || special === "tangler" ? "" : weapon.damage === "" ? undefined : weapon.damage;
  return { ...weapon, damage, values: { ...weapon.values, special, melee: false } };
}

function doubted(weapon: Armed, doubt: "host.grenade" | "host.stunner"): Armed {
  return { ...weapon, doubts: [...(weapon.doubts ?? []), text(doubt, { weapon: weapon.name })] };
}

/** For a weapon whose sheet says that it stuns. */
export function asStunner(weapon: Armed): Armed {
  return hasDice(weapon) ? doubted(weapon, "host.stunner") : asSpecial(weapon, "stunner");
}

/** The weapon as the one of these `kinds` that the GM has said it is, or else that its name suggests. */
export function asNamed(weapon: Armed, kinds: readonly Special[]): Armed {
  const question = specialQuestion(weapon, kinds);
  const said = saidKind(question);
  if (said) return asSpecial(weapon, said);
  if (question.guess === "none" && STUNS.test(weapon.name)) return asStunner(weapon);
  return asSpecial(question.guess === "grenade" ? doubted(weapon, "host.grenade") : weapon, question.guess);
}
