import { findPart, isMachine, type Part, partOrdered, WHOLE_BODY, wholeBody } from "./body-plan.ts";
import { DEAD, UNCONSCIOUS } from "./condition.ts";
import { isCertainDeath } from "./effects.ts";
import { type Affliction, type Consequence, type Injury, isBlocked } from "./injury.ts";
import { shortened } from "./limits.ts";
import { atRandom } from "./location-dice.ts";
import { partConsequences } from "./part-effects.ts";
import type { Blow, Dice, Figure, Ruleset, Situation } from "./ruleset.ts";
import { conditionById, isGivable } from "./rulesets.ts";
import type { Hurt, Shot, Strike } from "./shot.ts";
import { Refusal, type Text, text } from "./text.ts";

export function hurtOf(ruleset: Ruleset, { hurt, values }: Pick<Shot, "hurt" | "values">): Hurt | undefined {
  return hurt ?? ruleset.hurtOf?.(values);
}

/** Whether it lands on those whom it reaches, whatever their cover, and not where an attack roll says. */
export function isSweeping(ruleset: Ruleset, shot: Shot): boolean {
  return shot.kind === "damage" || Boolean(hurtOf(ruleset, shot)?.radius);
}

function partsHurt(ruleset: Ruleset, { shot, options }: Situation, figure: Figure, dice: Dice, key: string): Part[] {
  const { part } = hurtOf(ruleset, shot) ?? {};
  const named = part === WHOLE_BODY ? undefined : partOrdered(figure.plan, part);
  if (named) return [named];
  if (ruleset.partsHurt) return ruleset.partsHurt({ part, figure, values: shot.values, options }, dice, key);
  return [part === undefined || part === WHOLE_BODY ? wholeBody(figure.plan) : atRandom(figure.plan, key, dice).part];
}

/** Where a shot lands: as its ruleset says or, if it sweeps, on its target and everybody in its blast. */
export function strikesOf(ruleset: Ruleset, situation: Situation, dice: Dice): Strike[] {
  const { shot, target, bystanders } = situation;
  if (!isSweeping(ruleset, shot)) return ruleset.strike(situation, dice);
  const [thrown] = shot.kind === "damage" ? [] : ruleset.strike(situation, dice);
  const notes = thrown?.notes ?? [];
  const miss = (why: Text): Strike[] => [{ key: "shot", outcome: "miss", choices: [], notes: [why, ...notes] }];
  if (thrown?.outcome === "miss" && !shot.blast?.placed) return miss(text("blast.missed"));

  const strike = (figure: Figure, key: string, why: Text[], bystander?: number): Strike[] =>
    partsHurt(ruleset, situation, figure, dice, key).map(({ id }, index) => ({
      key: index === 0 ? key : `${key}-${index}`,
      outcome: "hit",
      bystander,
      ...(index > 0 && { further: true }),
      rolled: id,
      choices: [id],
      notes: index === 0 ? why : [],
    }));
  return [
    ...(shot.blast?.outside ? miss(text("blast.outside")) : strike(target, "shot", notes)),
    ...bystanders.flatMap((each, index) =>
      each.role === "area" ? strike(each, `bystander-${index}`, [text("blast.caught")], index) : [],
    ),
  ];
}

/** A condition on the part where it is one of a part's, for as long as `turns` say. */
export function afflictionOf({ id, turns }: NonNullable<Hurt["condition"]>, part: Part | undefined): Affliction {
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
function withPlanEffects(ruleset: Ruleset, { victim }: Blow, struck: Injury): Consequence[] {
  const { consequences } = struck;
  if (!isFatal(struck)) return [...consequences, ...partConsequences(ruleset, victim, struck)];
  const killsToo = partConsequences(ruleset, victim, struck, isCertainDeath).length > 0;
  return killsToo ? consequences.map((each) => ({ ...each, byWounds: false })) : consequences;
}

/** What a blow does, with its hurt's condition, to a victim who has made the hurt's save or not. */
export function injuryOf(ruleset: Ruleset, blow: Blow, isSaved: boolean, dice: Dice): Injury {
  const { save, condition } = hurtOf(ruleset, blow.shot) ?? {};
  const damage = !isSaved ? blow.damage : save?.success === "half" ? Math.floor(blow.damage / 2) : 0;
  const struck = ruleset.injure({ ...blow, damage }, dice);
  // Some parts suffer from any hit, however light, but this one was avoided.
  if (isSaved && save?.success === "none") return { ...struck, consequences: [] };
  const injury = { ...struck, consequences: withPlanEffects(ruleset, blow, struck) };
  // Only the GM's own word puts a machine to sleep.
  const isSleepless = blow.shot.kind === "attack" && condition?.id === UNCONSCIOUS.id && isMachine(blow.victim.plan);
  if (!condition || isSaved || isBlocked(injury) || isFatal(injury) || blow.strike.further || isSleepless)
    return injury;
  const brings = [afflictionOf(condition, findPart(blow.victim.plan, injury.part))];
  return { ...injury, consequences: [...injury.consequences, { key: "hurt", reason: text("hurt.reason"), brings }] };
}

/** Refuses a condition that cannot be given by hand. */
export function requireCondition(id: string): void {
  if (id === "") throw new Refusal("hurt.pickCondition");
  if (!isGivable(id)) throw new Refusal("hurt.noCondition", { condition: shortened(id) });
}
