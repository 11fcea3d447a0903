import type { BodyPlan } from "./body-plan.ts";
import { MissingNumber, type Values } from "./field.ts";
import type { Situation, Victim } from "./ruleset.ts";
import type { Shot } from "./shot.ts";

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
  const figure = { plan, conditions: [] };
  return { shot: bareShot(shot), options, attacker: figure, target: figure, bystanders: [], offers: [] };
}

/** A victim who is nothing but these numbers. */
export function bareVictim(plan: BodyPlan, stats: Record<string, number | undefined>): Victim {
  const stat = (id: string): number => {
    const value = stats[id];
    if (value === undefined) throw new MissingNumber("victim", id);
    return value;
  };
  return { plan, conditions: [], stat, defences: () => [], gear: () => undefined };
}
