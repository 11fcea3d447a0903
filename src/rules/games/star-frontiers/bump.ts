import type { BodyPlan, Part } from "../../body/body-plan.ts";
import { partsNear, rowsOf } from "../../attack/bump.ts";
import { locationDice } from "../../body/location-dice.ts";
import type { Options } from "./fields.ts";

/** Whether the attack roll names the part. A GM's table with other rolls than 0 to 9 gets dice of its own. */
export function readsDigit(plan: BodyPlan): boolean {
  const { count, faces, offset } = locationDice(plan);
  return count === 1 && faces === 10 && offset === -1;
}

export function digitOf(roll: number, options: Options): number {
  return options.digit === "ones" ? roll % 10 : Math.floor(roll / 10) % 10;
}

/** The parts within `skill` areas. On a table with dice of its own, each row is one area. */
export function inReach(plan: BodyPlan, area: number, skill: number, options: Options): Part[] {
  const areas = readsDigit(plan) ? [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] : rowsOf(plan);
  return partsNear(plan, area, skill, areas, options.wrap);
}
