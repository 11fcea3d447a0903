import type { ActorDoc, ItemDoc } from "../../../foundry/documents.ts";
import { given } from "../../../rules/field.ts";
import { shortened } from "../../../rules/limits.ts";
import type { RangeBand } from "../../../rules/shot.ts";
import { text, type Text } from "../../../rules/text.ts";
import type { Cell, Weapon } from "../../host.ts";
import { at, numberAt, textAt } from "../../reading/sheet.ts";

const SPECIALS = ["fire", "electric", "rads", "disintegrate", "shock", "poison", "knockdown"];

/** By skill. The sheet does not tell a blade from a club. */
const WEAPON_KINDS: Record<string, Weapon<"equestria">["values"]["weaponKind"]> = {
  energy: "energy",
  explosives: "explosive",
  magic: "spell",
  melee: "blunt",
  unarmed: "natural",
};
const GUN_SKILLS = ["smallGuns", "bigGuns", "energy"];

export function isMelee(item: ItemDoc): boolean {
  return ["melee", "unarmed"].includes(textAt(item, "system.skill"));
}

function isArea(item: ItemDoc): boolean {
  return at(item, "system.aoe.enabled") === true || ["explosive", "bigGunsAoe"].includes(textAt(item, "system.kind"));
}

/** Works the wielder's Strength and rank into the formula, as the system does when it rolls damage. */
function damageOf(actor: ActorDoc, item: ItemDoc, written: string): string | undefined {
  if (!written) return undefined;
  // A bestiary's figure already includes them.
  if (at(item, "system.flat") === true && !/STR/i.test(written)) return written;
  const skill = textAt(item, "system.skill");
  const rank = numberAt(actor, `system.skills.${skill}.rank`) ?? 0;
  const quarters = Math.min(Math.floor(rank / 25) + 1, 5);
  const score = numberAt(actor, "system.attributes.str.total") ?? 0;
  const isTooHeavy = at(item, "system.mounted") !== true && (numberAt(item, "system.weight") ?? 0) > 2 * score;
  const strength = isMelee(item) ? (isTooHeavy ? 0 : score * quarters) : score;
  const formula = written.replace(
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
    : { wear: { track: WEAR + String(item.id), steps } };
}

export function wearCell(actor: ActorDoc, track: string): Cell | undefined {
  const item = track.slice(WEAR.length);
  return track.startsWith(WEAR) && actor.items.has(item) ? { item, path: "system.wear", min: 0 } : undefined;
}

/** What the system would add to the damage, and the card does not. */
function uncounted(actor: ActorDoc, item: ItemDoc): Text[] {
  const specials = SPECIALS.filter((key) => at(item, `system.specials.${key}`));
  const ammunition = shortened(textAt(item, "system.loaded"));
  return [
    specials.length > 0 && text("host.foe.specials", { specials: specials.join(", ") }),
    ammunition !== "" && text("host.foe.ammunition", { ammunition }),
    at(item, "system.armorless") === true && text("host.foe.armourless"),
    Boolean(numberAt(actor, "system.fx.damage")) && text("host.foe.perks"),
  ].filter((doubt) => doubt !== false);
}

/** `formula` stands in for the weapon's own, as when a burst was short of rounds. */
export function readWeapon(actor: ActorDoc, item: ItemDoc, formula = ""): Weapon<"equestria"> {
  const skill = textAt(item, "system.skill");
  const crit = textAt(item, "system.crit");
  const critical = /^[x×*] *(\d+(?:\.\d+)?)$/i.exec(crit.replace(",", "."))?.[1];
  const reach = textAt(item, "system.aoe.radius");
  // A second figure, in brackets, is the splash.
  const [, radius, splash] = /^(\d{1,3}) *(?:ft\.?|feet|['’])? *(\(.*\))?$/i.exec(reach) ?? [];
  const doubts = isArea(item)
    ? [
        !radius && text("host.foe.radius", { radius: shortened(reach) }),
        splash !== undefined && text("host.foe.splash", { splash: shortened(splash) }),
      ]
    : [!critical && text("host.foe.critical", { critical: shortened(crit) })];
  const modifier = numberAt(actor, `system.skills.${skill}.rollMod`);
  const ignoreDT = numberAt(item, "system.ignoreDT");
  return {
    name: item.name,
    item: item.id,
    unheld: at(item, "system.consumable") === true && numberAt(item, "system.qty") === 0,
    charge: isArea(item) ? textAt(item, "system.damage") || undefined : undefined,
    damage: damageOf(actor, item, formula || textAt(item, "system.damage")),
    damageTypes: [],
    ranges: rangesOf(actor, item),
    ...wearOf(item),
    values: given({
      base: numberAt(actor, `system.skills.${skill}.tn`),
      flat: modifier ? within(modifier, -200, 200) : undefined,
      weaponKind: WEAPON_KINDS[skill] ?? "gun",
      spray: (numberAt(item, "system.shots") ?? 1) > 1,
      grip: at(item, "system.mounted") === true ? "saddle" : undefined,
      blast: isArea(item) && radius ? Number(radius) : undefined,
      criticalPercent: critical ? within(100 * Number(critical), 1, 1000) : undefined,
      ignoreDT: ignoreDT ? within(ignoreDT, 0, 1000) : undefined,
    }),
    doubts: [...doubts.filter((doubt) => doubt !== false), ...uncounted(actor, item)],
  };
}
