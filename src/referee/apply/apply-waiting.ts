import { diceAnimation } from "../../foundry/dice-so-nice.ts";
import { setting } from "../../foundry/settings.ts";
import { hasSavesLeft } from "../card/results/assess.ts";
import { ALL_BUT_SAVES, readyToApply } from "../card/results/buttons.ts";
import { type Card, type HitOnCard, hitsOf } from "../card/stored/card.ts";
import { openCard, unsettledCards } from "../card/stored/open.ts";
import { leftToGM, refuseStuck, type Wait } from "../card/results/waits.ts";
import { Failures } from "../writer/failures.ts";
import { withoutFailingRequest, runAsWriter } from "../writer/writer.ts";
import { applyHits } from "./apply.ts";
import { noteSystemDamage } from "./system-damage.ts";

function isDealt({ shots }: Card): boolean {
  return shots.some(({ dealt }) => dealt);
}

/** The hits that automatic mode applies now, and applied hits with saves that no player is online to roll. */
function automaticHits(card: Card): HitOnCard[] {
  const fresh = new Set(readyToApply(card).map(({ hit }) => hit));
  // The game system has taken a blow's damage, so there is nothing for the GM to allow. Extra damage may add effects.
  if (isDealt(card)) return hitsOf(card).filter(({ hit }) => fresh.has(hit) || (hit.wound && !hit.undone));
  const hits = card.automatic ? hitsOf(card) : [];
  return hits.filter((hitRef) => (fresh.has(hitRef.hit) || hasSavesLeft(hitRef.hit)) && !leftToGM(hitRef));
}

export async function applyIfAutomatic(id: string): Promise<void> {
  if (!game.messages.has(id)) return;
  const open = openCard(id);
  const isAutomatic = setting("automation") === "automatic" && open.card.automatic && !open.card.late;
  if (!isAutomatic && !isDealt(open.card)) return;
  const animation = diceAnimation(open.message);
  if (animation) return void animation.then(() => runAsWriter(() => applyIfAutomatic(id)));
  await withoutFailingRequest(() => applyHits(open, automaticHits(open.card), isAutomatic ? undefined : ALL_BUT_SAVES));
}

/** Goes on with the automatic cards, which may have waited for a player who is no longer to act. */
export async function applyAutomaticCards(): Promise<void> {
  for (const { id, card } of unsettledCards()) if (automaticHits(card).length > 0) await applyIfAutomatic(id);
}

/** Does for the waiting cards what was left undone when a write failed or a tab closed. */
export async function catchUpOnCards(): Promise<void> {
  for (const { card } of unsettledCards()) await withoutFailingRequest(() => noteSystemDamage(card));
  await applyAutomaticCards();
}

/** Applies every hit that is ready, on all cards in the chat log. */
export async function applyWaiting(): Promise<void> {
  const failures = new Failures();
  const stuck: Wait[] = [];
  for (const { id } of unsettledCards().filter(({ card }) => readyToApply(card).length > 0)) {
    if (!game.messages.has(id)) continue;
    const open = openCard(id);
    await failures.catching(async () => stuck.push(...(await applyHits(open, readyToApply(open.card)))));
  }
  failures.throwAny();
  refuseStuck(stuck);
}
