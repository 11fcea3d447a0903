import type { BodyPlan, Part } from "../../body/body-plan.ts";
import type { ConditionOnPart, StandingCondition } from "../../conditions/condition.ts";
import { MissingNumber } from "../../values/field.ts";
import type { Change } from "../../damage/injury.ts";
import type { WoundCount } from "../../health/health.ts";
import type { CreatureSnapshot, Creature, WoundLimits } from "../../ruleset.ts";
import { CONTAINERS, partLike, WEAPONS } from "./bodies.ts";
import { dtStat, hearingResource, woundResource } from "./own-parts.ts";

const COUNTS_ON: Partial<Record<string, string>> = {
  eye: "head",
  heart: "torso",
  genitals: "torso",
  "cutie-mark": "torso",
};
const NEVER_CRIPPLED = ["ear", "mane", "tail"];

/** One hit of this many wounds blinds an eye. */
export const BLINDING_WOUNDS = 2;

/** The part whose wounds and DT count for this one. */
export function poolOf(plan: BodyPlan, part: Part): Part {
  return partLike(plan, COUNTS_ON[part.like]) ?? part;
}

export function isVital({ like }: Part): boolean {
  return ["head", "torso"].includes(COUNTS_ON[like] ?? like);
}

export function isGear({ like }: Part): boolean {
  return CONTAINERS.includes(like) || WEAPONS.includes(like);
}

export function countsWounds(plan: BodyPlan, part: Part): boolean {
  return !isGear(part) && poolOf(plan, part).id === part.id;
}

function limitsOf({ plan, woundLimits }: Creature, part: Part): WoundLimits | undefined {
  return woundLimits?.(woundResource(plan, poolOf(plan, part)));
}

function woundsToCripple(victim: Creature, part: Part): number {
  return limitsOf(victim, part)?.cripple ?? victim.stat("endurance") / 2;
}

export function cripples(victim: Creature, part: Part, wounds: number): boolean {
  return wounds > 0 && wounds >= woundsToCripple(victim, part);
}

export function woundsToMaim(victim: Creature, part: Part): number {
  return limitsOf(victim, part)?.maim ?? victim.stat("endurance");
}

export function maims(victim: Creature, part: Part, wounds: number): boolean {
  return wounds > 0 && wounds >= woundsToMaim(victim, part);
}

export function woundCount(victim: Creature, part: Part): WoundCount | undefined {
  if (!countsWounds(victim.plan, part)) return undefined;
  const known = { count: victim.stat(woundResource(victim.plan, part)), isVital: isVital(part) };
  try {
    return { ...known, cripple: woundsToCripple(victim, part), maim: woundsToMaim(victim, part) };
  } catch (error) {
    if (error instanceof MissingNumber) return known;
    throw error;
  }
}

export function statsFor(plan: BodyPlan, part: Part): string[] {
  const pool = poolOf(plan, part);
  return isGear(part) ? [] : [woundResource(plan, pool), dtStat(plan, pool)];
}

export function suffers({ conditions }: CreatureSnapshot, ...ids: string[]): boolean {
  return conditions.some(({ condition }) => ids.includes(condition));
}

/** How many parts of a kind are out of use. A maimed part hampers as a crippled one does. */
export function disabled(
  { plan, conditions }: CreatureSnapshot,
  kind: string,
  states = ["crippled", "maimed"],
): number {
  const hurt = conditions.filter(({ condition }) => states.includes(condition));
  return plan.parts.filter(({ id, like }) => like === kind && hurt.some(({ part }) => part === id)).length;
}

export function maimed(creature: CreatureSnapshot, kind: string): number {
  return disabled(creature, kind, ["maimed"]);
}

/** The change that records a maimed ear's loss of hearing, which outlasts its wounds. */
export function deafening(victim: Creature, part: Part, wounds: number): Change[] {
  if (part.like !== "ear" || !maims(victim, part, wounds)) return [];
  const resource = hearingResource(victim.plan, part);
  return victim.stat(resource) > 0 ? [] : [{ resource, by: 1 }];
}

/** The deafness that maimed ears have left. The GM can end it once no ear is maimed. */
function hearingLoss({ plan, stat }: Creature, parts: readonly ConditionOnPart[]): StandingCondition[] {
  const isMaimed = ({ id }: Part): boolean =>
    parts.some(({ condition, part }) => condition === "maimed" && part === id);
  const lost = plan.parts.filter(
    (ear) => ear.like === "ear" && (isMaimed(ear) || stat(hearingResource(plan, ear)) > 0),
  );
  if (lost.length === 0) return [];
  const condition = lost.length > 1 ? "deaf" : "hard-of-hearing";
  return [lost.some(isMaimed) ? { condition } : { condition, clears: lost.map((ear) => hearingResource(plan, ear)) }];
}

export function derived(victim: Creature): StandingCondition[] {
  const { plan } = victim;
  const conditions = plan.parts.flatMap((part): ConditionOnPart[] => {
    if (!countsWounds(plan, part)) return [];
    const wounds = victim.stat(woundResource(plan, part));
    if (!isVital(part) && maims(victim, part, wounds)) return [{ condition: "maimed", part: part.id }];
    const limits = limitsOf(victim, part);
    if (!limits && NEVER_CRIPPLED.includes(part.like)) return [];
    const crippled = limits?.isCrippled === true || cripples(victim, part, wounds) || maims(victim, part, wounds);
    return crippled ? [{ condition: "crippled", part: part.id }] : [];
  });
  conditions.push(...hearingLoss(victim, conditions));
  if (disabled({ plan, conditions }, "wing") > 0) conditions.push({ condition: "grounded" });
  return conditions;
}

/** Whether a wound on the pool also raises this resource, as where a sheet has one count for both wings. */
export function raises({ plan, isOneNumber }: Creature, pool: Part, resource: string): boolean {
  const own = woundResource(plan, pool);
  return resource === own || isOneNumber?.(resource, own) === true;
}

/** The derived conditions that more wounds on a pool would add. */
export function gained(victim: Creature, pool: Part, wounds: number): ConditionOnPart[] {
  const before = derived(victim);
  const stat = (id: string): number => victim.stat(id) + (raises(victim, pool, id) ? wounds : 0);
  return derived({ ...victim, stat }).filter(
    (now) => !before.some(({ condition, part }) => condition === now.condition && part === now.part),
  );
}
