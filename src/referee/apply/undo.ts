import type { ActorDoc } from "../../foundry/documents.ts";
import { holderOf, whereNow } from "../../hosts/stats.ts";
import { groupBy } from "../../rules/group-by.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { Refusal } from "../../rules/text.ts";
import { actorHit, mainTrack, takenFor } from "../card/assess.ts";
import {
  type Card,
  causesBrought,
  type HitOnCard,
  hitsOf,
  isTouched,
  type Operation,
  operationsOf,
  victimOf,
} from "../card/card.ts";
import type { OpenCard } from "../card/open.ts";
import { cellKey, planChange } from "../card/planned-change.ts";
import { followHealing } from "../conditions/healing.ts";
import type { Dealt } from "../victim/wounds.ts";
import { Failures } from "../writer/failures.ts";
import { blankOperation, finish, finishEarlier, operate, recordChanges } from "./operation.ts";
import { asStored } from "./outcomes.ts";
import { changesMade } from "./track-changes.ts";

const opposite = ({ part, amount }: Dealt): Dealt => ({ part, amount: -amount });

/** Takes hits off the card, and plans to give back what they really took, the latest first. */
function planUndo(card: Card, actor: ActorDoc, hits: readonly HitOnCard[]): Operation {
  const operation = { ...blankOperation(actor), undo: true };
  const numbers = new Map<string, number>();
  // All are planned before any is taken off, in case one cannot be.
  for (const placed of hits.toReversed()) {
    const { wound, outcomes } = placed.hit;
    for (const { from, to, dealt, mends, ...was } of [
      ...(wound?.moves ?? []),
      ...outcomes.flatMap(({ moves }) => moves),
    ]) {
      const { track, cell } = whereNow(rulesetById(card.ruleset), actor, was);
      if (!holderOf(actor, cell)) continue;
      const by = from - to + (track === mainTrack(card) ? takenFor(placed) : 0);
      const move = planChange(
        rulesetById(card.ruleset),
        actor,
        { track, by },
        { cell, from: numbers.get(cellKey(cell)) },
      );
      numbers.set(cellKey(cell), move.to);
      operation.moves.push({
        ...move,
        hit: placed.hit.id,
        dealt: dealt && opposite(dealt),
        mends: mends?.map(opposite),
      });
    }
  }
  for (const { shot, hit } of hits) {
    operation.hits.push(hit.id);
    operation.removeEffects.push(...causesBrought(hit));
    operation.addEffects.push(...asStored(hit.wound?.cured ?? []));
    operation.addItems.push(...hit.outcomes.flatMap(({ item }) => item ?? []));
    if (hit.wound && hit === shot.hits[0]) Object.assign(shot, { taken: 0, refunded: undefined, healed: undefined });
    Object.assign(hit, { wound: undefined, actor: undefined, outcomes: [], undone: true });
  }
  return operation;
}

function unfinishedApply({ card }: OpenCard, hits: readonly HitOnCard[]): Operation | undefined {
  return operationsOf(card).find((each) => !each.undo && hits.some(({ hit }) => each.hits?.includes(hit.id)));
}

/** Undoes one victim's hits. An Apply that could not be finished is taken back whole, from where it stopped. */
function undoOn(open: OpenCard, actor: ActorDoc, hits: readonly HitOnCard[]): Operation {
  const { card } = open;
  const abandoned = unfinishedApply(open, hits);
  if (!abandoned) return planUndo(card, actor, hits);
  recordChanges(open, abandoned);
  const ids = new Set([...hits.map(({ hit }) => hit.id), ...(abandoned.hits ?? [])]);
  const undo = planUndo(
    card,
    actor,
    hitsOf(card).filter(({ hit }) => ids.has(hit.id)),
  );
  card.operations = operationsOf(card).filter((each) => each !== abandoned);
  const isUnmade = changesMade(actor, abandoned).every(({ hit }) => hit !== undefined);
  return {
    ...undo,
    concernsDeath: abandoned.concernsDeath,
    moves: [...abandoned.moves.filter(({ hit }) => isUnmade && hit === undefined), ...undo.moves],
    removeEffects: [...undo.removeEffects, ...abandoned.removeEffects],
  };
}

/** Gives back what the hits really took, so that later hits and healing survive it. */
export async function undoHits(open: OpenCard, hits: readonly HitOnCard[]): Promise<void> {
  const failures = new Failures();
  const ready: (() => Operation)[] = [];
  const touched = hits.filter(({ hit }) => isTouched(hit));
  for (const [actor, own] of groupBy(touched, actorHit)) {
    await failures.catching(async () => {
      if (!actor) throw new Refusal("refusal.undoGone", { name: victimOf(own[0])?.name ?? "" });
      if (!unfinishedApply(open, own)) await finish(open, actor);
      await finishEarlier(actor, open);
      await followHealing(actor);
      ready.push(() => undoOn(open, actor, own));
    });
  }
  // Only now is the card changed, as finishing an operation saves it.
  const operations: Operation[] = [];
  for (const plan of ready) await failures.catching(() => operations.push(plan()));
  // A repeated request finds its hits taken off already, and perhaps not yet given back.
  await failures.catching(() => (operations.length > 0 ? operate(open, operations) : finish(open)));
  failures.throwAny();
}
