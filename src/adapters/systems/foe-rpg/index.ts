import type { ActorDoc, ItemDoc } from "../../../foundry/documents.ts";
import type { AttributePath, SystemAdapter } from "../../adapter.ts";
import { at, attributeAt, itemsOf, namedApart, numberAt, textAt } from "../../reading/sheet.ts";
import { asGear, stackAttribute } from "../../reading/stacks.ts";
import { LOCATIONS, plan, race, woundLimits } from "./body.ts";
import { dodges, hasRolledDamage, isAttack, readAttack } from "./cards.ts";
import { nameQuestions } from "./names.ts";
import { penalties } from "./penalties.ts";
import { readWeapon, wearAttribute } from "./weapons.ts";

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

function attribute(actor: ActorDoc, stat: string): AttributePath | undefined {
  const [, kind, part = ""] = /^(wounds|dt|naturalDt)-(.+)$/.exec(stat) ?? [];
  const location = LOCATIONS[part];
  if (!location)
    return attributeAt(actor, PATHS[stat]) ?? wearAttribute(actor, stat) ?? stackAttribute(actor, stat, QUANTITY);
  const path = `system.locations.${location}`;
  if (kind === "naturalDt") return attributeAt(actor, `${path}.dt`);
  return kind === "wounds" ? attributeAt(actor, `${path}.wounds`, { min: 0 }) : attributeAt(actor, `${path}.dtTotal`);
}

/** What would be in a bag: not armour that is worn, a PipBuck, a battle saddle or a weapon in use. */
function packed(actor: ActorDoc): ItemDoc[] {
  return [
    ...itemsOf(actor, "gear").filter((item) => !["pipbuck", "saddle"].includes(textAt(item, "system.category"))),
    ...itemsOf(actor, "weapon").filter((item) => at(item, "system.consumable")),
    ...itemsOf(actor, "armor").filter((item) => !at(item, "system.equipped")),
  ];
}

export const adapter: SystemAdapter<"equestria"> = {
  id: "foe-rpg",
  ruleset: "equestria",
  resolvesItself: (message) => at(message, "flags.foe-rpg") !== undefined || message.content.includes("foe-card"),
  attacksOptional: true,
  isAttack,
  readAttack,
  damageButtons: '[data-action="foeDamage"]',
  hasRolledDamage,
  dodges,
  cell: attribute,
  race,
  plan,
  woundLimits,
  penalties,
  speed(actor) {
    const walk = numberAt(actor, "system.speed");
    return walk === undefined ? undefined : { walk };
  },
  nameQuestions,
  weapons: (actor) => namedApart(itemsOf(actor, "weapon").map((item) => readWeapon(actor, item))),
  gear: (actor) => asGear(packed(actor), QUANTITY),
};
