import type { ActorDoc } from "../../foundry/documents.ts";
import { type Cause, partNameOf } from "../../rules/causes/cause.ts";
import type { VictimState } from "../../rules/causes/state.ts";
import { ifKnown } from "../../rules/field.ts";
import { groupBy } from "../../rules/group-by.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { RULESETS } from "../../rules/rulesets.ts";
import type { Phrase } from "../../rules/text.ts";
import { stateOf } from "./causes.ts";
import { asVictim } from "./victim.ts";

interface HurtPart {
  id: string;
  part: Phrase;
  causes: readonly Cause[];
  ruleset: Ruleset;
  rule: NonNullable<Ruleset["lasting"]>;
}

export function partsWith({ held }: VictimState, stage: "from" | "to"): HurtPart[] {
  return RULESETS.flatMap((ruleset) =>
    held.flatMap(({ condition, part: id = "", causes, lead }) => {
      const rule = ruleset.lasting;
      return rule?.[stage] === condition ? [{ id, part: partNameOf(lead) ?? id, causes, ruleset, rule }] : [];
    }),
  );
}

export function hasBadlyHurtParts(actor: ActorDoc): boolean {
  const state = stateOf(actor);
  return !state.isDead && partsWith(state, "from").length > 0;
}

/** The hits behind one die share its penalty. An owner can edit the effect, so the sum is never a bonus. */
export function penaltyOf(causes: readonly Cause[]): number {
  const injuries = causes.filter((cause) => cause.kind === "injury");
  const dice = [...groupBy(injuries, ({ group }) => group).values()];
  return Math.min(
    0,
    dice.reduce((sum, [{ penalty }]) => sum + penalty, 0),
  );
}

/** Each part's penalties, added up. */
export function lastingInjuries(
  actor: ActorDoc | undefined,
): { id: string; part: Phrase; amount: number; amputates: boolean }[] {
  return partsWith(stateOf(actor), "to").map(({ id, part, causes, ruleset, rule }) => {
    const amount = penaltyOf(causes);
    const amputates = (actor && ifKnown(() => rule.amputates(asVictim(ruleset, actor), amount))) === true;
    return { id, part, amount, amputates };
  });
}
