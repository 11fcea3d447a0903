import { type BodyPlan, isOwnPlan, type Part, partsAt } from "../../body/body-plan.ts";
import { locationDice, rollLocation, spread } from "../../body/location-dice.ts";
import type { Dice, CreatureSnapshot } from "../../ruleset.ts";
import { partLike } from "./bodies.ts";
import type { AttackValues, Options } from "./fields.ts";
import { weaponIs } from "./weapons.ts";

/** Each band of a facing's d100 table: its last roll, and a roll that hits the same part from the front. */
const [HIND, FORE, TORSO, WING, HEAD, HORN] = [1, 7, 41, 72, 86, 97];
const FACINGS: Partial<Record<string, Record<number, number>>> = {
  side: { 18: HIND, 36: FORE, 50: TORSO, 62: WING, 80: TORSO, 95: HEAD, 100: HORN },
  back: { 40: HIND, 76: TORSO, 88: WING, 98: HEAD, 100: HORN },
  above: { 10: HIND, 20: FORE, 40: TORSO, 60: WING, 79: TORSO, 94: HEAD, 100: HORN },
};
const MELEE_BONUS = 10;
const REROLLS = 20;

/** The part that every uncalled shot hits, unless the table is rolled. */
function usualPart(plan: BodyPlan, options: Options): Part | undefined {
  const torso = partLike(plan, "torso");
  if (!plan.parts.some(({ rolls }) => rolls)) return torso ?? plan.parts[0];
  return options.randomLocation === true ? undefined : torso;
}

function partsFor(plan: BodyPlan, die: number, values: AttackValues): Part[] {
  if (isOwnPlan(plan)) return partsAt(plan, die);
  const roll = Math.min(100, die + (weaponIs(values, "melee") ? MELEE_BONUS : 0));
  const band = Object.entries(FACINGS[String(values.facing)] ?? {}).find(([last]) => roll <= Number(last));
  return partsAt(plan, band?.[1] ?? roll).filter(({ side }) => side !== (roll % 2 === 1 ? "right" : "left"));
}

function isGone({ conditions }: CreatureSnapshot, { id }: Part): boolean {
  return conditions.some(({ condition, part }) => condition === "maimed" && part === id);
}

/** Where an uncalled shot lands. A maimed part is rolled again. */
export function locate(
  creature: CreatureSnapshot,
  values: AttackValues,
  options: Options,
  dice: Dice,
  key: string,
): Part | undefined {
  const { plan } = creature;
  let part = usualPart(plan, options);
  if (part) return part;
  for (let attempt = 0; attempt <= REROLLS && (!part || isGone(creature, part)); attempt++) {
    const parts = partsFor(plan, rollLocation(plan, dice, `${key}-location-${attempt}`), values);
    part = parts[parts.length > 1 ? dice(`${key}-side-${attempt}`, `1d${parts.length}`) - 1 : 0];
  }
  return part;
}

/** The exact share of uncalled hits that each part takes. */
export function shares(creature: CreatureSnapshot, values: AttackValues, options: Options): (part: Part) => number {
  const { plan } = creature;
  const usual = usualPart(plan, options);
  if (usual) return (part) => Number(part === usual);
  const landings = [...spread(locationDice(plan))]
    .flatMap(([die, chance]) =>
      partsFor(plan, die, values).map((part, _, { length }) => ({ part, share: chance / length })),
    )
    .filter(({ part }) => !isGone(creature, part));
  const total = (some: typeof landings): number => some.reduce((sum, { share }) => sum + share, 0);
  return (part) => total(landings.filter((each) => each.part === part)) / (total(landings) || 1);
}
