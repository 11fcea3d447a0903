import { type ActorDoc, findActor } from "../../foundry/documents.ts";
import { planOf } from "../../adapters/body.ts";
import { ifKnown } from "../../rules/values/field.ts";
import { groupBy } from "../../rules/values/group-by.ts";
import { isDeath } from "../../rules/health/verdicts.ts";
import type { Creature } from "../../rules/ruleset.ts";
import { Refusal } from "../../rules/values/text.ts";
import { actorHit } from "../card/results/assess.ts";
import { type AnyCard, type HitOnCard, hitsOf, isApplied, type TokenSnapshot, victimOf } from "../card/stored/card.ts";
import { entriesOf, entryId } from "../card/results/entries.ts";
import { type Forecast, forecasts } from "../card/results/forecast.ts";
import { findHit, hasHits, type OpenCard, unsettledCards } from "../card/stored/open.ts";
import { syncDefeated } from "../conditions/change.ts";
import { causesOf } from "../creature/causes.ts";
import { Failures } from "../writer/failures.ts";
import { saveCard } from "../writer/messages.ts";
import { planHealingUndo } from "./heal.ts";
import { finishOperations, startOperations, prepareVictim } from "./operation.ts";
import { Plan } from "./plan.ts";

/**
 * The ids of deaths by wounds that the remaining wounds no longer explain, and that are too old for the log to undo.
 */
function unexplainedDeaths(forecast: Forecast): string[] {
  const { ruleset, actor } = forecast.main.sheet;
  const creature = (): Creature => forecast.creatureAt(undefined, planOf(ruleset, actor).plan);
  const stillDies = ifKnown(() => ruleset.aftermath.diesOfWounds(creature()));
  if (stillDies !== false) return [];
  const tooOld = forecast.causes.filter(isDeath).filter(({ entry }) => forecast.main.indexOf(entry) < 0);
  return tooOld.flatMap(({ id, byWounds }) => (byWounds ? id : []));
}

/** Marks one victim's hits as not applied, and plans to strike their entries out of the health log. */
export function planUndo(plan: Plan, actor: ActorDoc, hits: readonly HitOnCard[]): void {
  const forecast = plan.forecastOf(actor);
  // `entriesOf` may refuse, which must happen before any hit is changed.
  for (const hitRef of hits) entriesOf(hitRef, actor, "reported");
  const tooOld = hits.filter((hitRef) => forecast.main.indexOf(entryId(hitRef)) < 0);
  for (const hitRef of hits.toReversed()) {
    const { shot, hit } = hitRef;
    const undone = tooOld.includes(hitRef) ? "approximate" : "exact";
    plan.changeHit(hitRef, actor, "undo", () => {
      if (hit.wound && hit === shot.hits[0]) shot.taken = 0;
      Object.assign(hit, { wound: undefined, actor: undefined, outcomes: [], undone });
      return [];
    });
  }
  if (tooOld.length > 0) plan.operationOn(actor, "undo").removeCauses.push(...unexplainedDeaths(forecast));
}

/** Something on a card that can be undone. */
interface Undoable {
  id: string;
  actor: ActorDoc | undefined;
  snapshot: TokenSnapshot | undefined;
}

function undoablesOn({ card }: OpenCard<AnyCard>): Undoable[] {
  if (card.kind === "healing")
    return card.patients.flatMap(({ id, actor, snapshot, undone }) =>
      undone ? [] : { id, actor: findActor(actor), snapshot },
    );
  const touched = hitsOf(card).filter(({ hit }) => isApplied(hit));
  return touched.map((hitRef) => ({ id: hitRef.hit.id, actor: actorHit(hitRef), snapshot: victimOf(hitRef) }));
}

/**
 * Plans the Undo of the `wanted` hits on one victim. An unfinished operation on that victim is undone whole with them.
 */
function undoOn({ card }: OpenCard<AnyCard>, plan: Plan, actor: ActorDoc, wanted: readonly string[]): void {
  const abandoned = card.operations.find((operation) => operation.actor === actor.uuid);
  const ids = new Set([...wanted, ...(abandoned?.hits ?? [])]);
  const logWrites = abandoned?.logWrites.map((logWrite) => plan.forecastOf(actor).put(logWrite)) ?? [];
  const hits = card.kind === "healing" ? [] : hitsOf(card).filter(({ hit }) => ids.has(hit.id) && isApplied(hit));
  // The game system may not have been asked yet, so what it `was` asked for before that operation still counts.
  if (abandoned?.systemChanges)
    plan.operationOn(actor, "undo").systemChanges = structuredClone(abandoned.systemChanges);
  if (card.kind === "healing") planHealingUndo(plan, card, actor);
  else planUndo(plan, actor, hits);
  // A hit that is too old for the log has lost its place in it, so it goes last if it is applied again.
  for (const { hit } of hits) if (hit.undone === "approximate") hit.displaced = (hit.displaced ?? 0) + 1;
  const operation = plan.operationOn(actor, "undo");
  operation.logWrites.unshift(...logWrites);
  operation.removeCauses.push(...(abandoned?.removeCauses ?? []));
  card.operations = card.operations.filter((each) => each !== abandoned);
}

/** Dismisses the waiting cards of turns whose condition an Undo has taken back, such as a death save. */
async function dismissTurnsOf(actor: ActorDoc, removed: readonly string[]): Promise<void> {
  const left = causesOf(actor).map(({ id }) => id);
  for (const open of unsettledCards()) {
    const { card } = open;
    const causes = card.shots.flatMap(({ hurt }) => hurt?.causes ?? []);
    const isGroundless = causes.some((id) => removed.includes(id)) && !causes.some((id) => left.includes(id));
    if (!isGroundless || card.dismissed || hitsOf(card).some(({ hit }) => isApplied(hit))) continue;
    card.dismissed = true;
    await saveCard(open);
  }
}

/** Undoes all of a card, or `only` one hit or patient. */
export async function undo(open: OpenCard<AnyCard>, only: string | undefined): Promise<void> {
  if (only !== undefined && hasHits(open)) findHit(open.card, only);
  const failures = new Failures();
  const ready = new Map<ActorDoc, string[]>();
  const wanted = undoablesOn(open).filter(({ id }) => only === undefined || id === only);
  for (const [actor, own] of groupBy(wanted, (each) => each.actor)) {
    await failures.catching(async () => {
      if (!actor) throw new Refusal("refusal.undoGone", { name: own[0].snapshot?.name ?? "" });
      const ids = own.map(({ id }) => id);
      const abandons = open.card.operations.some(
        ({ verb, hits }) => verb !== "undo" && hits.some((id) => ids.includes(id)),
      );
      // The unfinished operation may have marked the combatant defeated, and stopped before it wrote the effects.
      await (abandons ? syncDefeated(actor) : finishOperations(open, actor));
      await prepareVictim(actor, open.card);
      ready.set(actor, ids);
    });
  }
  // Only now is the card changed, as finishing an operation saves it.
  const plan = new Plan(forecasts(open.card));
  for (const [actor, ids] of ready) await failures.catching(() => undoOn(open, plan, actor, ids));
  // A repeated request has nothing left to plan, but the first try's operations may be unfinished.
  await failures.catching(() =>
    plan.operations.length > 0 ? startOperations(open, plan.operations) : finishOperations(open),
  );
  for (const { actor: uuid, removeCauses } of plan.operations) {
    const actor = findActor(uuid);
    if (actor && removeCauses.length > 0) await failures.catching(() => dismissTurnsOf(actor, removeCauses));
  }
  failures.throwAny();
}
