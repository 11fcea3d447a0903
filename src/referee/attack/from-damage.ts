import { gmIds, idFor, playersOnline } from "../../foundry/chat.ts";
import { type ActorDoc, findActor, type UserDoc } from "../../foundry/documents.ts";
import type { DamageReport } from "../../adapters/adapter.ts";
import { followsDamage } from "../../adapters/current.ts";
import { undo } from "../apply/undo.ts";
import { readDamage } from "../card/reading/read-damage.ts";
import { openCard } from "../card/stored/open.ts";
import { dismiss } from "./corrections.ts";
import { followUp, makeCard } from "./make-card.ts";
import { reviseCard } from "./revise.ts";

/** A key always gives the same card, so a report that is repeated finds it there. */
function cardIdOf(key: string): string {
  return idFor("dealt", key);
}

/** The attacker's player if they may see the card, or else the GM. The sender is often the victim, who must not pick the part. */
function rollerFor(attacker: ActorDoc | undefined, whisper: readonly string[]): UserDoc {
  const players = attacker ? playersOnline(attacker) : [];
  const player = players.find((id) => whisper.length === 0 || whisper.includes(id));
  return game.users.get(player ?? "") ?? game.user;
}

/** Posts the card for damage that the game system has applied, if it gets a location. */
export async function locateDamage(report: DamageReport): Promise<void> {
  if (!followsDamage()) return;
  const id = cardIdOf(report.key);
  const attack = game.messages.has(id) ? undefined : readDamage(report);
  if (attack) {
    const { whisper = [] } = report;
    const audience = { whisper: whisper.length > 0 ? [...whisper, ...gmIds()] : [], blind: false };
    await makeCard(id, [attack], { roller: rollerFor(attack.actor, whisper), audience, card: {} });
  }
  await followUp(id);
}

/** The victims on the card of this key. There are none if the damage got no card. */
export function victimsOfDamage(key: string): (ActorDoc | undefined)[] {
  const id = cardIdOf(key);
  return game.messages.has(id) ? openCard(id).card.shots.map(({ target }) => findActor(target?.actor)) : [];
}

/** Follows the game system's own undo. Whatever the card brought is taken back, and it cannot be applied by mistake. */
export async function withdrawDamage(key: string): Promise<void> {
  const id = cardIdOf(key);
  if (!game.messages.has(id) || openCard(id).card.dismissed) return;
  await undo(openCard(id), undefined);
  await reviseCard(id, (open) => dismiss(open, true));
}
