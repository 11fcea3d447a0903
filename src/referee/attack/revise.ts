import { type ActorDoc, baseActor, findToken } from "../../foundry/documents.ts";
import { callAllHooks } from "../../foundry/hooks.ts";
import { requireWithin } from "../../rules/values/limits.ts";
import { finishOperations } from "../apply/operation.ts";
import { applyIfAutomatic } from "../apply/apply-waiting.ts";
import { saveRevised } from "../apply/system-damage.ts";
import { assessCard, partOf } from "../card/results/assess.ts";
import { type Card, type CardShot, hitsOf, isApplied } from "../card/stored/card.ts";
import { hitReport } from "../card/results/hook-reports.ts";
import { type OpenCard, openCard, unsettledCards } from "../card/stored/open.ts";
import { changeBody } from "../card/building/shot-cover.ts";
import { mostHits } from "../card/building/add-shots.ts";
import { measure, unknownUnit } from "../card/building/shots.ts";
import { forEachSettled } from "../writer/failures.ts";
import { rollForWaitingHits, locateShot } from "./locate-shot.ts";

/** Changes a card in place, and returns the shots whose hits must be located again. */
export type Edit = (open: OpenCard) => Promise<readonly CardShot[]> | readonly CardShot[];

/**
 * The one way to change a posted card. It finishes any interrupted Apply or Undo, runs `edit`, locates the edited shots
 * again with their stored dice, and saves the card. In automatic mode it then applies the hits that are ready.
 */
export async function reviseCard(id: string, edit: Edit = (): CardShot[] => []): Promise<void> {
  const open = openCard(id);
  const { card } = open;
  await finishOperations(open);
  const old = structuredClone(card);
  const before = new Map(hitsOf(card).map((each) => [each.hit.id, partOf(each)?.id]));
  const size = mostHits(card);
  const edited = await edit(open);
  if (mostHits(card) > size) requireWithin("hits", mostHits(card));
  for (const shot of edited) await locateShot(card, shot);
  await rollForWaitingHits(card);
  await saveRevised(open, old);
  const moved = assessCard(card).filter(({ hit, part }) => part && part.id !== before.get(hit.id));
  for (const assessed of moved) callAllHooks("hit-locations.locate", hitReport(id, assessed));
  await applyIfAutomatic(id);
}

/** Runs `change` on each shot of the waiting cards that passes `isWanted` and has no applied hit. */
async function reviseWaitingShots(
  isWanted: (card: Card, shot: CardShot) => boolean,
  change: (card: Card, shot: CardShot) => void,
): Promise<void> {
  const wanted = (card: Card): CardShot[] =>
    card.dismissed ? [] : card.shots.filter((shot) => !shot.hits.some(isApplied) && isWanted(card, shot));
  for (const { id } of unsettledCards().filter(({ card }) => wanted(card).length > 0)) {
    await reviseCard(id, ({ card }) => {
      const shots = wanted(card);
      for (const shot of shots) change(card, shot);
      return shots;
    });
  }
}

/** Gives the shots that wait for this actor, or its copies, the body plan that the GM has just picked. */
export function followBody(actor: ActorDoc): Promise<void> {
  return reviseWaitingShots(
    (_, { hits, target }) => {
      const victim = findToken(target?.token)?.actor;
      const lands = hits.length === 0 || hits.some(({ location, skipped }) => location.outcome === "hit" && !skipped);
      return lands && victim != null && baseActor(victim) === baseActor(actor);
    },
    (card, shot) => changeBody(card, shot, findToken(shot.target?.token)),
  );
}

/** Measures again the shots that wait, now that the GM has said how long their scene's unit is. */
export function followUnit(): Promise<void> {
  return reviseWaitingShots(
    (card, shot) => shot.remarks.some(({ about }) => about === "unit") && unknownUnit(card, shot) === undefined,
    measure,
  );
}

/** Works out again the cards that are not fully applied, since a new sheet mapping or an answer about armour may change their numbers. */
export async function followMapping(): Promise<void> {
  const waiting = unsettledCards().filter(({ card }) => !card.dismissed);
  await forEachSettled(waiting, ({ id }) => reviseCard(id));
}
