import type { BodyPlan, Part } from "../body/body-plan.ts";
import type { Change } from "../damage/injury.ts";
import type { Creature } from "../ruleset.ts";
import type { Text } from "../values/text.ts";

/** How far somebody is from dying. */
export interface HealthLeft {
  now: number;
  max: number;
  /** The vital part that is nearest to killing, where wounds are counted by part. */
  part?: string;
}

/** A part's wounds, and how many cripple and maim it, where those are known. A vital part that is maimed kills. */
export interface WoundCount {
  count: number;
  cripple?: number;
  maim?: number;
  isVital: boolean;
}

export interface Wound {
  amount: number;
  severity: "light" | "serious" | "grave";
  /** Present where the rules count each part's wounds. */
  counted?: WoundCount;
}

/** How a game keeps health: in one pool (`pool.ts`), or as a count of wounds on each part (`by-part.ts`). */
export interface Health {
  /** The main resource: the one that most hits change, and that a game system may have taken damage from already. */
  resource: string;
  /** The stat that holds the main resource's maximum, if it has one. */
  maxStat: string | undefined;
  /** What remembers each part's wounds: our health log, or resources of the part's own. */
  woundsIn: "log" | "resources";
  /** Undefined while a number is lacking. */
  left: (creature: Creature) => HealthLeft | undefined;
  /** The hurt parts by id. `logged` gives what each has taken of the main resource, by the health log. */
  wounds: (creature: Creature, logged: () => Record<string, number>) => Map<string, Wound>;
  /** The damage of which an effect's threshold is a share. */
  maximum: (victim: Creature, part: Part) => number;
  /** What a healing changes. `part` is a part's id, or one of the `spreads`. */
  heal: (patient: Creature, amount: number, part: string | undefined) => Change[];
  /** The ways to spread a healing over the body. The one with the empty id is used when no part is named. */
  spreads: readonly [id: string, label: Text][];
  canHeal: (plan: BodyPlan, part: Part) => boolean;
}

export function severityOf(amount: number, least: { serious: number; grave: number }): Wound["severity"] {
  if (amount >= least.grave) return "grave";
  return amount >= least.serious ? "serious" : "light";
}
