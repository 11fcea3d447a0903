import { findActor } from "../../foundry/documents.ts";
import { holderOf } from "../../hosts/stats.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { mainTrack, takenFor } from "../card/assess.ts";
import { type HitOnCard, isTouched, type TrackChange } from "../card/card.ts";
import type { OpenCard } from "../card/open.ts";
import { planChange } from "../card/planned-change.ts";
import { finish, finishEarlier, operate, recordChanges } from "./operation.ts";

/** Gives back what the hit really took, so that later hits and healing survive it. */
export async function undoHit(open: OpenCard, placed: HitOnCard): Promise<void> {
  const { card, shot, hit } = placed;
  // An Apply that cannot be finished can still be taken back from where it stopped.
  const abandoned = card.operation?.hit === hit.id && !card.operation.undo ? card.operation : undefined;
  if (abandoned) recordChanges(open, abandoned);
  else await finish(open);
  if (!isTouched(hit) || hit.actor === undefined) return;

  const actor = findActor(hit.actor);
  if (actor) await finishEarlier(actor, open);
  const taken = hit.wound ? takenFor(placed) : 0;
  const owed = new Map<string, { cell: TrackChange["cell"]; by: number }>();
  for (const { track, cell, from, to } of [
    ...(hit.wound?.moves ?? []),
    ...hit.outcomes.flatMap(({ moves }) => moves),
  ]) {
    const soFar = owed.get(track)?.by ?? (track === mainTrack(card) ? taken : 0);
    owed.set(track, { cell, by: soFar + from - to });
  }
  const moves = [...owed].flatMap(([track, { cell, by }]) =>
    actor && holderOf(actor, cell) ? [planChange(rulesetById(card.ruleset), actor, { track, by }, { cell })] : [],
  );
  const plan = {
    hit: hit.id,
    actor: hit.actor,
    undo: true,
    moves,
    concernsDeath: abandoned?.concernsDeath ?? false,
    removeEffects: [
      ...hit.outcomes.flatMap(({ brought }) => brought.flatMap(({ effect }) => effect ?? [])),
      ...(abandoned?.removeEffects ?? []),
    ],
    addItems: hit.outcomes.flatMap(({ item }) => item ?? []),
  };
  shot.taken -= taken;
  Object.assign(hit, { wound: undefined, actor: undefined, outcomes: [], undone: true });
  await operate(open, plan);
}
