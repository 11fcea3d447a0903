import { idFor } from "../../foundry/chat.ts";
import { type ActorDoc, nameOf } from "../../foundry/documents.ts";
import type { BarDrop } from "../../adapters/bar-drops.ts";
import { readStat } from "../../adapters/stats.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { ifKnown } from "../../rules/values/field.ts";
import { text } from "../../rules/values/text.ts";
import { prepareVictim } from "../apply/operation.ts";
import { actorHit, assess, lands } from "../card/results/assess.ts";
import { differenceFrom } from "../card/results/system-health.ts";
import { type Card, headerOf, type HitOnCard, hitsOf, readCard } from "../card/stored/card.ts";
import { findShot } from "../card/stored/open.ts";
import { historyOf } from "../health/sheet.ts";
import { saveLog } from "../writer/logs.ts";
import { postNotice } from "../writer/messages.ts";
import { recentMessages } from "./recent.ts";
import { reviseCard } from "./revise.ts";

// Somebody takes off a bar the points of a hit that has its card already. They count once, and get no second card.

function isLeftToSystem({ ruleset, options }: Card): boolean {
  return rulesetById(ruleset).damage.isLeftToSystem(options);
}

/** A victim's hits on the recent or waiting cards of a ruleset that follows the bars, the recent ones first. */
export function hitsOn(victim: ActorDoc): HitOnCard[] {
  const waiting = game.messages.filter((message) => headerOf(message)?.settled === false);
  return [...new Set([...recentMessages(), ...waiting])]
    .flatMap((message) => ifKnown(() => readCard(message)) ?? [])
    .filter((card) => !card.dismissed && rulesetById(card.ruleset).trigger === "damageRoll")
    .flatMap(hitsOf)
    .filter((hitRef) => !hitRef.hit.skipped && lands(hitRef) && actorHit(hitRef) === victim);
}

/** Whether nobody has taken a hit's points by hand. Where the module takes them, Undo gives those back too. */
function isUnmatched({ card, shot }: HitOnCard): boolean {
  return isLeftToSystem(card) ? shot.drop === undefined : shot.taken === 0;
}

/** Whether a hit tells the GM to take its damage off the victim, and still waits for that. */
export function isOwed(hitRef: HitOnCard): boolean {
  return isLeftToSystem(hitRef.card) && !hitRef.shot.dealt && isUnmatched(hitRef);
}

/** What somebody may take by hand for a hit: its damage as rolled or as multiplied, or what a multiplier adds to a drop. */
function pointsOf(hitRef: HitOnCard): number[] {
  const { shot, hit } = hitRef;
  const assessed = assess(hitRef);
  if (shot.dealt) return "injury" in assessed ? [differenceFrom(shot.dealt, assessed.injury)] : [];
  return "injury" in assessed ? [assessed.rolled, assessed.injury.damage] : [hit.damage ?? Number(shot.damage)];
}

/** Whether a drop is one of these amounts. A bar that stopped at 0 may have lost less. */
export function isOneOf(amounts: number[], { amount }: BarDrop, ruleset: Ruleset, victim: ActorDoc): boolean {
  const isEmpty = readStat(ruleset, victim, ruleset.health.resource) === 0;
  return amounts.some((points) => points === amount || (isEmpty && points > amount));
}

/** Whether a drop is a hit's very points, and nobody has taken those by hand yet. */
export function isDamageOf(hitRef: HitOnCard, victim: ActorDoc, drop: BarDrop): boolean {
  return isUnmatched(hitRef) && isOneOf(pointsOf(hitRef), drop, rulesetById(hitRef.card.ruleset), victim);
}

/** Puts a drop in the health log. If its hit is applied already, it gives the points back and tells the GM. It can be repeated. */
async function logDrop({ card, hit }: HitOnCard, victim: ActorDoc, { key, amount }: BarDrop): Promise<void> {
  const ruleset = rulesetById(card.ruleset);
  const id = `${card.id}/${key}`;
  await prepareVictim(victim, card);
  const history = historyOf(ruleset, victim);
  if (history.indexOf(id) < 0) {
    const loss = { resource: ruleset.health.resource, by: -amount };
    history.noteLoss(loss);
    if (hit.wound) {
      history.claim({ kind: "system", id, steps: [loss] });
      history.put({ entry: { kind: "struck", id } });
    }
    if (hit.wound || history.isChanged) await saveLog(history);
  }
  const lines = [text("notice.drop.givenBack", { name: nameOf(victim), amount })];
  if (hit.wound) await postNotice(idFor("drop", key), { kind: "report", lines });
}

/** Notes on a hit that this drop was its damage. Where the module takes that too, only the module's stands. */
export async function countOnce(hitRef: HitOnCard, victim: ActorDoc, drop: BarDrop): Promise<void> {
  if (hitRef.shot.drop === drop.key) return;
  await reviseCard(hitRef.card.id, async ({ card }) => {
    const shot = findShot(card, hitRef.shot.id);
    if (!isLeftToSystem(card)) {
      await logDrop(hitRef, victim, drop);
      shot.taken = drop.amount;
    }
    shot.drop = drop.key;
    return [];
  });
}
