import { playersOnline } from "../../foundry/chat.ts";
import type { ActorDoc } from "../../foundry/documents.ts";
import { setting } from "../../foundry/settings.ts";
import type { Consequence } from "../../rules/injury.ts";
import { actorHit, type Assessed } from "./assess.ts";
import { type Card, type HitOnCard, hitsOf, victimOf } from "./card.ts";

/** The key of the damage button, beside those of the consequences. */
export const DAMAGE = "damage";

/** The key of a hurt's own save. */
export const HURT_SAVE = "hurt";

/** Whether a save is left for the victim's player to press. */
export function isPlayersSave(
  actor: ActorDoc | undefined,
  { save }: Pick<Consequence, "save">,
  readers: readonly unknown[],
): boolean {
  if (!save || !actor || setting("saves") !== "player") return false;
  return playersOnline(actor).some((id) => readers.length === 0 || readers.includes(id));
}

export function leftForApplyAll(assessed: Assessed, readers: readonly unknown[]): Consequence[] {
  return assessed.open.filter((each) => !each.loses && !isPlayersSave(assessed.actor, each, readers));
}

/** The hits that a sweep may apply. What the GM took back stays taken back, and a deleted token is past hurting. */
export function sweepable(card: Card): HitOnCard[] {
  const isGone = (placed: HitOnCard): boolean => victimOf(placed)?.token !== undefined && !actorHit(placed);
  return (card.dismissed ? [] : hitsOf(card)).filter(
    (placed) => !placed.hit.undone && !placed.hit.wound && !isGone(placed),
  );
}
