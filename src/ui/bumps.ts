import type { MessageDoc } from "../foundry/documents.ts";
import { notifyError } from "../foundry/notify.ts";
import { setting } from "../foundry/settings.ts";
import { ask } from "../referee/ask.ts";
import { assessCard, type Assessed, planOn, readCard, stateOf, victimOf } from "../referee/read.ts";
import { findPart } from "../rules/body/body-plan.ts";
import { rulesetById } from "../rules/rulesets.ts";
import { isSeen, seesEffect } from "./secrets.ts";

/** The bumps that this client has sent, and that the card does not show yet. */
const sent = new WeakMap<MessageDoc, Set<string>>();

/** The same hit with other choices is a new question. */
export function questionOf({ shot, hit }: Assessed): string {
  return [hit.id, shot.target?.token, ...hit.location.choices].join();
}

/** The hits of a card for which this user has yet to pick a part. */
export function openBumps(message: MessageDoc): Assessed[] {
  const card = game.messages.has(message.id ?? "") ? readCard(message) : undefined;
  const choosing = card ? assessCard(card).filter((each) => each.state === "choose" && isSeen(victimOf(each))) : [];
  return choosing.filter((each) => !sent.get(message)?.has(questionOf(each)));
}

export function sendBump(message: MessageDoc, choice: Assessed, part: string): void {
  const questions = (sent.get(message) ?? new Set<string>()).add(questionOf(choice));
  sent.set(message, questions);
  void ask({ action: "bump", card: message.id ?? "", hit: choice.hit.id, part })
    .catch(notifyError)
    .finally(() => questions.delete(questionOf(choice)));
}

/** The most dangerous part in reach or, to disarm, the likeliest to hold a weapon if there is one. */
function defaultBump(choice: Assessed): string | undefined {
  const { card, hit } = choice;
  const plan = planOn(card, victimOf(choice));
  const kinds = setting("bumpChoice") === "disarm" ? rulesetById(card.ruleset).body.disarming : [];
  const holding = kinds.flatMap((kind) => hit.location.choices.filter((id) => findPart(plan, id)?.like === kind));
  return holding[0] ?? hit.location.choices[0];
}

function isKnownDead(choice: Assessed): boolean {
  return choice.actor !== undefined && seesEffect(choice) && stateOf(choice.actor).isDead;
}

/** Picks every open part by this user's saved choice, unless that is to be asked. Nobody is asked about a corpse. */
export function sendDefaultBumps(message: MessageDoc): void {
  for (const choice of openBumps(message)) {
    if (setting("bumpChoice") === "ask" && !isKnownDead(choice)) continue;
    const part = defaultBump(choice);
    if (part !== undefined) sendBump(message, choice, part);
  }
}
