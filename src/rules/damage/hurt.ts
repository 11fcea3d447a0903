import { findPart, isMachine, type Part, partOrdered, WHOLE_BODY } from "../body/body-plan.ts";
import { DEAD, UNCONSCIOUS } from "../conditions/condition.ts";
import { isCertainDeath } from "./effects.ts";
import { type InflictedCondition, type Injury, isBlocked } from "./injury.ts";
import { shortened } from "../values/limits.ts";
import { partEffects } from "./part-effects.ts";
import type { DamageContext, Dice, CreatureSnapshot, Ruleset, Situation } from "../ruleset.ts";
import { conditionById, isGivable } from "../rulesets.ts";
import type { Hurt, Shot, LocationResult } from "../attack/shot.ts";
import { Refusal, type Text, text } from "../values/text.ts";

export function hurtOf(ruleset: Ruleset, { hurt, values }: Pick<Shot, "hurt" | "values">): Hurt | undefined {
  return hurt ?? ruleset.area.hurtOf(values);
}

/** Whether a shot is direct damage or a blast. These ignore cover, and no attack roll picks their part. */
export function isSweeping(ruleset: Ruleset, shot: Shot): boolean {
  return shot.kind === "damage" || Boolean(hurtOf(ruleset, shot)?.radius);
}

function partsHurt(
  ruleset: Ruleset,
  { shot, options }: Situation,
  creature: CreatureSnapshot,
  dice: Dice,
  key: string,
): Part[] {
  const { part } = hurtOf(ruleset, shot) ?? {};
  const named = part === WHOLE_BODY ? undefined : partOrdered(creature.plan, part);
  if (named) return [named];
  return ruleset.area.partsHurt({ part, creature, values: shot.values, options }, dice, key);
}

/** Where a shot lands: as its ruleset says or, if it sweeps, on its target and everybody in its blast. */
export function locationsOf(ruleset: Ruleset, situation: Situation, dice: Dice): LocationResult[] {
  const { shot, target, bystanders } = situation;
  if (!isSweeping(ruleset, shot)) return ruleset.attack.locateHits(situation, dice);
  const [thrown] = shot.kind === "damage" ? [] : ruleset.attack.locateHits(situation, dice);
  const notes = thrown?.notes ?? [];
  const miss = (why: Text): LocationResult[] => [{ key: "shot", outcome: "miss", choices: [], notes: [why, ...notes] }];
  if (thrown?.outcome === "miss" && !shot.blast?.setByGM) return miss(text("blast.missed"));

  const locateHits = (creature: CreatureSnapshot, key: string, why: Text[], bystander?: number): LocationResult[] =>
    partsHurt(ruleset, situation, creature, dice, key).map(({ id }, index) => ({
      key: index === 0 ? key : `${key}-${index}`,
      outcome: "hit",
      bystander,
      ...(index > 0 && { further: true }),
      rolled: id,
      choices: [id],
      notes: index === 0 ? why : [],
    }));
  return [
    ...(shot.blast?.outside ? miss(text("blast.outside")) : locateHits(target, "shot", notes)),
    ...bystanders.flatMap((each, index) =>
      each.role === "area" ? locateHits(each, `bystander-${index}`, [text("blast.caught")], index) : [],
    ),
  ];
}

/** A hurt's condition as it is inflicted: on the part if it is a local one, and for `turns` if those are given. */
function inflictedBy(
  { id, turns, damage }: NonNullable<Hurt["condition"]>,
  part: Part | undefined,
): InflictedCondition {
  return {
    condition: id,
    ...(conditionById(id).local && part && { part: part.id }),
    ...(turns && { duration: { formula: turns, unit: "turns" } }),
    ...(damage && { ongoing: { formula: damage } }),
  };
}

function isFatal({ consequences }: Injury): boolean {
  return consequences.some(({ save, brings }) => !save && brings[0]?.condition === DEAD.id);
}

/**
 * The ruleset's injury with the consequences of the body plan. A fatal hit gains none. If the plan would kill too, the
 * death no longer depends on the wounds, so undoing another hit cannot lift it.
 */
function withPlanEffects(ruleset: Ruleset, context: DamageContext, struck: Injury, dice: Dice): Injury {
  const { consequences } = struck;
  if (!isFatal(struck)) {
    const { consequences: planned, skipped } = partEffects(ruleset, context, struck, dice);
    return { ...struck, consequences: [...consequences, ...planned], ...(skipped.length > 0 && { skipped }) };
  }
  const killsToo = partEffects(ruleset, context, struck, dice, isCertainDeath).consequences.length > 0;
  return killsToo ? { ...struck, consequences: consequences.map((each) => ({ ...each, byWounds: false })) } : struck;
}

/** One turn of a condition's damage. It comes from within, so it meets no armour and no part's multiplier. */
function ongoingInjury(ruleset: Ruleset, context: DamageContext, dice: Dice): Injury {
  const inside = { ...context, part: { ...context.part, multiplier: 1 } };
  const ignored = ruleset.damage.injure(inside, dice).layers.map(({ id }) => id);
  const { leftToSystem, ...injury } = ruleset.damage.injure({ ...inside, ignored }, dice);
  // No roll of the game system's will take this damage. Unless it can be asked to, the module does.
  if (leftToSystem && context.isHealthTheSystems) return { ...injury, leftToSystem };
  const changes = leftToSystem ? [{ resource: ruleset.health.resource, by: 0 - injury.damage }] : injury.changes;
  const isDeadly = ({ condition }: InflictedCondition): boolean =>
    ruleset.aftermath.turnSave?.(condition, context.options)?.brings === DEAD.id;
  return {
    ...injury,
    layers: [],
    changes: changes.filter(({ gear }) => !gear),
    // It can kill, or leave its victim dying, as any loss of health does.
    consequences: injury.consequences.filter(({ byWounds, brings }) => byWounds !== undefined || brings.some(isDeadly)),
  };
}

/** What a hit does, with its hurt's condition. `isSaved` says whether the victim made the hurt's save. */
export function injuryOf(ruleset: Ruleset, context: DamageContext, isSaved: boolean, dice: Dice): Injury {
  const { save, condition, ongoing } = hurtOf(ruleset, context.shot) ?? {};
  if (ongoing) return ongoingInjury(ruleset, context, dice);
  const afterSave = save?.success === "half" ? Math.floor(context.damage / 2) : 0;
  const damage = isSaved ? afterSave : context.damage;
  const struck = ruleset.damage.injure({ ...context, damage }, dice);
  // Some parts suffer from any hit, however light, but this one was avoided.
  if (isSaved && save?.success === "none") return { ...struck, consequences: [] };
  const injury = withPlanEffects(ruleset, context, struck, dice);
  // Only the GM's own word puts a machine to sleep.
  const isSleepless =
    context.shot.kind === "attack" && condition?.id === UNCONSCIOUS.id && isMachine(context.victim.plan);
  const isSpared = isSaved || isBlocked(injury) || isSleepless;
  // A hurt that lands on several parts brings its condition once, with the first.
  if (!condition || isSpared || isFatal(injury) || context.location.further) return injury;
  const brings = [inflictedBy(condition, findPart(context.victim.plan, injury.part))];
  return { ...injury, consequences: [...injury.consequences, { key: "hurt", reason: text("hurt.reason"), brings }] };
}

/** Refuses a condition that cannot be given by hand. */
export function requireCondition(id: string): void {
  if (id === "") throw new Refusal("hurt.pickCondition");
  if (!isGivable(id)) throw new Refusal("hurt.noCondition", { condition: shortened(id) });
}
