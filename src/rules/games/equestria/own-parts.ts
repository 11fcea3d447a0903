import { type BodyPlan, isOwnPlan, type Part } from "../../body/body-plan.ts";
import { endOf } from "../../body/part-words.ts";
import { PARTS, partLike } from "./bodies.ts";

// Sheets know only the built-in parts, so a GM's own part borrows the numbers of the one that it resembles.

/** Whether a leg is a foreleg or a hind leg. A built-in leg that says neither is a biped's, and counts as hind. */
function legEnd({ like, name, english = name, id }: Part): "fore" | "hind" | undefined {
  if (like !== "leg") return undefined;
  return english === undefined ? (endOf(id) ?? "hind") : endOf(english);
}

/** The built-in parts of the same kind, side and end. A body with arms has a biped's legs. */
function lookalikes(plan: BodyPlan, part: Part): string[] {
  const isBiped = partLike(plan, "arm") !== undefined;
  return PARTS.filter(
    (each) =>
      each.like === part.like &&
      (each.like !== "leg" || each.id.endsWith("-leg") === isBiped) &&
      (!part.side || !each.side || part.side === each.side) &&
      (legEnd(part) ?? legEnd(each)) === legEnd(each),
  ).map(({ id }) => id);
}

const isBuiltIn = ({ id }: Part): boolean => PARTS.some((each) => each.id === id);

const borrowed = new WeakMap<Part[], Map<string, string>>();

/**
 * By own part, the built-in part whose numbers it borrows. Each is lent once, first to the parts with the fewest to
 * choose from.
 */
function lend(plan: BodyPlan): Map<string, string> {
  const taken = new Set(plan.parts.map(({ id }) => id));
  const lent = new Map<string, string>();
  const wishes = plan.parts
    .filter((part) => !isBuiltIn(part))
    .map((part) => [part.id, lookalikes(plan, part)] as const);
  for (const [id, wanted] of wishes.sort(([, a], [, b]) => a.length - b.length)) {
    const free = wanted.find((each) => !taken.has(each));
    if (free === undefined) continue;
    taken.add(free);
    lent.set(id, free);
  }
  borrowed.set(plan.parts, lent);
  return lent;
}

/**
 * The id under which a part's wounds are counted. One with no built-in part left for it, such as a fifth leg, uses its
 * own.
 */
export function countedAs(plan: BodyPlan, part: Part): string {
  if (part.countsAs) return part.countsAs;
  return (isOwnPlan(plan) ? (borrowed.get(plan.parts) ?? lend(plan)).get(part.id) : undefined) ?? part.id;
}

export function woundResource(plan: BodyPlan, pool: Part): string {
  return `wounds-${countedAs(plan, pool)}`;
}

/**
 * The resource that is 1 once the ear has been maimed. Healing leaves it alone, and only Undo or the GM takes it back.
 */
export function hearingResource(plan: BodyPlan, ear: Part): string {
  return `deafened-${countedAs(plan, ear)}`;
}

/** The stat with a part's damage threshold (DT). Any number of parts can share one. */
export function dtStat(plan: BodyPlan, pool: Part, kind: "dt" | "naturalDt" = "dt"): string {
  const id = countedAs(plan, pool);
  if (!isOwnPlan(plan) || isBuiltIn({ ...pool, id })) return `${kind}-${id}`;
  return `${kind}-${lookalikes(plan, pool)[0] ?? lookalikes(plan, { ...pool, english: "" })[0] ?? id}`;
}
