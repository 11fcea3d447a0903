import type { ActorDoc, ItemDoc } from "../../../foundry/documents.ts";
import { given } from "../../../rules/values/field.ts";
import { shortened } from "../../../rules/values/limits.ts";
import type { RangeBand } from "../../../rules/attack/shot.ts";
import { text, type Text } from "../../../rules/values/text.ts";
import type { AttributePath, Weapon } from "../../adapter.ts";
import { kindOf } from "../../item-kinds.ts";
import { at, numberAt, textAt } from "../../reading/sheet.ts";
import { bladeQuestion } from "./names.ts";
import { isArea, isLevitated, isMelee, overweight, perksWith, systemOffers } from "./offers.ts";

const SPECIALS = ["fire", "electric", "rads", "disintegrate", "shock", "poison", "knockdown"];

/** By skill. */
const WEAPON_KINDS: Record<string, Weapon<"equestria">["values"]["weaponKind"]> = {
  energy: "energy",
  explosives: "explosive",
  magic: "spell",
  unarmed: "natural",
};
const GUN_SKILLS = ["smallGuns", "bigGuns", "energy"];

/** Works the wielder's Strength, rank and perks into the formula, as the system does when it rolls damage. */
function damageOf(actor: ActorDoc, item: ItemDoc, written: string): string | undefined {
  if (!written) return undefined;
  const bonus = perksWith(actor, item, "damage");
  const dice = bonus === 0 ? written : `${written} ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}`;
  // A bestiary monster's number already includes every bonus.
  if (at(item, "system.flat") === true && !/STR/i.test(written)) return dice;
  const skill = textAt(item, "system.skill");
  const rank = numberAt(actor, `system.skills.${skill}.rank`) ?? 0;
  const quarters = Math.min(Math.floor(rank / 25) + 1, 5);
  const score = numberAt(actor, "system.attributes.str.total") ?? 0;
  const strength = isMelee(item) ? (overweight(actor, item) > 0 ? 0 : score * quarters) : score;
  const formula = dice.replace(
    /(?:([\d.]+) *[*×x] *|\b)STR\b(?: *[*×x] *([\d.]+))?/gi,
    (_, before?: string, after?: string) => String(Math.floor(strength * Number(before ?? 1) * Number(after ?? 1))),
  );
  if (isArea(item)) {
    const share = Math.max(Math.ceil(rank / 25), 1) / 4;
    return share < 1 ? `floor((${formula}) * ${share})` : rank < 100 ? formula : `${formula} + 10`;
  }
  return GUN_SKILLS.includes(skill) && rank >= 10 ? `${formula} + ${Math.floor(rank / 10)}` : formula;
}

export function within(value: number, min: number, max: number): number {
  return Math.min(Math.max(Math.round(value), min), max);
}

const INCREMENTS = 6;

/** Each increment after the first is one step harder. A thrown weapon's increment comes from Strength. */
function rangesOf(actor: ActorDoc, item: ItemDoc): RangeBand[] {
  const written = textAt(item, "system.range").replaceAll(" ", "");
  const strength = numberAt(actor, "system.attributes.str.total") ?? 0;
  const [, halved, times] = /^\(?STR(\/2)?\)?[*×x](\d+)/i.exec(written) ?? [];
  const thrown = times && Math.max(1, halved ? Math.floor(strength / 2) : strength) * Number(times);
  const increment = [numberAt(item, "system.rangeInc"), thrown, parseInt(written)].find(Boolean);
  if (!increment || isMelee(item)) return [];
  return Array.from({ length: INCREMENTS }, (_, amount) => ({
    upTo: increment * (amount + 1),
    name: text("range.any"),
    amount,
    measure: "steps",
  }));
}

const WEAR = "wear-";

/** A weapon has one step of condition for each of its damage dice. */
function wearOf(item: ItemDoc): Pick<Weapon, "wear"> {
  const lost = numberAt(item, "system.wear");
  const steps = [...textAt(item, "system.damage").matchAll(/(\d*)d\d/gi)].reduce(
    (sum, [, count]) => sum + (Number(count) || 1),
    0,
  );
  return lost === undefined || steps === 0 || at(item, "system.consumable")
    ? {}
    : { wear: { resource: WEAR + String(item.id), steps } };
}

export function wearAttribute(actor: ActorDoc, resource: string): AttributePath | undefined {
  const item = resource.slice(WEAR.length);
  return resource.startsWith(WEAR) && actor.items.has(item) ? { item, path: "system.wear", min: 0 } : undefined;
}

function criticalOf(item: ItemDoc): string | undefined {
  return /^[x×*] *(\d+(?:\.\d+)?)$/i.exec(textAt(item, "system.crit").replace(",", "."))?.[1];
}

/** A second number, in brackets, is the splash, which the system does not count either. */
function reachOf(item: ItemDoc): { radius: string | undefined; splash: string | undefined } {
  const [, radius, splash] =
    /^(\d{1,3}) *(?:ft\.?|feet|['’])? *(\(.*\))?$/i.exec(textAt(item, "system.aoe.radius")) ?? [];
  return { radius, splash };
}

/** What the system would do with a hit, and a card cannot. */
export function uncounted(actor: ActorDoc, item: ItemDoc, mayBeCritical = true): Text[] {
  const written = (field: string): string => shortened(textAt(item, `system.${field}`));
  const specials = SPECIALS.filter(
    (key) => at(item, `system.specials.${key}`) && (mayBeCritical || written(`specials.${key}`) !== "crit"),
  );
  return [
    isArea(item)
      ? !reachOf(item).radius && text("host.foe.radius", { radius: written("aoe.radius") })
      : mayBeCritical && !criticalOf(item) && text("host.foe.critical", { critical: written("crit") }),
    specials.length > 0 && text("host.foe.specials", { specials: specials.join(", ") }),
    written("loaded") !== "" && text("host.foe.ammunition", { ammunition: written("loaded") }),
    at(item, "system.armorless") === true && text("host.foe.armourless"),
    isLevitated(actor, item) && /STR/i.test(written("damage")) && text("host.foe.telekinesis"),
  ].filter((doubt) => doubt !== false);
}

/** What neither the system nor a card counts. */
export function remarksOn(item: ItemDoc): Text[] {
  const { splash } = reachOf(item);
  return isArea(item) && splash ? [text("host.foe.splash", { splash: shortened(splash) })] : [];
}

/** `formula` stands in for the weapon's own, as when a burst was short of rounds. */
export function readWeapon(actor: ActorDoc, item: ItemDoc, formula = ""): Weapon<"equestria"> {
  const skill = textAt(item, "system.skill");
  const critical = criticalOf(item);
  const { radius } = reachOf(item);
  const modifier = numberAt(actor, `system.skills.${skill}.rollMod`);
  const ignoreDT = numberAt(item, "system.ignoreDT");
  const grip = isLevitated(actor, item) && !at(actor, "system.locations.horn.lethal") ? "telekinesis" : undefined;
  return {
    name: item.name,
    item: item.id,
    unheld: at(item, "system.consumable") === true && numberAt(item, "system.qty") === 0,
    charge: isArea(item) ? textAt(item, "system.damage") || undefined : undefined,
    situationalModifiers: () => systemOffers(actor, item),
    damage: damageOf(actor, item, formula || textAt(item, "system.damage")),
    damageTypes: [],
    ranges: rangesOf(actor, item),
    ...wearOf(item),
    values: given({
      base: numberAt(actor, `system.skills.${skill}.tn`),
      flat: modifier ? within(modifier, -200, 200) : undefined,
      weaponKind: skill === "melee" ? kindOf(bladeQuestion(item)) : (WEAPON_KINDS[skill] ?? "gun"),
      spray: (numberAt(item, "system.shots") ?? 1) > 1,
      grip: at(item, "system.mounted") === true ? "saddle" : grip,
      blast: isArea(item) && radius ? Number(radius) : undefined,
      criticalPercent: critical ? within(100 * Number(critical), 1, 1000) : undefined,
      ignoreDT: ignoreDT ? within(ignoreDT, 0, 1000) : undefined,
    }),
    doubts: [...uncounted(actor, item), ...remarksOn(item)],
  };
}
