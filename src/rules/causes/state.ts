import { DEAD, type HeldCondition, isStance, UNCONSCIOUS } from "../condition.ts";
import { groupBy } from "../group-by.ts";
import { conditionById, rulesetById } from "../rulesets.ts";
import { type Text, text } from "../text.ts";
import { asCondition, type Cause, type ConditionCause } from "./cause.ts";

// The one picture of a victim. It is pure, so that a card can work out what hits not yet applied would leave.

/** A condition on a part, which is there once however many causes it has. */
export interface Held {
  condition: string;
  part: string | undefined;
  causes: readonly Cause[];
  /** The cause that says how long it lasts. */
  lead: Cause;
}

export interface VictimState {
  held: Held[];
  /** The same, as the rules read it. */
  conditions: HeldCondition[];
  isDead: boolean;
  /** Dead or unconscious, and so in nobody's way and in no fight. */
  isDown: boolean;
}

/** A linked actor's tokens each have their own cover. */
export function conditionKey(cause: Cause): string {
  const which = cause.kind === "cover" ? cause.token : asCondition(cause)?.item;
  return [cause.condition, cause.part, which].join("/");
}

/** The longest cause, unless one has a sequel: then the first to bring it. */
export function leadOf(causes: readonly [Cause, ...Cause[]]): Cause {
  const left = (cause: Cause): number => cause.clock?.left ?? (asCondition(cause)?.asked ? 0 : Number.MAX_VALUE);
  const [due] = causes.filter((cause) => asCondition(cause)?.sequel).sort((a, b) => left(a) - left(b));
  return due ?? causes.reduce((longest, cause) => (left(cause) > left(longest) ? cause : longest));
}

/** What is left once some causes get medical attention, which may also relieve what came with them. */
export function afterTreating(causes: readonly Cause[], treated: readonly Cause[]): Cause[] {
  let left = [...causes];
  for (const { id, condition, ruleset } of treated) {
    const { treat } = rulesetById(ruleset);
    const { group } = asCondition(left.find((cause) => cause.id === id)) ?? {};
    const isAlong = (cause: Cause): cause is ConditionCause =>
      cause.kind === "condition" && (cause.group ?? cause.id) === (group ?? id) && cause.condition !== DEAD.id;
    left = treat
      ? [...left.filter((cause) => !isAlong(cause)), ...treat(condition, left.filter(isAlong))]
      : left.filter((cause) => cause.id !== id);
  }
  return left;
}

/** The causes as healing has left them: without the cured, and with what their cure relieves. */
export function afterCures(causes: readonly Cause[]): Cause[] {
  return afterTreating(
    causes,
    causes.filter((cause) => asCondition(cause)?.curedBy !== undefined),
  );
}

export function stateFrom(causes: readonly Cause[]): VictimState {
  const active = afterCures(causes).filter(({ disabled }) => !disabled);
  const held = [...groupBy(active, conditionKey).values()].map((group): Held => {
    const lead = leadOf(group);
    return { condition: lead.condition, part: lead.part, causes: group, lead };
  });
  const statuses = held.map(({ condition }) => conditionById(condition).status);
  return {
    held,
    conditions: held.map(({ condition, part }) => (part === undefined ? { condition } : { condition, part })),
    isDead: statuses.includes(DEAD.status),
    isDown: statuses.includes(DEAD.status) || statuses.includes(UNCONSCIOUS.status),
  };
}

/** Finds a condition by the id of its effect or of any of its causes. */
export function heldById({ held }: { held: readonly Held[] }, id: string): Held | undefined {
  return (
    held.find(({ causes }) => causes.some((cause) => cause.id === id)) ??
    held.find(({ causes }) => causes.some(({ effect }) => effect === id))
  );
}

/** Why a condition cannot be ended by hand now. */
export function obstacleTo({ held }: VictimState, { condition, causes }: Held): Text | undefined {
  const { remedy } = conditionById(condition);
  const forbidding = held.find((other) => remedy && conditionById(other.condition).forbids?.includes(remedy));
  if (forbidding) return text("conditions.notWhile", { condition: text(`condition.${forbidding.condition}.name`) });
  return causes.some((cause) => cause.kind === "sheet" && !cause.clears) ? text("conditions.needsHealing") : undefined;
}

/** Whether a condition takes its owner out of the action. */
export function stopsActing({ condition, part }: Held): boolean {
  return conditionById(condition).stops === true && part === undefined;
}

export function ownerMayEnd({ condition }: Held): boolean {
  const { remedy } = conditionById(condition);
  return isStance(condition) || remedy === "stand-up" || remedy === "pick-up";
}

/** The harm that is worth listing: what the module brought, and of the dead only their death. */
export function harmOf({ held, isDead }: VictimState): Held[] {
  return held.filter(
    ({ condition, causes }) =>
      (isDead ? condition === DEAD.id : !isStance(condition)) && causes.some(({ kind }) => kind !== "status"),
  );
}

/** What holds an actor back in a fight. */
export function hindrances(state: VictimState): Held[] {
  return harmOf(state).filter(({ condition }) => !conditionById(condition).quiet);
}
