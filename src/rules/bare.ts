import type { BodyPlan } from "./body/body-plan.ts";
import { MissingNumber, type Values } from "./values/field.ts";
import type { Situation, Creature } from "./ruleset.ts";
import type { Shot } from "./attack/shot.ts";

/** A single shot with nothing special about it. */
export function bareShot<V = Values>(facts: Partial<Shot<NoInfer<V>>> = {}): Shot<V> {
  const single = { index: 0, count: 1, place: 0, shares: 1 };
  return { kind: "attack", ...single, values: {} as V, damageTypes: [], cover: [], ...facts };
}

/** A healthy attacker and target with nobody else around. */
export function bareSituation<V = Values, O = Values>(
  plan: BodyPlan,
  shot: Partial<Shot<NoInfer<V>>>,
  options: NoInfer<O>,
): Situation<V, O> {
  const creature = { plan, conditions: [] };
  return {
    shot: bareShot(shot),
    options,
    attacker: creature,
    target: creature,
    bystanders: [],
    situationalModifiers: [],
  };
}

/** A victim who is nothing but these numbers. */
export function bareCreature(plan: BodyPlan, stats: Record<string, number | undefined>): Creature {
  const stat = (id: string): number => {
    const value = stats[id];
    if (value === undefined) throw new MissingNumber("victim", id);
    return value;
  };
  return { plan, conditions: [], stat, defences: () => [], gear: () => undefined };
}
