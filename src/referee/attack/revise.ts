import { type ActorDoc, baseActor, findToken, type TokenDoc } from "../../foundry/documents.ts";
import { callAllHooks } from "../../foundry/hooks.ts";
import { hiddenParts } from "../../rules/cover.ts";
import { ifKnown } from "../../rules/field.ts";
import { requireWithin } from "../../rules/limits.ts";
import { hiddenByWalls } from "../../rules/walls.ts";
import { finish } from "../apply/operation.ts";
import { applyIfAutomatic } from "../apply/sweep.ts";
import { saveRevised } from "../apply/system-damage.ts";
import { assessCard, partOf } from "../card/assess.ts";
import { asAttackShot, type Card, type CardShot, hitsOf, isTouched, readCard } from "../card/card.ts";
import { hitReport } from "../card/hook-reports.ts";
import { type OpenCard, openCard, unsettledCards } from "../card/open.ts";
import { planOn } from "../card/parties.ts";
import { coverFor, isCoveredByWalls } from "../card/shot-cover.ts";
import { fitToBody, mostHits } from "../card/shots.ts";
import { spotOf } from "../victim/cover.ts";
import { forEachAlone } from "../writer/failures.ts";
import { rollAhead, strikeShot } from "./strike.ts";

/** Changes a card in place, and gives the shots that must be struck again. */
export type Edit = (open: OpenCard) => Promise<readonly CardShot[]> | readonly CardShot[];

/** The one way to change a posted card. It is worked out again with the dice that it has, and goes on as a new one would. */
export async function reviseCard(id: string, edit: Edit = (): CardShot[] => []): Promise<void> {
  const open = openCard(id);
  const { card } = open;
  await finish(open);
  const old = structuredClone(card);
  const before = new Map(hitsOf(card).map((each) => [each.hit.id, partOf(each)?.id]));
  const size = mostHits(card);
  const edited = await edit(open);
  if (mostHits(card) > size) requireWithin("hits", mostHits(card));
  for (const shot of edited) await strikeShot(card, shot);
  await rollAhead(card);
  await saveRevised(open, old);
  const moved = assessCard(card).filter(({ hit, part }) => part && part.id !== before.get(hit.id));
  for (const assessed of moved) callAllHooks("hit-locations.locate", hitReport(id, assessed));
  await applyIfAutomatic(id);
}

/** The same until time passes, a round ends or the token moves. A change of cover within it is a correction. */
function momentFor(token: TokenDoc): string {
  return [game.time.worldTime, ...game.combats.map(({ round }) => round), spotOf(token)].join();
}

/** The shots of a card that still wait to hurt one of these tokens. */
function waitingShots(card: Card, isTarget: (token: TokenDoc) => boolean): { shot: CardShot; token: TokenDoc }[] {
  return (card.dismissed ? [] : card.shots).flatMap((shot) => {
    const token = shot.hits.some(isTouched) ? undefined : findToken(shot.target?.token);
    if (!token || !isTarget(token)) return [];
    const lands = shot.hits.some(({ strike, skipped }) => strike.outcome === "hit" && !skipped);
    return lands || shot.hits.length === 0 || asAttackShot(shot)?.stoppedAt === momentFor(token)
      ? [{ shot, token }]
      : [];
  });
}

async function reviseWaitingShots(
  isTarget: (token: TokenDoc) => boolean,
  change: (card: Card, shot: CardShot, token: TokenDoc) => void,
): Promise<void> {
  // A card whose only hit was stopped counts as settled.
  const stopped = game.messages.filter((message) =>
    Boolean(ifKnown(() => readCard(message))?.shots.some((shot) => asAttackShot(shot)?.stoppedAt)),
  );
  const cards = new Map([...unsettledCards(), ...stopped.map(({ id }) => openCard(id))].map((open) => [open.id, open]));
  for (const { id } of [...cards.values()].filter(({ card }) => waitingShots(card, isTarget).length > 0)) {
    await reviseCard(id, ({ card }) =>
      waitingShots(card, isTarget).map(({ shot, token }) => {
        change(card, shot, token);
        return shot;
      }),
    );
  }
}

/** Gives the shots that wait for these tokens the cover that the GM has just set. */
export function followCover(tokens: readonly TokenDoc[]): Promise<void> {
  return reviseWaitingShots(
    (token) => tokens.includes(token),
    (card, shot, token) => {
      if (shot.kind === "damage") return;
      shot.cover = coverFor(card, shot, token);
      shot.stoppedAt = shot.cover.length > 0 ? momentFor(token) : undefined;
    },
  );
}

/** Gives the shots that wait for this actor, or its copies, the body plan that the GM has just picked. */
export function followBody(actor: ActorDoc): Promise<void> {
  return reviseWaitingShots(
    (token) => token.actor !== null && baseActor(token.actor) === baseActor(actor),
    (card, shot, token) => {
      if (shot.kind === "damage") return fitToBody(card, shot, token);
      const isByWalls = shot.cover.length === 0 || isCoveredByWalls(card, shot);
      const wasOverruled = shot.cover.length === 0 && hiddenByWalls(planOn(card, shot.target), shot.shelter).length > 0;
      fitToBody(card, shot, token);
      const plan = planOn(card, shot.target);
      shot.cover = isByWalls && !wasOverruled ? hiddenByWalls(plan, shot.shelter) : hiddenParts(plan, shot.cover);
    },
  );
}

/** Goes on with the cards that wait, since a new sheet mapping or an answer about armour may change their numbers. */
export async function followMapping(): Promise<void> {
  const waiting = unsettledCards().filter(({ card }) => !card.dismissed);
  await forEachAlone(waiting, ({ id }) => reviseCard(id));
}
