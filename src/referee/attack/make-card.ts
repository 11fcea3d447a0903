import { idFor } from "../../foundry/chat.ts";
import { findActor } from "../../foundry/documents.ts";
import { callAllHooks, callHook } from "../../foundry/hooks.ts";
import { asCondition } from "../../rules/conditions/cause.ts";
import { Refusal } from "../../rules/values/text.ts";
import { applyIfAutomatic } from "../apply/apply-waiting.ts";
import { noteSystemDamage } from "../apply/system-damage.ts";
import { assessCard } from "../card/results/assess.ts";
import { radiusOf } from "../card/building/blast.ts";
import type { Pass } from "../card/stored/attack-flag.ts";
import type { Card, CardShot } from "../card/stored/card.ts";
import { draftCard, type Origin } from "../card/building/draft.ts";
import { attackReport, hitReport } from "../card/results/hook-reports.ts";
import { noticeSubject } from "../card/stored/notice.ts";
import { openCard } from "../card/stored/open.ts";
import { isHidden } from "../card/building/snapshots.ts";
import type { Attack } from "../card/reading/read-attack.ts";
import { removeCauses } from "../conditions/change.ts";
import { causesOf, stateOf } from "../creature/causes.ts";
import { postCard, postNotice } from "../writer/messages.ts";
import { withoutFailingRequest } from "../writer/writer.ts";
import { rollForWaitingHits, locateShot } from "./locate-shot.ts";
import { askForUnits } from "./units.ts";

/** Whether the game system's own card already says all: it was a miss, and no aim was spent on it. */
function isPlainMiss(shot: CardShot): boolean {
  const isMiss = shot.hits.length > 0 && shot.hits.every(({ location }) => location.outcome === "miss");
  return isMiss && shot.kind === "attack" && shot.verdict === false && shot.aimEffect === undefined;
}

/**
 * The rolls of a shot that everybody may watch: those about nobody hidden. `dice[i]` is the stored die of `rolls[i]`.
 */
function publicRolls(shot: CardShot, rolls: Roll[], dice: Card["dice"]): Roll[] {
  if (isHidden(shot.attacker)) return [];
  return rolls.filter((_, index) => {
    const [, bystander] = /\/(?:bystander|luck)-(\d+)/.exec(dice[index]?.key ?? "") ?? [];
    return !isHidden(bystander === undefined ? shot.target : shot.bystanders[Number(bystander)]);
  });
}

/** Somebody who fights on through a condition with a save, such as the pain of a blinded eye, must make that save. */
async function postExertionSaves(id: string, { shots }: Card): Promise<void> {
  for (const actor of new Set(shots.flatMap(({ attacker }) => findActor(attacker.actor) ?? []))) {
    const { active, isDown } = stateOf(actor);
    const pain = isDown ? undefined : active.find(({ mainCause }) => asCondition(mainCause)?.sequel?.save);
    if (pain)
      await postNotice(
        idFor("exertion", id, actor.uuid),
        { kind: "conditions", reason: "exertion", subjects: [noticeSubject(actor, [pain])] },
        actor,
      );
  }
}

/** The one way from attacks to a posted card. If it posts none, it says why. */
export async function makeCard(id: string, attacks: readonly Attack[], origin: Origin): Promise<Pass | undefined> {
  const card = draftCard(id, attacks, origin);
  if (!callHook("hit-locations.preLocate", attackReport(id, card))) return "cancelled";

  const rolls: Roll[] = [];
  for (const shot of card.shots) {
    const own: Roll[] = [];
    const earlier = card.dice.length;
    await locateShot(card, shot, own);
    rolls.push(...publicRolls(shot, own, card.dice.slice(earlier)));
  }
  // A roll in chat has been made already, so its card shows the refusal. A declared attack is not made at all.
  for (const { refusal } of card.shots) if (refusal && card.source === null) throw new Refusal(refusal);
  await postExertionSaves(id, card);
  // A grenade that misses still goes off somewhere.
  if (card.shots.every((shot) => isPlainMiss(shot) && radiusOf(card, shot) === 0)) return "miss";

  await rollForWaitingHits(card);
  await postCard(id, card, origin.audience, origin.roller, rolls);
  for (const assessed of assessCard(card)) callAllHooks("hit-locations.locate", hitReport(id, assessed));
  return undefined;
}

/** Logs what the game system took for a new card, spends its aims, and applies it in automatic mode. It can be repeated, in case a writer stopped after posting. */
export async function followUp(id: string): Promise<void> {
  if (!game.messages.has(id)) return;
  const { card } = openCard(id);
  await withoutFailingRequest(() => noteSystemDamage(card));
  await askForUnits(card);
  for (const { attacker, aimEffect } of card.shots.filter((shot) => shot.kind === "attack")) {
    const actor = aimEffect === undefined ? undefined : findActor(attacker.actor);
    if (actor && causesOf(actor).some((cause) => cause.id === aimEffect))
      await removeCauses(actor, (cause) => cause.id === aimEffect);
  }
  await applyIfAutomatic(id);
}
