import { groupBy } from "../../rules/values/group-by.ts";
import { Refusal } from "../../rules/values/text.ts";
import { actorHit } from "../card/results/assess.ts";
import { HURT_SAVE } from "../card/results/buttons.ts";
import { type HitOnCard, hitsOf, isApplied, rolledSave, victimOf } from "../card/stored/card.ts";
import { forecasts } from "../card/results/forecast.ts";
import type { OpenCard } from "../card/stored/open.ts";
import { refuseStuck } from "../card/results/waits.ts";
import { lossKey } from "../card/results/weapon-hit.ts";
import { stateOf } from "../creature/causes.ts";
import { Failures } from "../writer/failures.ts";
import { saveCard } from "../writer/messages.ts";
import { planHits } from "./apply.ts";
import { finishOperations, startOperations, prepareVictim } from "./operation.ts";
import { setOutcomes, settle } from "./outcomes.ts";
import { Plan } from "./plan.ts";
import { planUndo } from "./undo.ts";

/**
 * Overrules a save against direct damage. The damage depends on it, so applied hits are undone and applied again in one
 * operation, keeping their place in the health log.
 */
async function overruleHurt(open: OpenCard, hitRef: HitOnCard, passed: boolean): Promise<void> {
  const save = rolledSave(hitRef);
  if (!save) throw new Refusal("refusal.noSave");
  if (save.passed === passed) return;
  const applied = hitsOf(open.card).filter((each) => isApplied(each.hit) && rolledSave(each) === save);
  const plan = new Plan(forecasts(open.card));
  for (const [actor, hits] of groupBy(applied, actorHit)) {
    if (!actor) throw new Refusal("refusal.undoGone", { name: victimOf(hitRef)?.name ?? "" });
    planUndo(plan, actor, hits);
  }
  Object.assign(save, { passed, overruled: !save.overruled });
  const failures = new Failures();
  const waiting = await planHits(open, plan, applied, failures);
  failures.throwAny();
  refuseStuck(waiting);
  await (applied.length > 0 ? startOperations(open, plan.operations) : saveCard(open));
}

/** Turns a save that was rolled into a pass or a failure. */
export async function overrule(open: OpenCard, hitRef: HitOnCard, key: string, spared: boolean): Promise<void> {
  const { card, hit } = hitRef;
  const actor = actorHit(hitRef);
  if (actor) {
    await finishOperations(open, actor);
    await prepareVictim(actor, card);
  }
  if (key === HURT_SAVE) return overruleHurt(open, hitRef, spared);
  const old = hit.outcomes.find(({ consequence }) => consequence.key === key && consequence.save);
  if (!old || !actor) throw new Refusal("refusal.noSave");
  if (old.spared === spared) return;
  if (!spared && stateOf(actor).isDead) throw new Refusal("refusal.dead");

  const { [key]: _earlier, ...others } = hit.rulings;
  hit.rulings = old.overruled ? others : { ...others, [key]: spared };
  const plan = new Plan(forecasts(card));
  const outcome = await settle(hitRef, plan.forecastOf(actor), old.consequence);
  plan.changeHit(hitRef, actor, "amend", () => {
    const kept = hit.outcomes.filter(({ consequence }) => consequence.key !== lossKey(key));
    const outcomes = kept.map((each) => (each === old ? outcome : each));
    return setOutcomes(hitRef, actor, outcomes);
  });
  await startOperations(open, plan.operations);
}
