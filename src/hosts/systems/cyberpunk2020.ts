import type { ActorDoc, ItemDoc } from "../../foundry/documents.ts";
import { given } from "../../rules/field.ts";
import type { Cell, Host, Weapon } from "../host.ts";
import { at, cellAt, itemsOf, namedApart, numberAt, textAt } from "../reading/sheet.ts";

/** Ten wound states of four boxes. */
const DAMAGE_BOXES = 40;
const MOST_ROUNDS = 100;

const PATHS: Record<string, string> = {
  bodyModifier: "system.stats.bt.modifier",
  ref: "system.stats.ref.total",
  cool: "system.stats.cool.total",
  "armour-head": "system.hitLocations.Head.stoppingPower",
  "armour-torso": "system.hitLocations.Torso.stoppingPower",
  "armour-right-arm": "system.hitLocations.rArm.stoppingPower",
  "armour-left-arm": "system.hitLocations.lArm.stoppingPower",
  "armour-right-leg": "system.hitLocations.rLeg.stoppingPower",
  "armour-left-leg": "system.hitLocations.lLeg.stoppingPower",
};

const MELEE = ["Melee", "Mono", "Martial", "Beast"];
const AUTOMATIC = ["Auto", "Autoshotgun"];
const AREA = ["Grenade", "Gas", "Flamethrow", "Landmine", "Claymore", "Explocharge"];

function cell(actor: ActorDoc, stat: string): Cell | undefined {
  if (stat === "maxHits") return cell(actor, "hits") && { path: "", constant: DAMAGE_BOXES };
  return stat === "hits" ? cellAt(actor, "system.damage", { countsUpTo: DAMAGE_BOXES }) : cellAt(actor, PATHS[stat]);
}

/** A weapon holds its skill's key, and the skill item is named in the world's language. */
function skillLevel(actor: ActorDoc, key: string): number {
  const names = [game.i18n.localize(`CYBERPUNK.Skill${key}`), key];
  const skill = itemsOf(actor, "skill").find(({ name }) => names.includes(name));
  return numberAt(skill, at(skill, "system.isChipped") ? "system.chipLevel" : "system.level") ?? 0;
}

function withStrength(actor: ActorDoc, damage: string): string {
  const body = numberAt(actor, "system.stats.bt.total") ?? 0;
  const bonus = body > 14 ? 8 : body > 12 ? 5 : body > 10 ? 4 : (numberAt(actor, "system.stats.bt.modifier") ?? 2) - 2;
  return bonus === 0 ? damage : `${damage} ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}`;
}

function readWeapon(actor: ActorDoc, item: ItemDoc): Weapon<"fuzion"> {
  const kind = textAt(item, "system.attackType");
  const type = textAt(item, "system.weaponType");
  const melee = type === "Melee" || (type === "Exotic" && MELEE.includes(kind));
  const damage = textAt(item, "system.damage");
  const automatic = !melee && AUTOMATIC.includes(kind);
  const rate = numberAt(item, "system.rof") ?? 0;
  // A martial artist picks the art and the blow with each attack.
  const martial = kind === "Martial";
  return {
    name: item.name,
    damage: martial || !damage ? undefined : melee ? withStrength(actor, damage) : damage,
    damageTypes: [],
    values: given({
      skill: martial ? undefined : skillLevel(actor, textAt(item, "system.attackSkill")),
      accuracy: numberAt(item, "system.accuracy") ?? 0,
      melee,
      fire: melee || (!automatic && rate === 1) ? "single" : undefined,
      rounds: automatic && rate >= 1 ? Math.min(Math.floor(rate), MOST_ROUNDS) : undefined,
    }),
  };
}

export const host: Host<"fuzion"> = {
  id: "cyberpunk2020",
  ruleset: "fuzion",
  resolvesItself: (message) =>
    at(message, "flags.cyberpunk2020") !== undefined || message.content.includes("cyberpunk-card"),
  cell,
  weapons: (actor) =>
    namedApart(
      itemsOf(actor, "weapon")
        .filter((item) => !AREA.includes(textAt(item, "system.attackType")))
        .map((item) => readWeapon(actor, item)),
    ),
};
