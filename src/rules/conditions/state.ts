import { DEAD, type ConditionOnPart, isStance, UNCONSCIOUS } from "./condition.ts";
import { groupBy } from "../values/group-by.ts";
import { conditionById, rulesetById } from "../rulesets.ts";
import { type Text, text } from "../values/text.ts";
import { asCondition, type ConditionCause, type HitCause } from "./cause.ts";

// The one picture of a victim. It is pure, so that a card can work out what hits not yet applied would leave.

/** A condition on a part, which is there once however many causes it has. */
export interface ActiveCondition {
  condition: string;
  part: string | undefined;
  causes: readonly ConditionCause[];
  /** The cause that says what its value is, and how long that lasts. */
  mainCause: ConditionCause;
}

export interface ConditionState {
  active: ActiveCondition[];
  /** The same, as the rules read it. */
  conditions: ConditionOnPart[];
  isDead: boolean;
  /** Dead or unconscious, and so in nobody's way and in no fight. */
  isDown: boolean;
}

/** The key that the causes of one condition share. Each token's cover and each dropped weapon counts separately. */
export function conditionKey(cause: ConditionCause): string {
  const which = cause.kind === "cover" ? cause.token : asCondition(cause)?.item;
  return [cause.condition, cause.part, which].join("/");
}

/** The value that some causes of one condition give it, which is the highest of theirs. */
export function valueOf(causes: readonly ConditionCause[]): number | undefined {
  const values = causes.flatMap((cause) => asCondition(cause)?.value ?? []);
  return values.length > 0 ? Math.max(...values) : undefined;
}

/** Of the causes with the highest value, the longest lasting. If any has a sequel, the one whose sequel comes first. */
export function mainCauseOf(causes: readonly [ConditionCause, ...ConditionCause[]]): ConditionCause {
  const left = (cause: ConditionCause): number =>
    cause.clock?.left ?? (asCondition(cause)?.asked ? 0 : Number.MAX_VALUE);
  const [due] = causes.filter((cause) => asCondition(cause)?.sequel).sort((a, b) => left(a) - left(b));
  const highest = causes.filter((cause) => asCondition(cause)?.value === valueOf(causes));
  return due ?? highest.reduce((longest, cause) => (left(cause) > left(longest) ? cause : longest));
}

/** What is left once some causes get medical attention, which may also relieve what came with them. */
export function afterTreating(causes: readonly ConditionCause[], treated: readonly ConditionCause[]): ConditionCause[] {
  let left = [...causes];
  for (const { id, condition, ruleset } of treated) {
    const { treat } = rulesetById(ruleset).aftermath;
    const { group } = asCondition(left.find((cause) => cause.id === id)) ?? {};
    const isAlong = (cause: ConditionCause): cause is HitCause =>
      cause.kind === "condition" && (cause.group ?? cause.id) === (group ?? id) && cause.condition !== DEAD.id;
    left = treat
      ? [...left.filter((cause) => !isAlong(cause)), ...treat(condition, left.filter(isAlong))]
      : left.filter((cause) => cause.id !== id);
  }
  return left;
}

/** The causes as healing has left them: without the cured, and with what their cure relieves. */
export function afterCures(causes: readonly ConditionCause[]): ConditionCause[] {
  return afterTreating(
    causes,
    causes.filter((cause) => asCondition(cause)?.curedBy !== undefined),
  );
}

export function stateFrom(causes: readonly ConditionCause[]): ConditionState {
  const causesInForce = afterCures(causes).filter(({ disabled }) => !disabled);
  const active = [...groupBy(causesInForce, conditionKey).values()].map((group): ActiveCondition => {
    const mainCause = mainCauseOf(group);
    return { condition: mainCause.condition, part: mainCause.part, causes: group, mainCause };
  });
  const statuses = active.map(({ condition }) => conditionById(condition).status);
  return {
    active,
    conditions: active.map(({ condition, part }) => (part === undefined ? { condition } : { condition, part })),
    isDead: statuses.includes(DEAD.status),
    isDown: statuses.includes(DEAD.status) || statuses.includes(UNCONSCIOUS.status),
  };
}

/** Finds a condition by the id of its effect or of any of its causes. */
export function activeConditionById(
  { active }: { active: readonly ActiveCondition[] },
  id: string,
): ActiveCondition | undefined {
  return (
    active.find(({ causes }) => causes.some((cause) => cause.id === id)) ??
    active.find(({ causes }) => causes.some(({ effect }) => effect === id))
  );
}

/** Why a condition cannot be ended by hand now. */
export function obstacleTo({ active }: ConditionState, { condition, causes }: ActiveCondition): Text | undefined {
  const { remedy } = conditionById(condition);
  const forbidding = active.find((other) => remedy && conditionById(other.condition).forbids?.includes(remedy));
  if (forbidding) return text("conditions.notWhile", { condition: text(`condition.${forbidding.condition}.name`) });
  return causes.some((cause) => cause.kind === "sheet" && !cause.clears) ? text("conditions.needsHealing") : undefined;
}

/** Whether a condition takes its owner out of the action. */
export function stopsActing({ condition, part }: ActiveCondition): boolean {
  return conditionById(condition).stops === true && part === undefined;
}

export function ownerMayEnd({ condition }: ActiveCondition): boolean {
  const { remedy } = conditionById(condition);
  return isStance(condition) || remedy === "stand-up" || remedy === "pick-up";
}

/** The harm that is worth listing: what the module brought, and of the dead only their death. */
export function harmOf({ active, isDead }: ConditionState): ActiveCondition[] {
  return active.filter(
    ({ condition, causes }) =>
      (isDead ? condition === DEAD.id : !isStance(condition)) && causes.some(({ kind }) => kind !== "status"),
  );
}

/** What holds an actor back in a fight. */
export function hindrances(state: ConditionState): ActiveCondition[] {
  return harmOf(state).filter(({ condition }) => !conditionById(condition).quiet);
}
