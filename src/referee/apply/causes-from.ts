import type { ActorDoc } from "../../foundry/documents.ts";
import { findPart } from "../../rules/body/body-plan.ts";
import type { ConditionCause } from "../../rules/conditions/cause.ts";
import { asDuration } from "../../rules/damage/injury.ts";
import { planOn } from "../card/building/snapshots.ts";
import { entryId } from "../card/results/entries.ts";
import { type HitOnCard, type Outcome, victimOf } from "../card/stored/card.ts";
import { startClock } from "../creature/clock.ts";

/** The causes to store for the conditions that a hit's outcomes brought. Their clocks start now. */
export function causesFrom(hitRef: HitOnCard, actor: ActorDoc, outcomes: readonly Outcome[]): ConditionCause[] {
  const { ruleset } = hitRef.card;
  const token = victimOf(hitRef)?.token;
  const plan = planOn(hitRef.card, victimOf(hitRef));
  return outcomes.flatMap(({ brought, consequence: { byWounds } }) =>
    brought.flatMap((each): ConditionCause | [] => {
      const { effect: id, condition, name, value, ongoing, part, byRounds, rolled = 0, sequel, item, weapon } = each;
      if (id === undefined) return [];
      const duration = asDuration(each.duration);
      return {
        kind: "condition",
        id,
        entry: entryId(hitRef),
        group: brought[0]?.effect ?? id,
        condition,
        name,
        value,
        ongoing,
        part,
        partName: findPart(plan, part)?.name,
        ruleset,
        token,
        clock: duration && startClock(actor, { token, ruleset }, rolled, duration.unit, byRounds),
        sequel,
        byWounds,
        item,
        weapon,
      };
    }),
  );
}
