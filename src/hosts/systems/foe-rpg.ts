import type { ActorDoc, ItemDoc } from "../../foundry/documents.ts";
import { given } from "../../rules/field.ts";
import type { Cell, Host, Weapon } from "../host.ts";
import { at, cellAt, itemsOf, namedApart, numberAt, textAt } from "../reading/sheet.ts";
import { asGear, stackCell } from "../reading/stacks.ts";

const QUANTITY = "system.qty";

const PATHS: Record<string, string> = {
  strength: "system.attributes.str.total",
  perception: "system.attributes.per.total",
  endurance: "system.attributes.end.total",
  charisma: "system.attributes.cha.total",
  intelligence: "system.attributes.int.total",
  agility: "system.attributes.agi.total",
  luck: "system.attributes.luck.total",
  magic: "system.skills.magic.tn",
  damagePerWound: "system.dmgPerWound",
};

/** A biped's arms are kept as forelegs, and both wings share one pool. */
const LOCATIONS: Record<string, string> = {
  head: "head",
  torso: "torso",
  horn: "horn",
  "right-foreleg": "frLeg",
  "left-foreleg": "flLeg",
  "right-hindleg": "rrLeg",
  "left-hindleg": "rlLeg",
  "right-arm": "frLeg",
  "left-arm": "flLeg",
  "right-leg": "rrLeg",
  "left-leg": "rlLeg",
  "right-wing": "wings",
  "left-wing": "wings",
};

/** The race is free text, in English or Polish. The first match wins. */
const RACES: [RegExp, string][] = [
  [/ali[ck]orn/i, "alicorn"],
  [/gr[iy](f|ph)/i, "griffin"],
  [/pega[sz]|bat ?pon|nietoperz/i, "pegasus"],
  [/unicorn|jednoro/i, "unicorn"],
  [/biped|dwunoż|minotaur|human|człowiek|hellhound|piekieln|diamond|sand ?dog|piaskow/i, "biped"],
  [/earth|ziemsk/i, "earth pony"],
];

/** By skill. The sheet does not tell a blade from a club. */
const WEAPON_KINDS: Record<string, Weapon<"equestria">["values"]["weaponKind"]> = {
  energy: "energy",
  explosives: "explosive",
  magic: "spell",
  melee: "blunt",
  unarmed: "natural",
};
const GUN_SKILLS = ["smallGuns", "bigGuns", "energy"];

function cell(actor: ActorDoc, stat: string): Cell | undefined {
  const [, kind, part = ""] = /^(wounds|dt)-(.+)$/.exec(stat) ?? [];
  const location = LOCATIONS[part];
  if (!location) return cellAt(actor, PATHS[stat]) ?? stackCell(actor, stat, QUANTITY);
  const path = `system.locations.${location}`;
  return kind === "wounds" ? cellAt(actor, `${path}.wounds`, { min: 0 }) : cellAt(actor, `${path}.dtTotal`);
}

/** The sheet's own words stay, so that a GM's body plan can claim them. */
function race(actor: ActorDoc): string | undefined {
  const typed = textAt(actor, "system.race");
  const english = RACES.find(([pattern]) => pattern.test(typed))?.[1];
  if (!english || typed.toLowerCase() === english) return english ?? (typed || undefined);
  return `${english}, ${typed}`;
}

function isMelee(item: ItemDoc): boolean {
  return ["melee", "unarmed"].includes(textAt(item, "system.skill"));
}

function isArea(item: ItemDoc): boolean {
  return at(item, "system.aoe.enabled") === true || ["explosive", "bigGunsAoe"].includes(textAt(item, "system.kind"));
}

/** Works the wielder's Strength and rank into the formula, as the system does when it rolls damage. */
function damageOf(actor: ActorDoc, item: ItemDoc): string | undefined {
  const written = textAt(item, "system.damage");
  if (!written) return undefined;
  // A bestiary's figure already includes them.
  if (at(item, "system.flat") === true && !/STR/i.test(written)) return written;
  const skill = textAt(item, "system.skill");
  const rank = numberAt(actor, `system.skills.${skill}.rank`) ?? 0;
  const quarters = Math.min(Math.floor(rank / 25) + 1, 5);
  const strength = (numberAt(actor, "system.attributes.str.total") ?? 0) * (isMelee(item) ? quarters : 1);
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

function readWeapon(actor: ActorDoc, item: ItemDoc): Weapon<"equestria"> {
  const skill = textAt(item, "system.skill");
  const base = numberAt(actor, `system.skills.${skill}.tn`);
  const critical = /^[x×*] *(\d+(?:\.\d+)?)$/i.exec(textAt(item, "system.crit").replace(",", "."))?.[1];
  const radius = /^(\d{1,3}) *(?:ft\.?|['’])?$/.exec(textAt(item, "system.aoe.radius"))?.[1];
  return {
    name: item.name,
    damage: damageOf(actor, item),
    damageTypes: [],
    values: given({
      base,
      weaponKind: WEAPON_KINDS[skill] ?? "gun",
      spray: (numberAt(item, "system.shots") ?? 1) > 1,
      grip: at(item, "system.mounted") === true ? "saddle" : undefined,
      blast: isArea(item) && radius ? Number(radius) : undefined,
      criticalPercent: critical ? Math.min(Math.max(Math.round(100 * Number(critical)), 100), 1000) : undefined,
    }),
  };
}

/** What would be in a bag: not armour that is worn, a PipBuck, a battle saddle or a weapon in use. */
function packed(actor: ActorDoc): ItemDoc[] {
  return [
    ...itemsOf(actor, "gear").filter((item) => !["pipbuck", "saddle"].includes(textAt(item, "system.category"))),
    ...itemsOf(actor, "weapon").filter((item) => at(item, "system.consumable")),
    ...itemsOf(actor, "armor").filter((item) => !at(item, "system.equipped")),
  ];
}

export const host: Host<"equestria"> = {
  id: "foe-rpg",
  ruleset: "equestria",
  resolvesItself: (message) => at(message, "flags.foe-rpg") !== undefined || message.content.includes("foe-card"),
  cell,
  race,
  weapons: (actor) => namedApart(itemsOf(actor, "weapon").map((item) => readWeapon(actor, item))),
  gear: (actor) => asGear(packed(actor), QUANTITY),
};
