import { type ActorDoc, findActor } from "../../foundry/documents.ts";
import { adapter } from "../../adapters/current.ts";
import { findPart } from "../../rules/body/body-plan.ts";
import type { ConditionCause, HitCause } from "../../rules/conditions/cause.ts";
import { planOn } from "../card/building/snapshots.ts";
import { partOf } from "../card/results/assess.ts";
import { entryId } from "../card/results/entries.ts";
import { type HitOnCard, type Outcome, victimOf } from "../card/stored/card.ts";
import { startClock, untilTurnOf } from "../creature/clock.ts";

/** What stands in for a long rest where the game system reports none. */
const HOURS_OF_REST = 8;

/** What will end a condition. An ending that cannot come becomes a length of time. */
function endOf(
  hitRef: HitOnCard,
  actor: ActorDoc,
  { duration, rolled = 0, byRounds }: Outcome["brought"][number],
): Pick<HitCause, "clock" | "until" | "wounded"> {
  const context = { token: victimOf(hitRef)?.token, ruleset: hitRef.card.ruleset };
  if (!duration) return {};
  if ("formula" in duration) return { clock: startClock(actor, context, rolled, duration.unit, byRounds) };
  const { until } = duration;
  if (until === "healed") return { until, wounded: hitRef.hit.wound?.injury.part ?? partOf(hitRef)?.id };
  if (until === "longRest")
    return adapter().watchRests ? { until } : { clock: startClock(actor, context, HOURS_OF_REST, "hours") };
  const attacker = findActor(hitRef.shot.attacker.actor);
  const clock = attacker && untilTurnOf(attacker, actor, context);
  return clock ? { until, clock } : { clock: startClock(actor, context, 1, "turns") };
}

/** The causes to store for the conditions that a hit's outcomes brought. Their clocks start now. */
export function causesFrom(hitRef: HitOnCard, actor: ActorDoc, outcomes: readonly Outcome[]): ConditionCause[] {
  const { ruleset } = hitRef.card;
  const token = victimOf(hitRef)?.token;
  const plan = planOn(hitRef.card, victimOf(hitRef));
  return outcomes.flatMap(({ brought, consequence: { byWounds } }) =>
    brought.flatMap((each): ConditionCause | [] => {
      const { effect: id, condition, name, value, ongoing, part, sequel, item, weapon } = each;
      if (id === undefined) return [];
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
        ...endOf(hitRef, actor, each),
        sequel,
        byWounds,
        item,
        weapon,
      };
    }),
  );
}
