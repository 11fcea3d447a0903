import { diceTumbling } from "../../foundry/dice.ts";
import { setting } from "../../foundry/settings.ts";
import { unreadArmour } from "../../hosts/armour.ts";
import { Refusal } from "../../rules/text.ts";
import { actorHit, partOf } from "../card/assess.ts";
import { sweepable } from "../card/buttons.ts";
import { asAttackShot, type HitOnCard } from "../card/card.ts";
import { openCard, unsettledCards } from "../card/open.ts";
import { Failures } from "../writer/failures.ts";
import { onTheSide, runAsWriter } from "../writer/writer.ts";
import { applyHits } from "./apply.ts";
import { noteSystemDamage } from "./system-damage.ts";

/** Such a hit waits until the GM has said what the armour stops. */
function meetsUnreadArmour(placed: HitOnCard): boolean {
  const [actor, part] = [actorHit(placed), partOf(placed)];
  return Boolean(actor && part && unreadArmour(actor, part).some(({ answer }) => !answer));
}

export async function applyIfAutomatic(id: string): Promise<void> {
  if (setting("automation") !== "automatic" || !game.messages.has(id)) return;
  const open = openCard(id);
  if (open.card.late || !open.card.automatic) return;
  // Its range and its victims may change once the GM has said how long the scene's unit is.
  if (open.card.shots.some(({ remarks }) => remarks.some(({ about }) => about === "unit"))) return;
  const tumbling = diceTumbling(open.message);
  if (tumbling) return void tumbling.then(() => runAsWriter(() => applyIfAutomatic(id)));
  await onTheSide(() =>
    applyHits(
      open,
      sweepable(open.card).filter((placed) => !asAttackShot(placed.shot)?.caution && !meetsUnreadArmour(placed)),
    ),
  );
}

/** Does for the waiting cards what was left undone when a write failed or a tab closed. */
export async function catchUpOnCards(): Promise<void> {
  const cards = unsettledCards();
  for (const { card } of cards) await onTheSide(() => noteSystemDamage(card));
  for (const { id, card } of cards) if (card.automatic && sweepable(card).length > 0) await applyIfAutomatic(id);
}

export async function applyWaiting(): Promise<void> {
  const failures = new Failures();
  let stuck = 0;
  for (const { id } of unsettledCards().filter(({ card }) => sweepable(card).length > 0)) {
    if (!game.messages.has(id)) continue;
    const open = openCard(id);
    await failures.catching(async () => (stuck += (await applyHits(open, sweepable(open.card))).length));
  }
  failures.throwAny();
  if (stuck > 0) throw new Refusal("refusal.stuck", { count: stuck });
}
