import { type ActorDoc, type ItemDoc, lookUp } from "../../../foundry/documents.ts";
import { given } from "../../../rules/values/field.ts";
import type { RangeBand } from "../../../rules/attack/shot.ts";
import type { NameQuestion } from "../../../rules/values/name-question.ts";
import { Refusal, text } from "../../../rules/values/text.ts";
import type { Weapon } from "../../adapter.ts";
import { carriedBy } from "../../penalties.ts";
import { at, itemsOf, listAt, namedApart, numberAt, textAt } from "../../reading/sheet.ts";
import { asNamed, asStunner, GRENADES, HAND_WEAPONS, specialQuestion } from "../special-weapons.ts";
import { hasStatuses } from "./actors.ts";
import { type Armed, systemOffers, systemSetting } from "./offers.ts";

/** On the main branch, each shot after the first is this much harder. */
export const FURTHER_SHOT = -20;
const BURST_DICE = "5d10";
const MODIFIERS = { pointBlank: 0, short: -10, medium: -20, long: -40, extreme: -80 };
const BANDS = Object.keys(MODIFIERS) as (keyof typeof MODIFIERS)[];

/** How a weapon was used. Whatever a card does not say is taken from the item as it is now. */
export interface Use {
  band?: string | undefined;
  mode?: string | undefined;
  burst?: boolean;
}

export function weaponItems(actor: ActorDoc): ItemDoc[] {
  return itemsOf(actor, "weapon", "creatureAttack");
}

/** The weapon that a card names, unless it has since been deleted. A token's actor shares its id with its base. */
export function ownWeapon(attacker: ActorDoc, uuid: string): ItemDoc | undefined {
  const [, owner, id] = /Actor\.([^.]+)\.Item\.([^.]+)$/.exec(uuid) ?? [];
  if (owner !== attacker.id) throw new Refusal("host.foreignWeapon", { attacker: attacker.name });
  return weaponItems(attacker).find((item) => item.id === id);
}

function isArea(item: ItemDoc | undefined): boolean {
  return textAt(item, "system.weaponType") === "grenade";
}

function isMelee(item: ItemDoc): boolean {
  if (textAt(item, "type") === "creatureAttack") return at(item, "system.range.enabled") !== true;
  const key = textAt(item, "system.weaponSkillKey");
  return key === "melee" || (key !== "thrown" && textAt(item, "system.weaponType") === "melee");
}

function modeOf(item: ItemDoc, key?: string): unknown {
  const modes = listAt(item, "system.mechanics.modes");
  const named = (wanted: string | undefined): unknown => modes.find((mode) => at(mode, "key") === wanted);
  return named(key) ?? named(textAt(item, "system.activeModeKey")) ?? modes[0];
}

/** The dice of a burst at one target, if the weapon can fire one. */
export function burstDice(item: ItemDoc, mode?: string): string | undefined {
  const bursts = [at(modeOf(item, mode), "burst"), at(item, "system.mechanics.burst")];
  const burst = bursts.find((each) => at(each, "available") === true);
  return burst ? textAt(burst, "dice") || BURST_DICE : undefined;
}

function bandsOf(item: ItemDoc): unknown {
  return at(item, "system.rangeBands") ?? at(item, "system.range.rangeBands");
}

function bandDice(item: ItemDoc, band: string | undefined): string {
  return band && band in MODIFIERS ? textAt(bandsOf(item), `${band}.damageFormula`) : "";
}

/** Release 0.1.2 has each band's modifier typed on the weapon. */
function rangesOf(item: ItemDoc): RangeBand[] {
  return BANDS.flatMap((key) => {
    const band = at(bandsOf(item), key);
    const upTo = isMelee(item) ? undefined : numberAt(band, "max");
    return upTo ? { upTo, name: text(`range.${key}`), amount: numberAt(band, "mod") ?? MODIFIERS[key] } : [];
  });
}

/** Only the items of release 0.1.2 have an edition of their own. */
export function isReleased(item: ItemDoc): boolean {
  return at(item, "system.rulesEdition") !== undefined;
}

/** The system falls back on the weapon's dice for a mode that has none, even when that mode only stuns. */
function formulaOf(item: ItemDoc, use: Use): string {
  const mode = modeOf(item, use.mode);
  const modeDice = textAt(mode, "damageFormula");
  const stuns = at(mode, "avoidance.enabled") === true || /stun/i.test(textAt(mode, "key"));
  if (mode && !modeDice && (stuns || !use.band)) return "";
  return bandDice(item, use.band) || modeDice || textAt(item, "system.damageFormula");
}

function damageOf(item: ItemDoc, use: Use): Pick<Weapon, "damage" | "doubts"> {
  const formula = formulaOf(item, use);
  const dial = (field: string): number => numberAt(item, `system.ammo.variableSetting.${field}`) ?? 0;
  const setting = dial("current");
  const uses = textAt(item, "system.ammo.uses");
  if (!formula || setting <= 1) return { damage: formula };
  const dialled = formula.replace(
    /(\d*)(d\d+)/gi,
    (_, count: string, die: string) => `${Number(count || 1) * setting}${die}`,
  );
  if (uses === "seu" && dial("min") >= 1 && dial("max") > dial("min")) return { damage: dialled };
  if (!isReleased(item) || !["seu", "powerpack"].includes(uses)) return { damage: formula };

  // Its sheet cannot enter a dial's limits, and a player may have typed the dialled dice already.
  if (textAt(item, "system.damageType") === "laser" && /^1?d\d+$/i.test(formula)) return { damage: dialled };
  return { damage: formula, doubts: [text("host.dial", { weapon: item.name, setting, formula })] };
}

function linkedSkill(skills: ItemDoc[], link: string): ItemDoc | undefined {
  const linked = skills.find((skill) => [skill.id, skill.uuid, at(skill, "_stats.compendiumSource")].includes(link));
  if (linked || !link.includes(".")) return linked;
  const name = textAt(lookUp(link), "name");
  return skills.find((skill) => skill.name === name);
}

function levelOf(skill: ItemDoc | undefined): number {
  return numberAt(skill, "system.level") ?? 0;
}

function skillFor(actor: ActorDoc, item: ItemDoc): ItemDoc | undefined {
  if (textAt(actor, "type") === "creature") return undefined;
  const skills = itemsOf(actor, "skill");
  const link = textAt(item, "system.requiredSkillRef");
  const key = textAt(item, "system.weaponSkillKey");
  const sameKey = skills.filter((skill) => key && textAt(skill, "system.weaponSkillKey") === key);
  return (link ? linkedSkill(skills, link) : undefined) ?? sameKey.sort((a, b) => levelOf(b) - levelOf(a))[0];
}

function plainWeapon(actor: ActorDoc, item: ItemDoc, use: Use): Weapon<"star-frontiers"> {
  const modeTypes = listAt(modeOf(item, use.mode), "defenseTypes").map(String).filter(Boolean);
  return {
    name: item.name,
    item: item.id,
    unheld: textAt(item, "type") === "creatureAttack",
    ...(use.burst ? { damage: burstDice(item, use.mode) } : damageOf(item, use)),
    damageTypes: modeTypes.length > 0 ? modeTypes : [textAt(item, "system.damageType")].filter(Boolean),
    values: { skill: levelOf(skillFor(actor, item)), melee: isMelee(item) },
  };
}

/** What a weapon may be, where its sheet does not say. A weapon's modes say whether it stuns. */
function openKinds(item: ItemDoc): typeof GRENADES | typeof HAND_WEAPONS | undefined {
  if (isArea(item)) return GRENADES;
  return modeOf(item) ? undefined : HAND_WEAPONS;
}

export function weaponQuestions(actor: ActorDoc): NameQuestion[] {
  return weaponItems(actor).flatMap((item) => {
    const kinds = openKinds(item);
    return kinds ? specialQuestion(plainWeapon(actor, item, {}), kinds) : [];
  });
}

export function readWeapon(actor: ActorDoc, item: ItemDoc, use: Use = {}): Weapon<"star-frontiers"> {
  const weapon = plainWeapon(actor, item, use);
  const kinds = openKinds(item);
  if (kinds) return asNamed(weapon, kinds);
  const mode = modeOf(item, use.mode);
  // An avoidance roll on another ability is some other effect.
  const isAvoided = at(mode, "avoidance.enabled") === true && textAt(mode, "avoidance.ability") === "sta";
  return isAvoided || /stun/i.test(textAt(mode, "key")) ? asStunner(weapon) : weapon;
}

function isExpanded(item: ItemDoc): boolean {
  return (textAt(item, "system.rulesEdition") || systemSetting("rulesEdition")) === "expanded";
}

function chanceWith(actor: ActorDoc, item: ItemDoc): number | undefined {
  if (textAt(actor, "type") === "creature") return numberAt(actor, "system.attackScore");
  const melee = isMelee(item);
  const dex = numberAt(actor, "system.abilities.dex.value");
  const str = numberAt(actor, "system.abilities.str.value");
  const byStrength = ["system.weaponSkillKey", "system.attributeKey"].some((path) => at(item, path) === "str");
  const score = byStrength ? str : melee && dex !== undefined ? Math.max(dex, str ?? 0) : dex;
  if (score === undefined) return undefined;

  const skill = skillFor(actor, item);
  const basic = melee && isReleased(item) ? Math.ceil(score / 2) : score;
  const terms = [
    ...(isExpanded(item) ? [Math.ceil(score / 2), 10 * levelOf(skill), numberAt(skill, "system.bonus")] : [basic]),
    isReleased(item) ? 0 : numberAt(actor, `system.combatProfile.${melee ? "meleeBonus" : "rangedBonus"}`),
    // Our own penalties are offered one by one.
    isReleased(item) ? 0 : -carriedBy(actor).amount,
    numberAt(modeOf(item), "attackModifier"),
    melee ? numberAt(item, "system.mechanics.attackModifier") : 0,
  ];
  return terms.reduce<number>((sum, term) => sum + (term ?? 0), 0);
}

/** What the versions after 0.1.2 do in an attack of their own, so that ours does it too. */
function withSystemRules(actor: ActorDoc, item: ItemDoc, weapon: Weapon<"star-frontiers">): Weapon<"star-frontiers"> {
  const mechanic = (key: string): boolean => at(item, `system.mechanics.${key}`) === true;
  const isThrown = isArea(item) || textAt(item, "system.weaponSkillKey") === "thrown";
  const armed: Armed = {
    kind: isThrown ? "thrown" : isMelee(item) ? "melee" : "ranged",
    isExpanded: isExpanded(item),
    isUnwieldy: hasStatuses() && mechanic("isHeavy") && !skillFor(actor, item),
  };
  const isBlunt = mechanic("isBlunt") || mechanic("barehand");
  const shots = numberAt(item, "system.mechanics.rateOfFire");
  return {
    ...weapon,
    ...(shots && { allows: { shots: armed.isExpanded ? shots : 1 } }),
    situationalModifiers: (target) => systemOffers(actor, armed, target),
    values: {
      ...weapon.values,
      ...(!hasStatuses() && { furtherShot: FURTHER_SHOT }),
      ...(hasStatuses() && armed.isExpanded && armed.kind === "melee" && { knocksOut: true, isBlunt }),
    },
  };
}

function waysToUse(actor: ActorDoc, item: ItemDoc): Weapon<"star-frontiers">[] {
  const chance = chanceWith(actor, item);
  const read = { ...readWeapon(actor, item), ranges: rangesOf(item) };
  const weapon = isReleased(item) ? read : withSystemRules(actor, item, read);
  if (chance !== undefined) weapon.values.chance = chance;
  // Its damage depends on the range, which the Attack window does not know.
  const differs = (band: string): boolean =>
    bandDice(item, band) !== "" && damageOf(item, { band }).damage !== weapon.damage;
  if (!weapon.values.special && BANDS.some(differs)) weapon.damage = undefined;

  const damage = burstDice(item);
  if (!damage) return [weapon];
  const label = text("host.burstName", { weapon: item.name });
  return [
    weapon,
    {
      ...weapon,
      name: `${item.name} (burst)`,
      allows: { shots: 1 },
      label,
      damage,
      values: { ...weapon.values, burst: true },
    },
  ];
}

/** Before attacks became items, a creature listed them on its sheet. */
function naturalAttacks(actor: ActorDoc): Weapon<"star-frontiers">[] {
  const chance = numberAt(actor, "system.attackScore");
  return listAt(actor, "system.attacks").map((attack) => ({
    name: textAt(attack, "label") || actor.name,
    unheld: true,
    damage: textAt(attack, "damage"),
    damageTypes: [textAt(attack, "damageType")].filter(Boolean),
    values: given({
      skill: 0,
      melee: !BANDS.some((band) => numberAt(attack, `rangeBands.${band}.max`)),
      chance,
    }),
  }));
}

export function weapons(actor: ActorDoc): Weapon<"star-frontiers">[] {
  const atHand = weaponItems(actor).filter((item) => at(item, "system.carryState") !== "stored");
  const natural = itemsOf(actor, "creatureAttack").length > 0 ? [] : naturalAttacks(actor);
  return namedApart([...atHand.flatMap((item) => waysToUse(actor, item)), ...natural]);
}
