import { findPart, type Part, partName } from "../../body/body-plan.ts";
import { numberOf } from "../../values/field.ts";
import type { CreatureSnapshot } from "../../ruleset.ts";
import { type BystanderRole, type SituationalModifier, activeModifiers, modifierName } from "../../attack/shot.ts";
import { signed, type Text, text, type TextKey } from "../../values/text.ts";
import type { AttackValues, Shot, Situation } from "./fields.ts";
import { chanceAt, MFD } from "./mfd.ts";
import { isFromSheet, isShot, weaponIs } from "./weapons.ts";
import { disabled, suffers } from "./wounds.ts";

const BLINDED = -25;

export function aimSteps({ aim = 0, like }: Part, { wings = "auto", bellyUp }: AttackValues, isAloft = false): number {
  const areSpread = wings === "auto" ? isAloft : wings !== "folded";
  const exposed = (like === "wing" && areSpread) || (like === "genitals" && bellyUp === true);
  return 0 - aim - Number(exposed);
}

function closeQuarters(values: AttackValues): number {
  const { adjacent, grip, spray, sats } = values;
  if (adjacent !== true || sats === true || weaponIs(values, "melee") || !weaponIs(values, "wielded")) return 0;
  if (grip === "telekinesis" || grip === "upright") return 0;
  return Number(grip === "saddle") + Number(spray !== true);
}

/** The indexes of the bystanders in a role that this attack endangers. */
export function endangered({ bystanders, shot }: Situation, role: BystanderRole): number[] {
  const rankOf = (index: number): number => bystanders[index]?.rank ?? index;
  return bystanders
    .flatMap((each, index) => (isShot(shot.values) && each.role === role ? [index] : []))
    .sort((a, b) => rankOf(a) - rankOf(b));
}

export function coverAgainst({ values, cover }: Shot): string[] {
  return isShot(values) && values.flanked !== true ? cover : [];
}

export interface Difficulty {
  steps: number;
  /** Nothing was added to what a sheet rolled against. */
  isAsRolled: boolean;
  /** The chance of a hit, had the shot been `easier` steps easier. */
  chance: (easier?: number) => number;
  notes: Text[];
}

/** What the attacker's injuries cost. */
export function injuryModifiers({
  values,
  attacker,
}: {
  values: AttackValues;
  attacker: CreatureSnapshot;
}): SituationalModifier[] {
  const { weaponKind, grip } = values;
  const wielded = weaponIs(values, "wielded");
  const isPhysical = weaponIs(values, "physical");
  const isHurt = (kind: string): boolean => disabled(attacker, kind) > 0;
  // A hurt head costs a weapon 1 step, and 2 more if its skill rests on Perception. It costs a spell 2.
  const headSteps = isPhysical ? 1 : 3;
  const steps = [
    ["head", isHurt("head") && (weaponKind === "spell" ? 2 : headSteps)],
    ["torso", isPhysical && isHurt("torso") && 2],
    ["legs", wielded && grip === "saddle" && disabled(attacker, "leg")],
    ["arms", wielded && disabled(attacker, "arm")],
    ["horn", weaponKind === "spell" && isHurt("horn") && 2],
    ["disoriented", suffers(attacker, "disoriented") && 1],
  ] as const;
  const blinded = { id: "blinded", name: text("condition.blinded.name"), amount: BLINDED, on: true };
  return [
    ...steps.flatMap(([id, amount]): SituationalModifier[] =>
      amount ? [{ id, name: text(`equestria.modifier.${id}`), amount, measure: "steps", on: true }] : [],
    ),
    ...(suffers(attacker, "blinded", "lost-eye") ? [blinded] : []),
  ];
}

function placeSteps(situation: Situation): [Text, number][] {
  const { values } = situation.shot;
  return [
    [text("equestria.modifier.close"), closeQuarters(values)],
    [text("equestria.modifier.allies"), endangered(situation, "line").length],
  ];
}

export function placeModifiers(situation: Situation): Text[] {
  return placeSteps(situation).flatMap(([name, count]) => (count > 0 ? text("offer.steps", { name, count }) : []));
}

function stepsOf(situationalModifiers: readonly SituationalModifier[]): number {
  return situationalModifiers.reduce((total, { amount, measure }) => total + (measure ? amount : 0), 0);
}

/**
 * The steps in a sheet's MFD that the card does not list by name. A sheet cannot measure, so steps that its player
 * entered by hand are taken to be for range and close quarters, which the map adds (`byMap`). With 3 entered and 2 by
 * the map, 1 is left.
 */
function unexplained({ shot: { values }, situationalModifiers }: Situation, aim: number, byMap: number): number {
  if (!isFromSheet(values)) return 0;
  const { sheetSteps = 0, sheetAimSteps = 0 } = values;
  // A sheet stops at MFD 1/10, and may have dropped steps there. So no more is taken off for its called shot than our
  // aim adds.
  const isAtEnd = sheetSteps === MFD.tenth;
  const unaimed = sheetSteps - (isAtEnd ? Math.min(sheetAimSteps, aim) : sheetAimSteps);
  const entered = unaimed - stepsOf(situationalModifiers.filter(({ counted }) => counted));
  // Whoever made it easier by hand has judged the whole shot.
  return unaimed - (entered < 0 && !isAtEnd ? byMap : Math.min(entered, byMap));
}

export function difficulty(situation: Situation): Difficulty {
  const { shot, attacker, target, situationalModifiers } = situation;
  const { values } = shot;
  const aimed = findPart(target.plan, shot.aim);
  const { sheetSteps = 0 } = values;
  // Injuries are worked out anew, as the GM may have corrected the grip. The stored modifiers only say which are off.
  const injuries = injuryModifiers({ values, attacker });
  const others = situationalModifiers.filter(
    ({ id, ofHost }) => ofHost && !injuries.some((injury) => injury.id === id),
  );
  const ranges = situationalModifiers.filter(({ id }) => id === "range");
  const switchedOff = situationalModifiers.filter(({ on }) => !on).map(({ id }) => id);
  const counting = [...injuries, ...others, ...ranges].filter(({ id }) => !switchedOff.includes(id));
  const aim = aimed ? aimSteps(aimed, values, target.wasAloft) : 0;
  const range = stepsOf(counting.filter(({ id }) => id === "range"));

  const harder: [Text, number][] = [
    [text("equestria.modifier.sheet"), unexplained(situation, aim, range + closeQuarters(values))],
    [text("equestria.modifier.aim", aimed && { part: partName(aimed) }), aim],
    [text("field.steps"), numberOf(values, "steps", 0)],
    ...placeSteps(situation),
    ...counting
      .filter(({ measure }) => measure)
      .map((modifier): [Text, number] => [modifierName(modifier), modifier.amount]),
  ];
  const flat: [Text, number][] = [
    [text("field.flat"), numberOf(values, "flat", 0)],
    ...activeModifiers(counting).map(({ name, amount }): [Text, number] => [name, amount]),
  ];
  const sum = (lines: [Text, number][]): number => lines.reduce((total, [, amount]) => total + amount, 0);
  const working = (key: TextKey, lines: [Text, number][]): Text[] =>
    lines.flatMap(([name, amount]) => (amount === 0 ? [] : [{ key, data: { name, amount: signed(amount) } }]));
  const steps = sum(harder);
  return {
    steps,
    isAsRolled: steps === sheetSteps && sum(flat) === numberOf(values, "flat", 0),
    chance: (easier = 0) => chanceAt(numberOf(values, "base"), steps - easier, sum(flat)),
    notes: [...working("equestria.steps", harder), ...working("working.modifier", flat)],
  };
}
