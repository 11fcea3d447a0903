import { findPart, isMachine, type Part, partOrdered, WHOLE_BODY } from "../body/body-plan.ts";
import { DEAD, UNCONSCIOUS } from "../conditions/condition.ts";
import { isCertainDeath } from "./effects.ts";
import { type InflictedCondition, type Consequence, type Injury, isBlocked } from "./injury.ts";
import { shortened } from "../values/limits.ts";
import { partConsequences } from "./part-effects.ts";
import type { DamageContext, Dice, CreatureSnapshot, Ruleset, Situation } from "../ruleset.ts";
import { conditionById, isGivable } from "../rulesets.ts";
import type { Hurt, Shot, LocationResult } from "../attack/shot.ts";
import { Refusal, type Text, text } from "../values/text.ts";

export function hurtOf(ruleset: Ruleset, { hurt, values }: Pick<Shot, "hurt" | "values">): Hurt | undefined {
  return hurt ?? ruleset.area.hurtOf(values);
}

/** Whether it lands on those whom it reaches, whatever their cover, and not where an attack roll says. */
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

/** A condition on the part where it is one of a part's, for as long as `turns` say. */
export function inflictedBy({ id, turns }: NonNullable<Hurt["condition"]>, part: Part | undefined): InflictedCondition {
  return {
    condition: id,
    ...(conditionById(id).local && part && { part: part.id }),
    ...(turns && { duration: { formula: turns, unit: "turns" } }),
  };
}

function isFatal({ consequences }: Injury): boolean {
  return consequences.some(({ save, brings }) => !save && brings[0]?.condition === DEAD.id);
}

/** A death leaves no room for a plan's effects. If one of those kills too, the death no longer rests on the wounds. */
function withPlanEffects(ruleset: Ruleset, { victim }: DamageContext, struck: Injury): Consequence[] {
  const { consequences } = struck;
  if (!isFatal(struck)) return [...consequences, ...partConsequences(ruleset, victim, struck)];
  const killsToo = partConsequences(ruleset, victim, struck, isCertainDeath).length > 0;
  return killsToo ? consequences.map((each) => ({ ...each, byWounds: false })) : consequences;
}

/** What a blow does, with its hurt's condition, to a victim who has made the hurt's save or not. */
export function injuryOf(ruleset: Ruleset, context: DamageContext, isSaved: boolean, dice: Dice): Injury {
  const { save, condition } = hurtOf(ruleset, context.shot) ?? {};
  const damage = !isSaved ? context.damage : save?.success === "half" ? Math.floor(context.damage / 2) : 0;
  const struck = ruleset.damage.injure({ ...context, damage }, dice);
  // Some parts suffer from any hit, however light, but this one was avoided.
  if (isSaved && save?.success === "none") return { ...struck, consequences: [] };
  const injury = { ...struck, consequences: withPlanEffects(ruleset, context, struck) };
  // Only the GM's own word puts a machine to sleep.
  const isSleepless =
    context.shot.kind === "attack" && condition?.id === UNCONSCIOUS.id && isMachine(context.victim.plan);
  if (!condition || isSaved || isBlocked(injury) || isFatal(injury) || context.location.further || isSleepless)
    return injury;
  const brings = [inflictedBy(condition, findPart(context.victim.plan, injury.part))];
  return { ...injury, consequences: [...injury.consequences, { key: "hurt", reason: text("hurt.reason"), brings }] };
}

/** Refuses a condition that cannot be given by hand. */
export function requireCondition(id: string): void {
  if (id === "") throw new Refusal("hurt.pickCondition");
  if (!isGivable(id)) throw new Refusal("hurt.noCondition", { condition: shortened(id) });
}
