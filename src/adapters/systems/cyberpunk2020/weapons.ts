import type { ActorDoc, ItemDoc } from "../../../foundry/documents.ts";
import { given } from "../../../rules/values/field.ts";
import type { RangeBand } from "../../../rules/attack/shot.ts";
import { text } from "../../../rules/values/text.ts";
import type { Weapon } from "../../adapter.ts";
import { at, itemsOf, numberAt, textAt } from "../../reading/sheet.ts";
import { askSystem, isFrom11, numbersOf, systemSetting } from "./release.ts";

export const MOST_ROUNDS = 100;

const FIREARMS = ["Pistol", "SMG", "Shotgun", "Rifle", "Heavy"];
const AUTOMATIC = ["Auto", "Autoshotgun"];
const AREA = ["Grenade", "Gas", "Flamethrow", "Landmine", "Claymore", "Explocharge"];

/** The system's compendium writes armour-piercing damage as `3D6 AP`, which Foundry cannot roll. */
const PIERCING = /\s*\(?AP\)?$/i;

/** Each band's share of the weapon's range, and its difficulty. Point blank is one metre. */
const BANDS = [
  ["pointBlank", 0, 10],
  ["close", 0.25, 15],
  ["medium", 0.5, 20],
  ["long", 1, 25],
  ["extreme", 2, 30],
] as const;

function rangesOf(range: number): RangeBand[] {
  return BANDS.map(([key, share, amount]) => ({
    upTo: Math.max(1, range * share),
    name: text(`range.${key}`),
    amount,
    measure: "difficulty",
  }));
}

export function hitsArea(item: ItemDoc): boolean {
  return AREA.includes(textAt(numbersOf(item), "attackType"));
}

/** A weapon, or an installed implant that works as one now. */
export function isWeapon(item: ItemDoc): boolean {
  if (textAt(item, "type") === "weapon") return true;
  return at(item, "system.equipped") === true && at(numbersOf(item), "weaponType") !== undefined;
}

export function isMelee(item: ItemDoc): boolean {
  return !(askSystem(item, "isRanged") ?? textAt(numbersOf(item), "weaponType") !== "Melee");
}

/** The system's compendium calls every pistol automatic, so the rate of fire decides as well. */
export function canSpray(item: ItemDoc): boolean {
  const numbers = numbersOf(item);
  return !isMelee(item) && AUTOMATIC.includes(textAt(numbers, "attackType")) && (numberAt(numbers, "rof") ?? 0) >= 3;
}

/** The rounds that one pull of the trigger can fire. An empty weapon counts as reloaded. */
export function roundsReady(item: ItemDoc): number {
  const limits = ["rof", "shotsLeft"].map((key) => numberAt(numbersOf(item), key) ?? 0).filter((limit) => limit > 0);
  return Math.ceil(Math.min(...limits, MOST_ROUNDS));
}

/** The loaded ammunition, if it has a damage of its own or meets armour in its own way. */
export function specialAmmunition(actor: ActorDoc, item: ItemDoc): ItemDoc | undefined {
  const loaded = itemsOf(actor, "ammo").find(({ id }) => id === textAt(numbersOf(item), "ammoItemId"));
  const round = at(loaded, "system");
  const factors = ["rawDamageMult", "penDamageMult", "armorMultSoft", "armorMultHard"];
  const isSpecial =
    ["damageFormula", "bonusDamageFormula"].some((key) => textAt(round, key) !== "") ||
    factors.some((key) => (numberAt(round, key) ?? 1) !== 1);
  return isSpecial ? loaded : undefined;
}

export function ammunitionDoubts(name: string | undefined): Pick<Weapon, "doubts"> {
  return name === undefined ? {} : { doubts: [text("host.specialAmmunition", { name })] };
}

export function formulaOf(item: ItemDoc): string {
  return textAt(numbersOf(item), "damage")
    .replace(PIERCING, "")
    .replace(/D(?=\d)/g, "d");
}

/** A weapon holds its skill's key, and the skill item is named in the world's language. 1.0.3 logs every question. */
function skillLevel(actor: ActorDoc, key: string, isAsked: boolean): number {
  const told = isAsked ? askSystem(actor, "getSkillVal", key) : undefined;
  if (typeof told === "number") return told;
  const names = [game.i18n.localize(`CYBERPUNK.Skill${key}`), key];
  const skill = itemsOf(actor, "skill").find(({ name }) => names.includes(name));
  return numberAt(skill, at(skill, "system.isChipped") ? "system.chipLevel" : "system.level") ?? 0;
}

function withStrength(actor: ActorDoc, item: ItemDoc, damage: string): string {
  const body = numberAt(actor, "system.stats.bt.total") ?? 0;
  const mighty = isFrom11(item) ? 6 : 5;
  const bonus =
    body > 14 ? 8 : body > 12 ? mighty : body > 10 ? 4 : (numberAt(actor, "system.stats.bt.modifier") ?? 2) - 2;
  return bonus === 0 ? damage : `${damage} ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}`;
}

export function readWeapon(actor: ActorDoc, item: ItemDoc): Weapon<"fuzion"> {
  const numbers = numbersOf(item);
  const isLater = isFrom11(item);
  const melee = isMelee(item);
  const damage = formulaOf(item);
  const rate = numberAt(numbers, "rof") ?? 0;
  // A martial artist picks the art and the blow with each attack.
  const martial = melee && textAt(numbers, "attackType") === "Martial";
  const range = melee ? undefined : numberAt(numbers, "range");
  const fire = ["single", ...(!melee && rate !== 1 ? ["semi"] : []), ...(canSpray(item) ? ["burst", "auto"] : [])];
  const isPiercing = at(numbers, "ap") === true || PIERCING.test(textAt(numbers, "damage"));
  return {
    name: item.name,
    item: item.id,
    unheld: martial || textAt(numbers, "attackType") === "Beast",
    damage: martial || !damage ? undefined : melee ? withStrength(actor, item, damage) : damage,
    damageTypes: [],
    ranges: range ? rangesOf(range) : [],
    allows: { fire, ...(rate >= 1 && { shots: rate, rounds: rate }) },
    ...ammunitionDoubts(specialAmmunition(actor, item)?.name),
    values: given({
      skill: martial ? undefined : skillLevel(actor, textAt(numbers, "attackSkill"), isLater),
      accuracy: numberAt(numbers, "accuracy") ?? 0,
      melee,
      fire: fire.length === 1 ? "single" : undefined,
      rounds: canSpray(item) ? roundsReady(item) : undefined,
      burstRounds: melee ? undefined : Math.min(roundsReady(item), 3),
      piercing: isPiercing && !melee,
      as2020: true,
      fumbles: isLater && systemSetting("fumbleTableEnabled") === true,
      fullAtPointBlank: isLater && !melee && FIREARMS.includes(textAt(numbers, "weaponType")),
    }),
  };
}
