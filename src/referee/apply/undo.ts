import * as v from "valibot";
import type { ActorDoc } from "../../foundry/documents.ts";
import { FLAGS } from "../../foundry/flags.ts";
import { listAt } from "../../hosts/reading/sheet.ts";
import { holderOf, whereNow } from "../../hosts/stats.ts";
import { groupBy } from "../../rules/group-by.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { Refusal } from "../../rules/text.ts";
import { actorHit, mainTrack, takenFor } from "../card/assess.ts";
import {
  causesBrought,
  type HitOnCard,
  hitsOf,
  isCard,
  isTouched,
  type Operation,
  operationsOf,
  Overtaken,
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

/** What the Undos since a card was posted left on all cards, for one actor. */
function overtakenSince({ message }: OpenCard, actor: ActorDoc): Overtaken[] {
  return game.messages
    .filter(isCard)
    .flatMap((each) => listAt(each, `${FLAGS}.card.overtaken`))
    .filter((each) => v.is(Overtaken, each))
    .filter((each) => each.actor === actor.uuid && each.after >= message.timestamp);
}

/** Takes hits off the card, and plans to give back what they really took, the latest first. */
function planUndo(open: OpenCard, actor: ActorDoc, hits: readonly HitOnCard[]): Operation {
  const { card } = open;
  const earlier = card.heals ? overtakenSince(open, actor) : [];
  const amounts: Overtaken["amounts"] = {};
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
      const whole = from - to + (track === mainTrack(card) ? takenFor(placed) : 0);
      const eased = whole + earlier.reduce((sum, each) => sum + (each.amounts[track] ?? 0), 0);
      const by = Math.min(Math.max(eased, Math.min(whole, 0)), Math.max(whole, 0));
      const move = planChange(
        rulesetById(card.ruleset),
        actor,
        { track, by },
        { cell, from: numbers.get(cellKey(cell)) },
      );
      numbers.set(cellKey(cell), move.to);
      const left = whole - (card.heals ? by : move.to - move.from);
      if (left !== 0) amounts[track] = (amounts[track] ?? 0) + left;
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
    const cured = (hit.wound?.cured ?? []).filter(({ id }) => !earlier.some(({ causes }) => causes.includes(id)));
    operation.addEffects.push(...asStored(cured));
    operation.addItems.push(...hit.outcomes.flatMap(({ item }) => item ?? []));
    if (hit.wound && hit === shot.hits[0]) Object.assign(shot, { taken: 0, refunded: undefined, healed: undefined });
    Object.assign(hit, { wound: undefined, actor: undefined, outcomes: [], undone: true });
  }
  const causes = card.heals ? [] : [...operation.removeEffects];
  const after = game.messages.contents.findLast(isCard)?.timestamp ?? 0;
  if (causes.length > 0 || Object.keys(amounts).length > 0)
    (card.overtaken ??= []).push({ actor: actor.uuid, after, amounts, causes });
  return operation;
}

function unfinishedApply({ card }: OpenCard, hits: readonly HitOnCard[]): Operation | undefined {
  return operationsOf(card).find((each) => !each.undo && hits.some(({ hit }) => each.hits?.includes(hit.id)));
}

/** Undoes one victim's hits. An Apply that could not be finished is taken back whole, from where it stopped. */
function undoOn(open: OpenCard, actor: ActorDoc, hits: readonly HitOnCard[]): Operation {
  const { card } = open;
  const abandoned = unfinishedApply(open, hits);
  if (!abandoned) return planUndo(open, actor, hits);
  recordChanges(open, abandoned);
  const ids = new Set([...hits.map(({ hit }) => hit.id), ...(abandoned.hits ?? [])]);
  const undo = planUndo(
    open,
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
