import type { ActorDoc } from "../../foundry/documents.ts";
import { callHook } from "../../foundry/hooks.ts";
import { actorHit, assess, type Assessed, dueSave, requireDice } from "../card/results/assess.ts";
import { ALL_BUT_SAVES, DAMAGE, leftForApplyAll } from "../card/results/buttons.ts";
import { type HitOnCard, hitsOf, type Outcome } from "../card/stored/card.ts";
import { forecasts } from "../card/results/forecast.ts";
import { hitReport } from "../card/results/hook-reports.ts";
import { findHit, hasHits, openAnyCard, type OpenCard } from "../card/stored/open.ts";
import { refuseStuck, type Wait, waits, waitsForApply } from "../card/results/waits.ts";
import { Failures } from "../writer/failures.ts";
import { saveCard } from "../writer/messages.ts";
import type { RequestFor } from "../writer/request.ts";
import { rollMissingDice } from "../writer/roll-dice.ts";
import { rollDueSave } from "./hurt-save.ts";
import { noteHeight } from "./landing.ts";
import { finishOperations, startOperations, prepareVictim } from "./operation.ts";
import { causesOfWound, setOutcomes, settle } from "./outcomes.ts";
import { Plan } from "./plan.ts";

/**
 * Adds a hit to the plan: `only` one of its buttons, or all that are left. Returns a `Wait` if another module cancels
 * it in the `preApply` hook.
 */
async function planHit(open: OpenCard, plan: Plan, assessed: Assessed, only?: string): Promise<Wait | undefined> {
  const { hit, actor } = assessed;
  if (!("injury" in assessed) || !actor) return undefined;
  const consequences =
    only === undefined
      ? leftForApplyAll(assessed, open.message.whisper)
      : assessed.open.filter(({ key, save, loses }) => (only === ALL_BUT_SAVES ? !save && !loses : key === only));
  // Destroying an item applies the damage too. Otherwise the hit would pick new items from those that are left.
  const wantsDamage = [undefined, DAMAGE, ALL_BUT_SAVES].includes(only) || consequences.some(({ loses }) => loses);
  const wounding = assessed.state === "ready" && wantsDamage ? assessed : undefined;
  if (!wounding && consequences.length === 0) return undefined;
  if (!callHook("hit-locations.preApply", hitReport(open.id, assessed))) return { players: [], act: "cancelled" };

  const forecast = plan.forecastOf(actor);
  const outcomes: Outcome[] = [];
  for (const consequence of consequences) outcomes.push(await settle(assessed, forecast, consequence));
  noteHeight(assessed.shot);
  plan.changeHit(assessed, actor, "apply", () => {
    const woundCauses = wounding ? causesOfWound(wounding, forecast) : [];
    if (wounding) {
      const { rolled, injury, resourceChanges, corpse, gained } = wounding;
      hit.wound = { rolled, injury, resourceChanges, corpse, gained, causes: woundCauses.map(({ id }) => id) };
    }
    hit.actor = actor.uuid;
    return [...woundCauses, ...setOutcomes(assessed, actor, [...hit.outcomes, ...outcomes])];
  });
  return undefined;
}

/** Plans hits in order, each against the victim as the earlier ones leave them. Returns why any must wait. */
export async function planHits(
  open: OpenCard,
  plan: Plan,
  hits: readonly HitOnCard[],
  failures: Failures,
  only?: string,
): Promise<Wait[]> {
  const waiting: Wait[] = [];
  const waitOf = waits(open.message.whisper);
  for (const hitRef of hits) {
    const assessHit = (): Promise<Assessed> =>
      rollMissingDice(open.card, () => requireDice(assess(hitRef, plan.forecastOf)));
    let assessed = await assessHit();
    const wait = waitOf(assessed);
    if (wait && assessed.state !== "applied" && !waitsForApply(wait)) {
      waiting.push(wait);
      continue;
    }
    await failures.catching(async () => {
      if (dueSave(assessed)) assessed = await rollDueSave(assessed).then(assessHit);
      const cancelled = await planHit(open, plan, assessed, only);
      if (cancelled) waiting.push(cancelled);
    });
  }
  return waiting;
}

/** Applies hits, with one operation for each victim. Returns why any of them must wait. */
export async function applyHits(open: OpenCard, hits: readonly HitOnCard[], only?: string): Promise<Wait[]> {
  const { card } = open;
  const failures = new Failures();
  await failures.catching(() => finishOperations(open));
  const failed = new Set<ActorDoc | undefined>();
  for (const actor of new Set(hits.flatMap((hitRef) => actorHit(hitRef) ?? []))) {
    const isUnfinished = card.operations.some((operation) => operation.actor === actor.uuid);
    if (isUnfinished || !(await failures.catching(() => prepareVictim(actor, card)))) failed.add(actor);
  }

  const plan = new Plan(forecasts(card));
  const diceBefore = card.dice.length;
  const possible = hits.filter((hitRef) => !failed.has(actorHit(hitRef)));
  const waiting = await planHits(open, plan, possible, failures, only);
  // A save that is passed may leave nothing to apply, and must not be rolled again.
  const isOnlyRolled = plan.operations.length === 0 && card.dice.length > diceBefore;
  await failures.catching(() => (isOnlyRolled ? saveCard(open) : startOperations(open, plan.operations)));
  failures.throwAny();
  return waiting;
}

/** Applies what a button asks for, and refuses with the reason when some of it cannot be applied yet. */
export async function applyRequested({ card, hit, only }: RequestFor<"apply">): Promise<void> {
  const open = openAnyCard(card);
  if (!hasHits(open)) return finishOperations(open);
  const hits = hit === undefined ? hitsOf(open.card) : [findHit(open.card, hit)];
  const unapplied = hits.filter((hitRef) => !hitRef.hit.wound);
  const waiting = await applyHits(open, hits, only);
  // If some hits were applied, the card shows it. A pending save or a cancelled hit then needs no warning as well.
  const wasAnyApplied = unapplied.some((hitRef) => hitRef.hit.wound);
  refuseStuck(waiting.filter(({ act }) => !wasAnyApplied || (act !== "save" && act !== "cancelled")));
}
