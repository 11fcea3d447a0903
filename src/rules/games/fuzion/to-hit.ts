import { LocationDice, type Part, partName } from "../../body/body-plan.ts";
import { numberOf } from "../../values/field.ts";
import { type Modifier, activeModifiers, shareOf } from "../../attack/shot.ts";
import { type Text, text } from "../../values/text.ts";
import { type AttackValues, FIRE_MODES, type Options, type Shot, type Situation } from "./fields.ts";

export const COOL_DIFFICULTY = 12;
export const CALLED_IN_2020 = -4;
const CALLED_AGAIN = -3;
const BURST = 3;
/** The difficulty of each range. Past close range a spray loses accuracy instead of gaining it. */
const RANGE = { pointBlank: 10, close: 15, medium: 20 };

export function attackDice({ attackDice }: Options): LocationDice {
  return attackDice === "3d6" ? { count: 3, faces: 6, offset: 0 } : { count: 1, faces: 10, offset: 0 };
}

export function explodes({ as2020 }: AttackValues, options: Options): boolean {
  return as2020 === true && attackDice(options).faces === 10;
}

export function isFumble({ fumbles }: AttackValues, roll: number): boolean {
  return fumbles === true && roll === 1;
}

export function dealsFullDamage({ fullAtPointBlank, difficulty = Infinity }: AttackValues): boolean {
  return fullAtPointBlank === true && difficulty <= RANGE.pointBlank;
}

function burstBonus(values: AttackValues): number {
  if (values.as2020 !== true) return BURST;
  const difficulty = numberOf(values, "difficulty");
  return difficulty > RANGE.pointBlank && difficulty <= RANGE.medium ? BURST : 0;
}

function autoBonus(values: AttackValues, rounds: number): number {
  const difficulty = numberOf(values, "difficulty");
  if (values.as2020 === true && difficulty <= RANGE.pointBlank) return 0;
  return Math.floor(rounds / 10) * (difficulty <= RANGE.close ? 1 : -1);
}

export function fireOf({ fire, melee }: AttackValues): (typeof FIRE_MODES)[number] {
  const mode = FIRE_MODES.find((each) => each === fire) ?? "single";
  return melee === true && mode !== "semi" ? "single" : mode;
}

/** This target's share of full auto, odd rounds first. */
export function roundsAt(shot: Shot): number {
  return shareOf(numberOf(shot.values, "rounds"), shot);
}

function baseOf(values: AttackValues): number {
  return numberOf(values, "ref") + numberOf(values, "skill", 0) + numberOf(values, "accuracy", 0);
}

function calledPenalty(part: Part, base: number, { edition }: Options): number {
  // Halving a base below zero would reward the called shot.
  if (edition === "2013") return -Math.ceil(Math.max(base, 0) / 2);
  return edition === "2020" ? CALLED_IN_2020 : (part.aim ?? 0);
}

/** What changes the base, for a shot that is called at a part or is not. */
export function modifiers({ shot, options, situationalModifiers }: Situation, called: Part | undefined): Modifier[] {
  const { values } = shot;
  const fire = fireOf(values);
  const all: Modifier[] = [];
  const add = (name: Text, amount: number): void => {
    if (amount !== 0) all.push({ name, amount });
  };
  if (called) {
    add(text("fuzion.modifier.called", { part: partName(called) }), calledPenalty(called, baseOf(values), options));
    if (fire === "semi" && numberOf(values, "shots", shot.count) > 1) add(text("fuzion.modifier.semi"), CALLED_AGAIN);
  } else if (fire === "burst") {
    add(text("fuzion.modifier.burst"), burstBonus(values));
  } else if (fire === "auto") {
    const rounds = roundsAt(shot);
    add(text("fuzion.modifier.auto", { rounds }), autoBonus(values, rounds));
  }
  add(text("field.situation"), values.situation ?? 0);
  add(text("field.modifier"), values.modifier ?? 0);
  return [...all, ...activeModifiers(situationalModifiers)];
}

/** What the dice are added to. */
export function bonusOf(situation: Situation, called: Part | undefined): number {
  return modifiers(situation, called).reduce((sum, { amount }) => sum + amount, baseOf(situation.shot.values));
}

export function coverAgainst({ values, cover }: Shot): string[] {
  return values.melee === true ? [] : cover;
}

export function behindCover(shot: Shot, { id }: Part): boolean {
  return coverAgainst(shot).includes(id);
}

/** Cover that has been given no stopping power stops everything. */
export function stopped(shot: Shot, part: Part): boolean {
  return behindCover(shot, part) && shot.values.coverPower === undefined;
}
