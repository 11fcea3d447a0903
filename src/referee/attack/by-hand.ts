import { idFor } from "../../foundry/chat.ts";
import { type ActorDoc, type MessageDoc, nameOf } from "../../foundry/documents.ts";
import { hasFlag } from "../../foundry/flags.ts";
import type { BarDrop } from "../../adapters/bar-drops.ts";
import { readStat } from "../../adapters/stats.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { ifKnown } from "../../rules/values/field.ts";
import { text } from "../../rules/values/text.ts";
import { prepareVictim } from "../apply/operation.ts";
import { actorHit, assess, lands } from "../card/results/assess.ts";
import { differenceFrom } from "../card/results/system-health.ts";
import { type Card, type HitOnCard, hitsOf, readCard } from "../card/stored/card.ts";
import { findShot, unsettledCards } from "../card/stored/open.ts";
import { historyOf } from "../health/sheet.ts";
import { saveLog } from "../writer/logs.ts";
import { postNotice } from "../writer/messages.ts";
import { recentMessages } from "./recent.ts";
import { reviseCard } from "./revise.ts";

// Somebody takes off a bar the points of a hit that has its card already. They count once, and get no second card.

function isLeftToSystem({ ruleset, options }: Card): boolean {
  return rulesetById(ruleset).damage.isLeftToSystem(options);
}

/** A message's hits on a victim, under a ruleset that follows the bars. */
function hitsOn(message: MessageDoc, victim: ActorDoc): HitOnCard[] {
  const card = hasFlag(message, "card") ? ifKnown(() => readCard(message)) : undefined;
  if (!card || card.dismissed || rulesetById(card.ruleset).trigger !== "damageRoll") return [];
  return hitsOf(card).filter((hitRef) => !hitRef.hit.skipped && lands(hitRef) && actorHit(hitRef) === victim);
}

/** Whether nobody has taken a hit's points by hand. Where the module takes them, Undo gives those back too. */
function isUnmatched({ card, shot }: HitOnCard): boolean {
  return isLeftToSystem(card) ? shot.drop === undefined : shot.taken === 0;
}

/** The hit on this message, if any, that tells the GM to take its damage off the victim, and still waits for that. */
export function owedOn(message: MessageDoc, victim: ActorDoc): HitOnCard | undefined {
  return hitsOn(message, victim).find(
    (hitRef) => isLeftToSystem(hitRef.card) && !hitRef.shot.dealt && isUnmatched(hitRef),
  );
}

/** What somebody may take by hand for a hit: its damage as rolled or as multiplied, or what a multiplier adds to a drop. */
function pointsOf(hitRef: HitOnCard): number[] {
  const { shot, hit } = hitRef;
  const assessed = assess(hitRef);
  if (shot.dealt) return "injury" in assessed ? [differenceFrom(shot.dealt, assessed.injury)] : [];
  return "injury" in assessed ? [assessed.rolled, assessed.injury.damage] : [hit.damage ?? Number(shot.damage)];
}

/** Whether a drop is a hit's points. A bar that stopped at 0 may have lost less. */
function isDamageOf(hitRef: HitOnCard, victim: ActorDoc, amount: number): boolean {
  const ruleset = rulesetById(hitRef.card.ruleset);
  const isEmpty = readStat(ruleset, victim, ruleset.health.resource) === 0;
  return pointsOf(hitRef).some((points) => points === amount || (isEmpty && points > amount));
}

/** The recent or waiting hit whose very points these are. */
export function hitTakenBy({ key, amount }: BarDrop, victim: ActorDoc): HitOnCard | undefined {
  const messages = new Set([...recentMessages(), ...unsettledCards().map(({ message }) => message)]);
  const hits = [...messages].flatMap((message) => hitsOn(message, victim));
  const matching = hits.filter((hitRef) => isUnmatched(hitRef) && isDamageOf(hitRef, victim, amount));
  return hits.find(({ shot }) => shot.drop === key) ?? matching.find(({ hit }) => !hit.wound) ?? matching[0];
}

/** Takes a drop out of the health log and off the sheet, and tells the GM. It can be repeated. */
async function giveBack(card: Card, victim: ActorDoc, { key, amount }: BarDrop): Promise<void> {
  const ruleset = rulesetById(card.ruleset);
  const id = `${card.id}/${key}`;
  await prepareVictim(victim, card);
  const history = historyOf(ruleset, victim);
  if (history.indexOf(id) < 0) {
    history.claim({ kind: "system", id, steps: [{ resource: ruleset.health.resource, by: -amount }] });
    history.put({ entry: { kind: "struck", id } });
    await saveLog(history);
  }
  const lines = [text("notice.drop.givenBack", { name: nameOf(victim), amount })];
  await postNotice(idFor("drop", key), { kind: "report", lines });
}

/** Notes on a hit that this drop was its damage. Where the module takes that too, only the module's stands. */
export async function countOnce(hitRef: HitOnCard, victim: ActorDoc, drop: BarDrop): Promise<void> {
  if (hitRef.shot.drop === drop.key) return;
  await reviseCard(hitRef.card.id, async ({ card }) => {
    const shot = findShot(card, hitRef.shot.id);
    if (!isLeftToSystem(card)) {
      if (hitRef.hit.wound) await giveBack(card, victim, drop);
      shot.taken = drop.amount;
    }
    shot.drop = drop.key;
    return [];
  });
}
