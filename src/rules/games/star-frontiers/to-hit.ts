import { findPart, partName } from "../../body/body-plan.ts";
import { numberOf } from "../../values/field.ts";
import { type Modifier, activeModifiers, modifierName } from "../../attack/shot.ts";
import { text } from "../../values/text.ts";
import type { Shot, Situation } from "./fields.ts";
import { isGrenade } from "./special-weapons.ts";

const STEADY_AIM = 15;
const BURST = 20;

export function hits(roll: number, chance: number): boolean {
  return roll <= 5 || (roll <= 95 && roll <= chance);
}

/** The parts that cover hides from this shot. */
export function coverAgainst({ values, cover }: Shot): string[] {
  return values.melee === true || values.flanked === true || isGrenade(values) ? [] : cover;
}

/** What the module adds to the chance that the sheet or the Attack window gave. */
export function modifiers({ shot, target, options, situationalModifiers }: Situation): Modifier[] {
  const { values } = shot;
  const aimed = isGrenade(values) ? undefined : findPart(target.plan, shot.aim);
  const itemPenalty = numberOf(values, "itemPenalty", numberOf(options, "usualItemPenalty", 0));
  const isOurs = shot.roll === undefined || values.isBare === true;
  const circumstances: Modifier[] = [
    { name: text("field.burst"), amount: values.burst === true && isOurs ? BURST : 0 },
    { name: text("starFrontiers.modifier.furtherShot"), amount: shot.index * (values.furtherShot ?? 0) },
    { name: text("starFrontiers.modifier.cover"), amount: -numberOf(values, "coverPenalty", 0) },
    ...activeModifiers(situationalModifiers),
    { name: text("field.modifier"), amount: values.modifier ?? 0 },
  ];
  const least = situationalModifiers.find(({ on, measure }) => on && measure === "least");
  const unaimed = circumstances.reduce((sum, { amount }) => sum + amount, values.chance ?? 0);
  const all: (Modifier | false | undefined)[] = [
    aimed && { name: text("starFrontiers.modifier.aim", { part: partName(aimed) }), amount: aimed.aim ?? 0 },
    values.atItem === true && { name: text("starFrontiers.modifier.item"), amount: itemPenalty },
    values.steady === true && values.steadyCounted !== true && { name: text("field.steady"), amount: STEADY_AIM },
    ...circumstances,
    least && { name: modifierName(least), amount: Math.max(0, least.amount - unaimed) },
  ];
  return all.flatMap((modifier) => (modifier && modifier.amount !== 0 ? [modifier] : []));
}

/**
 * The chance before our modifiers. A game system's card may cap 120 at 100, so a modifier of -30 counts from 120 and
 * gives 90. A chance that the GM has corrected is used as it is.
 */
export function baseChance(situation: Situation): number {
  const { values } = situation.shot;
  const chance = numberOf(values, "chance");
  const { uncapped = chance } = values;
  return modifiers(situation).length > 0 && Math.min(Math.max(uncapped, 0), 100) === chance ? uncapped : chance;
}

export function chanceOf(situation: Situation): number {
  return modifiers(situation).reduce((sum, { amount }) => sum + amount, baseChance(situation));
}
