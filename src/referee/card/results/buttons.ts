import { playersOnline } from "../../../foundry/chat.ts";
import type { ActorDoc } from "../../../foundry/documents.ts";
import { setting } from "../../../foundry/settings.ts";
import type { Consequence } from "../../../rules/damage/injury.ts";
import { actorHit, type Assessed } from "./assess.ts";
import { type Card, type HitOnCard, hitsOf, victimOf } from "../stored/card.ts";

/** The key of the damage button, beside those of the consequences. */
export const DAMAGE = "damage";

/** Stands for the damage and every consequence that needs no save. */
export const ALL_BUT_SAVES = "certain";

/** The key of the button for a save against the damage itself, as against a grenade. */
export const HURT_SAVE = "hurt";

/** The ids of the players who are to roll an actor's saves on a card with these readers. With none, the GM does. */
export function saveRollers(actor: ActorDoc | undefined, readers: readonly unknown[]): string[] {
  if (!actor || setting("saves") !== "player") return [];
  return playersOnline(actor).filter((id) => readers.length === 0 || readers.includes(id));
}

/** Whether a save is left for the victim's player to press. */
export function isPlayersSave(
  actor: ActorDoc | undefined,
  { save }: Pick<Consequence, "save">,
  readers: readonly unknown[],
): boolean {
  return save !== undefined && saveRollers(actor, readers).length > 0;
}

/** The consequences that Apply all presses: all but the loss of an item, and the saves that a player is to roll. */
export function leftForApplyAll(assessed: Assessed, readers: readonly unknown[]): Consequence[] {
  return assessed.open.filter((each) => !each.loses && !isPlayersSave(assessed.actor, each, readers));
}

/**
 * The hits that may be applied without a press on their own card: not those that were undone, or whose token is gone.
 */
export function readyToApply(card: Card): HitOnCard[] {
  const isGone = (hitRef: HitOnCard): boolean => victimOf(hitRef)?.token !== undefined && !actorHit(hitRef);
  return (card.dismissed ? [] : hitsOf(card)).filter(
    (hitRef) => !hitRef.hit.undone && !hitRef.hit.wound && !isGone(hitRef),
  );
}
