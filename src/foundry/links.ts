import { outsideCondition } from "../rules/conditions/condition.ts";
import { lookUp } from "./documents.ts";

/** The uuid of the Active Effect, item or RollTable that a condition stands for. */
export function linkedUuid(condition: string): string | undefined {
  const { link, table } = outsideCondition(condition);
  return link ?? table;
}

/** Whether a condition links to something that has been deleted, or whose compendium is no longer there. */
export function isLinkGone(condition: string): boolean {
  const uuid = linkedUuid(condition);
  // A compendium's index lists an item, and not the effects on it.
  return uuid !== undefined && !lookUp(uuid.replace(/^(Compendium(?:\.[^.]+){4})\..+/, "$1"));
}
