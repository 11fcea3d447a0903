import * as v from "valibot";

export type Remedy = "stand-up" | "pick-up" | "wake" | "treat" | "revive";

/** Named `condition.<id>.name`, explained by `condition.<id>.hint`, and drawn as `icons/<id>.svg`. */
export interface Condition {
  id: string;
  /** The kinds of part on which it is drawn as `icons/<id>-<kind>.svg`. */
  drawnFor?: readonly string[];
  /** Foundry's nearest status, which a game system may swap for its own. */
  status?: string;
  /** It only looks like its status, and is a different thing from that status set by hand. */
  resembles?: true;
  /** It happens once and is only reported. */
  event?: true;
  /** An event that leaves a condition if something falls: the weapon on the ground, named `condition.<id>.item`. */
  drops?: true;
  /** It afflicts one part. */
  local?: true;
  /** An event that goes on to hurt its victim, on a card of its own. */
  hurts?: "blast" | "fall";
  /** Whoever gains it in the air falls. */
  grounds?: true;
  /** Whoever has it should not attack. On one part, it stops only that part. */
  stops?: true;
  /** It stays off the token and out of turn reminders. */
  quiet?: true;
  /** How it is ended by hand, labelled `remedy.<remedy>`. Standing and picking up are the owner's to do; the rest are the GM's. */
  remedy?: Remedy;
  /** The remedies that are impossible while it lasts. */
  forbids?: readonly Remedy[];
  /** It ends by itself when ten minutes pass, as lying prone does, unless its remedy is forbidden. */
  fleeting?: true;
  /** What can stop its clock, labelled `pause.<id>.start` and `pause.<id>.end`. */
  pausedBy?: string;
}

/** A condition that somebody has. */
export const ConditionOnPart = v.object({ condition: v.string(), part: v.optional(v.string()) });
export type ConditionOnPart = v.InferOutput<typeof ConditionOnPart>;

/**
 * A condition that follows from the resources. If no healing ends it, `clears` names the resources that the GM resets
 * to end it.
 */
export type StandingCondition = ConditionOnPart & { clears?: string[] };

export const DEAD: Condition = {
  id: "dead",
  status: "dead",
  stops: true,
  remedy: "revive",
  forbids: ["stand-up", "pick-up", "wake", "treat"],
};
export const UNCONSCIOUS: Condition = {
  id: "unconscious",
  status: "unconscious",
  stops: true,
  remedy: "wake",
  forbids: ["stand-up", "pick-up"],
};
export const INCAPACITATED: Condition = { id: "incapacitated", stops: true, remedy: "treat" };
export const STUNNED: Condition = { id: "stunned", status: "stun", stops: true };
export const MAIMED: Condition = { id: "maimed", local: true };
export const DROPS = { event: true, drops: true, remedy: "pick-up", fleeting: true } as const;
export const DAZED: Condition = { id: "dazed", status: "stun", resembles: true, stops: true };
export const WINDED: Condition = { ...DAZED, id: "winded" };
export const PRONE: Condition = { id: "prone", status: "prone", remedy: "stand-up", fleeting: true };
export const NUMBED: Condition = { id: "numbed", drawnFor: ["leg"], local: true };
export const ENTANGLED: Condition = { id: "entangled", status: "restrain", stops: true };
export const DROPPED: Condition = { id: "dropped", ...DROPS };
export const BLEEDING: Condition = { id: "bleeding", status: "bleeding", remedy: "treat" };

/** The conditions that any game can use. */
export const COMMON_CONDITIONS = [
  DEAD,
  UNCONSCIOUS,
  INCAPACITATED,
  STUNNED,
  DAZED,
  WINDED,
  PRONE,
  NUMBED,
  MAIMED,
  ENTANGLED,
  DROPPED,
  BLEEDING,
];

export const COVER: Condition = { id: "cover", fleeting: true };
export const AIMING: Condition = { id: "aiming", fleeting: true };

/** Whether it is cover or an aim. These are taken by choice, so they are no harm and their owner may end them. */
export function isStance(condition: string): boolean {
  return condition === COVER.id || condition === AIMING.id;
}

/**
 * Reads the id of a condition that no ruleset has: `status:<id>` is the game system's, and `own:<name>` is the GM's.
 * `link:<uuid>` is a copy of an Active Effect or an item, and `table:<uuid>` a draw from a RollTable.
 */
export function outsideCondition(id: string): Partial<Record<"status" | "own" | "link" | "table", string>> {
  return { .../^(?:status:(?<status>.+)|own:(?<own>.+)|link:(?<link>.+)|table:(?<table>.+))$/s.exec(id)?.groups };
}
