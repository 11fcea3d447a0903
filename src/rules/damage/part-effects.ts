import { type BodyPlan, effectsOf, findPart } from "../body/body-plan.ts";
import { outsideCondition } from "../conditions/condition.ts";
import { isOfType, typesIn } from "./damage-types.ts";
import { numberFrom, workedOut } from "./effect-formulas.ts";
import { consequencesOf, type Effect, type PartEffect, reaches, type Requirement } from "./effects.ts";
import { type Consequence, type Injury, stepFrom, woundOf } from "./injury.ts";
import type { Shot } from "../attack/shot.ts";
import type { Creature, DamageContext, Dice, Ruleset } from "../ruleset.ts";
import { conditionById } from "../rulesets.ts";
import { valueByRole } from "../values/field.ts";
import { Refusal, type Text, text } from "../values/text.ts";

/** The key of a plan's consequence begins with one of these: the second if it rests on a part's total. */
export const ROW_KEY = "row-";
export const TOTAL_KEY = "total-";

export function hasTotals(plan: BodyPlan): boolean {
  return plan.parts.some((part) => effectsOf(plan, part).some(({ threshold }) => threshold.total));
}

/** The victim with an injury, whoever takes its damage. */
export function afterInjury({ health }: Ruleset, victim: Creature, injury: Injury): Creature {
  const steps = injury.leftToSystem ? [{ resource: health.resource, by: -injury.damage, floor: 0 }] : injury.changes;
  return {
    ...victim,
    stat(id): number {
      const step = steps.find(({ resource }) => resource === id);
      return step ? stepFrom(victim.stat(id), step) : victim.stat(id);
    },
    woundOn: (part) => (victim.woundOn?.(part) ?? 0) + (part === injury.part ? injury.damage : 0),
  };
}

function isCriticalHit(ruleset: Ruleset, { shot, location }: Pick<DamageContext, "shot" | "location">): boolean {
  return shot.described?.critical ?? shot.dealt?.critical ?? ruleset.damage.isCritical?.(location) ?? false;
}

export function damageTypesOf(ruleset: Ruleset, shot: Shot): string[] {
  if (shot.described?.damageType !== undefined) return [shot.described.damageType];
  const kind = valueByRole(ruleset.attack.fields, "damageKind", shot.values);
  return [...shot.damageTypes, ...typesIn(shot.damage ?? ""), ...(typeof kind === "string" ? [kind] : [])];
}

function fells(ruleset: Ruleset, context: DamageContext, injury: Injury): boolean {
  if (context.fells) return context.fells(injury);
  const left = (creature: Creature): number => ruleset.health.left(creature)?.now ?? Infinity;
  return left(context.victim) > 0 && left(afterInjury(ruleset, context.victim, injury)) <= 0;
}

/** Why a hit meets a requirement. Undefined if it does not. */
function whyMet(requirement: Requirement, ruleset: Ruleset, context: DamageContext, injury: Injury): Text | undefined {
  const { shot, part, location } = context;
  switch (requirement.kind) {
    case "critical":
      return isCriticalHit(ruleset, context) ? text("card.critical") : undefined;
    case "aimed":
      return shot.aim === part.id && location.bystander === undefined ? text("partEffect.reason.aimed") : undefined;
    case "fells":
      return fells(ruleset, context, injury) ? text("partEffect.reason.fells") : undefined;
    case "damageType": {
      const types = damageTypesOf(ruleset, shot);
      const type = requirement.anyOf.find((wanted) => types.some((each) => isOfType(each, wanted)));
      return type === undefined ? undefined : text("partEffect.reason.damageType", { type });
    }
  }
}

type PlanThreshold = Extract<Effect["threshold"], { points: number } | { from: number }>;

type Row = Effect & Pick<Consequence, "key" | "reason">;

/** Whether `row` is sure to bring all that `other` would: a roll on the same table, or as high a value for as long. */
function covers(row: Row, other: Row): boolean {
  // A row that rests on a total can come and go by itself, when an earlier hit is undone.
  if (row.save || row.condition !== other.condition || [row, other].some(({ key }) => key.startsWith(TOTAL_KEY)))
    return false;
  if (outsideCondition(row.condition).table) return true;
  const terms = ({ duration, ongoing }: Row): string => JSON.stringify([duration, ongoing]);
  return row.value !== undefined && row.value >= (other.value ?? 0) && terms(row) === terms(other);
}

/** Leaves out each row that another covers. Of two that cover each other, the first stays. */
function withoutRepeats(rows: Row[]): Row[] {
  return rows.filter((row, index) =>
    rows.every((other, at) => at === index || !covers(other, row) || (at > index && covers(row, other))),
  );
}

/** Names an effect as the editor does, where those for a region or for any part are counted apart from a part's own. */
function skippedNote({ effects = [] }: BodyPlan, effect: PartEffect, index: number, why: Text): Text {
  const shared = effects.find((each) => each === effect);
  if (!shared) return text("partEffect.skipped.note", { number: index + 1, why });
  const number = effects.filter(({ on }) => on === shared.on).indexOf(shared) + 1;
  return text("partEffect.skipped.shared", { where: text(`partEffect.on.${shared.on}`), number, why });
}

/** What the body plan brings on the part that took an injury, and why any effect had to be left out. */
export function partEffects(
  ruleset: Ruleset,
  context: DamageContext,
  injury: Injury,
  dice: Dice,
  isWanted: (effect: PartEffect) => boolean = (): boolean => true,
): { consequences: Consequence[]; skipped: Text[] } {
  const { victim } = context;
  const part = findPart(victim.plan, injury.part);
  const { damage } = injury;
  const skipped: Text[] = [];
  if (!part || damage <= 0) return { consequences: [], skipped };
  const maximum = (): number => ruleset.health.maximum(victim, part);
  const stat = (id: string): number => {
    const { chance } = ruleset.saves.on(victim, id);
    const wound = woundOf(injury);
    return id === ruleset.health.resource && wound ? stepFrom(chance, wound) : chance;
  };
  const totals = (): { before: number; after: number } => ({
    before: ruleset.health.taken(victim, part),
    after: ruleset.health.taken(afterInjury(ruleset, victim, injury), part),
  });
  const hit = { part: part.id, damage, maximum, stat, totals, isCritical: isCriticalHit(ruleset, context) };

  const whyReached = (threshold: PlanThreshold): Text => {
    if ("points" in threshold) {
      const { points } = threshold;
      return threshold.total
        ? text("partEffect.reason.totalPoints", { total: totals().after, points })
        : text("partEffect.reason.points", { damage, points });
    }
    if (hit.isCritical && threshold.orCritical) return text("card.critical");
    const share = { percent: threshold.from, max: maximum() };
    return threshold.total
      ? text("partEffect.reason.totalFrom", { total: totals().after, ...share })
      : text("partEffect.reason.from", { damage, ...share });
  };

  const judge = (effect: PartEffect, index: number): Row[] => {
    const { requires = [], threshold: written } = effect;
    const met = requires.flatMap((requirement) => whyMet(requirement, ruleset, context, injury) ?? []);
    if (met.length < requires.length) return [];
    const key = `${written.total ? TOTAL_KEY : ROW_KEY}${index}`;
    const ownDice: Dice = (name, formula) => dice(`${key}-${name}`, formula);
    const working = { context, damage, stat, dice: ownDice };
    const threshold =
      "points" in written
        ? { ...written, points: Math.max(1, numberFrom(written.points, "points", working)) }
        : written;
    if (!reaches(threshold, hit)) return [];
    const isAnyDamage = "points" in written && written.points === 1 && !written.total;
    const reasons = isAnyDamage && met.length > 0 ? met : [...met, whyReached(threshold)];
    const reason = reasons.reduce((first, next) => text("partEffect.reason.both", { first, next }));
    const { local, drops } = conditionById(effect.condition);
    const worked = workedOut(effect, working);
    // What the GM wrote for the felling blow comes, however brief. A save is judged on the card, as it may be rolled later.
    const isForFelling = requires.some(({ kind }) => kind === "fells");
    const isMoot = !effect.save && !isForFelling && ruleset.aftermath.isMootAtZero?.(worked, false);
    // Damage that is left to be taken by hand may be off the sheet already, so it is not known to fell.
    if (isMoot && (context.fells !== undefined || !injury.leftToSystem) && fells(ruleset, context, injury)) return [];
    return [{ ...worked, threshold, local: local ?? drops ?? false, key, reason }];
  };

  const rows = effectsOf(victim.plan, part).flatMap((effect, index) => {
    try {
      return isWanted(effect) ? judge(effect, index) : [];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      skipped.push(skippedNote(victim.plan, effect, index, error.text));
      return [];
    }
  });
  return { consequences: consequencesOf(withoutRepeats(rows), hit, ({ key, reason }) => ({ key, reason })), skipped };
}
