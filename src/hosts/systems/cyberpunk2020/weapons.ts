import type { ActorDoc, ItemDoc } from "../../../foundry/documents.ts";
import { given } from "../../../rules/field.ts";
import type { RangeBand } from "../../../rules/shot.ts";
import { text } from "../../../rules/text.ts";
import type { Weapon } from "../../host.ts";
import { at, itemsOf, numberAt, textAt } from "../../reading/sheet.ts";

export const MOST_ROUNDS = 100;

const MELEE = ["Melee", "Mono", "Martial", "Beast"];
const AUTOMATIC = ["Auto", "Autoshotgun"];
const AREA = ["Grenade", "Gas", "Flamethrow", "Landmine", "Claymore", "Explocharge"];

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
  return AREA.includes(textAt(item, "system.attackType"));
}

/** The system's compendium writes armour-piercing damage as `3D6 AP`, which Foundry cannot roll. */
export function formulaOf(item: ItemDoc): string {
  return textAt(item, "system.damage")
    .replace(/\s*\(?AP\)?$/i, "")
    .replace(/D(?=\d)/g, "d");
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

export function readWeapon(actor: ActorDoc, item: ItemDoc): Weapon<"fuzion"> {
  const kind = textAt(item, "system.attackType");
  const type = textAt(item, "system.weaponType");
  const melee = type === "Melee" || (type === "Exotic" && MELEE.includes(kind));
  const damage = formulaOf(item);
  const automatic = !melee && AUTOMATIC.includes(kind);
  const rate = numberAt(item, "system.rof") ?? 0;
  // A martial artist picks the art and the blow with each attack.
  const martial = kind === "Martial";
  const range = melee ? undefined : numberAt(item, "system.range");
  // The system's compendium calls every pistol automatic, so the rate of fire decides as well.
  const fire = [
    "single",
    ...(!melee && rate !== 1 ? ["semi"] : []),
    ...(automatic && rate >= 3 ? ["burst", "auto"] : []),
  ];
  return {
    name: item.name,
    damage: martial || !damage ? undefined : melee ? withStrength(actor, damage) : damage,
    damageTypes: [],
    ranges: range ? rangesOf(range) : [],
    allows: { fire, ...(rate >= 1 && { shots: rate, rounds: rate }) },
    values: given({
      skill: martial ? undefined : skillLevel(actor, textAt(item, "system.attackSkill")),
      accuracy: numberAt(item, "system.accuracy") ?? 0,
      melee,
      fire: melee || (!automatic && rate === 1) ? "single" : undefined,
      rounds: automatic && rate >= 1 ? Math.min(Math.floor(rate), MOST_ROUNDS) : undefined,
    }),
  };
}
