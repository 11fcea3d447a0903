import type { Actor } from "../../client/actor.ts";
import { itemsOf } from "../play.ts";

interface Effect {
  type: string;
  /** Several are separated by commas. */
  target: string;
  value: number;
  when?: string;
}

/** The sum of one type of effect. One with a `when` is a tick box in the real dialog, and is left unticked here. */
export function fromFeatures(actor: Actor, type: string, ...targets: string[]): number {
  return itemsOf(actor, "feature")
    .flatMap(({ system }) => (system.active === false ? [] : ((system.effects ?? []) as Effect[])))
    .filter((effect) => effect.type === type && !effect.when)
    .filter(({ target }) => target.split(",").some((key) => ["all", ...targets].includes(key.trim())))
    .reduce((sum, { value }) => sum + value, 0);
}
