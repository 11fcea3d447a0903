// A card asks its tokens what players may see. A deleted token cannot answer, so its last appearance is stored.

import type { MessageDoc } from "../../foundry/documents.ts";
import { hasFlag } from "../../foundry/flags.ts";
import type { Appearance } from "../../foundry/secrets.ts";
import { ifKnown } from "../../rules/values/field.ts";
import { type AnyCard, type TokenSnapshot, readAnyCard } from "../card/stored/card.ts";
import { isWeaponRoll } from "../../adapters/reading/flavor.ts";
import { deletedTokens } from "../card/building/snapshots.ts";
import { readAttackFlag, speakerToken, type AttackFlag } from "../card/stored/attack-flag.ts";
import { saveCard } from "../writer/messages.ts";
import { updateFlags } from "../writer/writes.ts";

const stored = new WeakSet<Appearance>();

function snapshotsOn(card: AnyCard): TokenSnapshot[] {
  if (card.kind === "healing") return card.patients.map(({ snapshot }) => snapshot);
  return card.shots.flatMap(({ attacker, target, bystanders }) => [attacker, target ?? [], bystanders].flat());
}

async function noteOnCard(message: MessageDoc): Promise<void> {
  const card = ifKnown(() => readAnyCard(message));
  if (!card) return;
  let isChanged = false;
  for (const snapshot of snapshotsOn(card)) {
    const { open, hidden } = deletedTokens.get(snapshot.token ?? "") ?? snapshot;
    isChanged ||= open !== snapshot.open || Boolean(hidden) !== Boolean(snapshot.hidden);
    Object.assign(snapshot, { open, hidden });
  }
  if (isChanged) await saveCard({ id: card.id, message, card });
}

async function noteOnAttack(message: MessageDoc): Promise<void> {
  const attackFlag = ifKnown(() => readAttackFlag(message));
  if (!attackFlag || attackFlag.unseen) return;
  if ([speakerToken(message) ?? "", ...attackFlag.targets].some((uuid) => deletedTokens.get(uuid)?.hidden))
    await updateFlags(message, { "stamp.unseen": true });
}

/** A roll that the module left alone has no attack flag, so it gets one that says that its roller was hidden. */
async function noteOnRoll(message: MessageDoc): Promise<void> {
  if (!deletedTokens.get(speakerToken(message) ?? "")?.hidden || !isWeaponRoll(message)) return;
  const attackFlag: AttackFlag = { state: "passed", targets: [], unattended: false, unseen: true };
  await updateFlags(message, { stamp: attackFlag });
}

/** Stores how each deleted token last appeared, on those messages that would show it differently. */
export async function saveDeletedTokens(): Promise<void> {
  const due = [...deletedTokens].filter(([, appearance]) => !stored.has(appearance));
  if (due.length === 0) return;
  for (const message of game.messages.contents) {
    if (hasFlag(message, "stamp")) await noteOnAttack(message);
    else if (!hasFlag(message, "card")) await noteOnRoll(message);
    // Searching a card's text is much quicker than opening it.
    const flags = hasFlag(message, "card") ? JSON.stringify(message.flags) : "";
    if (due.some(([uuid]) => flags.includes(uuid))) await noteOnCard(message);
  }
  for (const [, appearance] of due) stored.add(appearance);
}
