import type { ActorDoc } from "../../foundry/documents.ts";
import { type ConditionCause, partNameOf } from "../../rules/conditions/cause.ts";
import type { ConditionState } from "../../rules/conditions/state.ts";
import { ifKnown } from "../../rules/values/field.ts";
import { groupBy } from "../../rules/values/group-by.ts";
import type { LastingInjuryRule, Ruleset } from "../../rules/ruleset.ts";
import { RULESETS } from "../../rules/rulesets.ts";
import type { Phrase } from "../../rules/values/text.ts";
import { stateOf } from "./causes.ts";
import { asCreature } from "./creature.ts";

interface HurtPart {
  id: string;
  part: Phrase;
  causes: readonly ConditionCause[];
  ruleset: Ruleset;
  rule: LastingInjuryRule;
}

/** The parts that are badly hurt and await the roll after combat (`from`), or that have a lasting injury (`to`). */
export function partsWith({ active }: ConditionState, stage: "from" | "to"): HurtPart[] {
  return RULESETS.flatMap((ruleset) =>
    active.flatMap(({ condition, part: id = "", causes, mainCause }) => {
      const rule = ruleset.aftermath.lasting;
      return rule?.[stage] === condition ? [{ id, part: partNameOf(mainCause) ?? id, causes, ruleset, rule }] : [];
    }),
  );
}

export function hasBadlyHurtParts(actor: ActorDoc): boolean {
  const state = stateOf(actor);
  return !state.isDead && partsWith(state, "from").length > 0;
}

/**
 * The sum of lasting penalties, counting each roll once: two hits behind one roll of −10 give −10. It is never above 0,
 * as an owner can edit the effect.
 */
export function penaltyOf(causes: readonly ConditionCause[]): number {
  const injuries = causes.filter((cause) => cause.kind === "injury");
  const dice = [...groupBy(injuries, ({ group }) => group).values()];
  const total = dice.reduce((sum, [{ penalty }]) => sum + penalty, 0);
  return Math.min(0, total);
}

/** Each part's penalties, added up. */
export function lastingInjuries(
  actor: ActorDoc | undefined,
): { id: string; part: Phrase; amount: number; amputates: boolean }[] {
  return partsWith(stateOf(actor), "to").map(({ id, part, causes, ruleset, rule }) => {
    const amount = penaltyOf(causes);
    const amputates = (actor && ifKnown(() => rule.amputates(asCreature(ruleset, actor), amount))) === true;
    return { id, part, amount, amputates };
  });
}
