import { findActor } from "../foundry/documents.ts";
import { holderOf } from "../hosts/cells.ts";
import { rulesetById } from "../rules/rulesets.ts";
import { mainTrack, takenFor } from "./assess.ts";
import { isTouched, type Move, type Placed } from "./card.ts";
import type { OpenCard } from "./card-store.ts";
import { planMove } from "./moves.ts";
import { finish, finishEarlier, operate, recordMoves } from "./operation.ts";

/** Gives back what the hit really took, so that later hits and healing survive it. */
export async function undoHit(open: OpenCard, placed: Placed): Promise<void> {
  const { card, shot, hit } = placed;
  // An Apply that cannot be finished can still be taken back from where it stopped.
  const abandoned = card.operation?.hit === hit.id && !card.operation.undo ? card.operation : undefined;
  if (abandoned) recordMoves(open, abandoned);
  else await finish(open);
  if (!isTouched(hit) || hit.actor === undefined) return;

  const actor = findActor(hit.actor);
  if (actor) await finishEarlier(actor, open);
  const taken = hit.wound ? takenFor(placed) : 0;
  const owed = new Map<string, { cell: Move["cell"]; by: number }>();
  for (const { track, cell, from, to } of [
    ...(hit.wound?.moves ?? []),
    ...hit.outcomes.flatMap(({ moves }) => moves),
  ]) {
    const soFar = owed.get(track)?.by ?? (track === mainTrack(card) ? taken : 0);
    owed.set(track, { cell, by: soFar + from - to });
  }
  const moves = [...owed].flatMap(([track, { cell, by }]) =>
    actor && holderOf(actor, cell) ? [planMove(rulesetById(card.ruleset), actor, { track, by }, { cell })] : [],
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
