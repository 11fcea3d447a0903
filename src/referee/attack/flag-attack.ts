import { targetedTokens } from "../../foundry/battlefield.ts";
import { audienceFor } from "../../foundry/chat.ts";
import type { ActorDoc, MessageDoc } from "../../foundry/documents.ts";
import { newFlags } from "../../foundry/flags.ts";
import { chosenPrivacy } from "../../foundry/generations.ts";
import { notify } from "../../foundry/notify.ts";
import { adapter } from "../../adapters/current.ts";
import { carriedBy } from "../../adapters/penalties.ts";
import { text } from "../../rules/values/text.ts";
import { readerOf } from "../../adapters/plain-rolls.ts";
import { type Declaration, type AttackFlag } from "../card/stored/attack-flag.ts";
import { aimOf } from "../creature/aim.ts";

/** The flags that mark a new message as an attack, with this user's targets and the actor's aim as they are now. */
export function newAttackFlag(attacks?: Declaration[], actor?: ActorDoc): Record<string, object> {
  const unattended = !game.users.activeGM;
  if (unattended) notify(text("noGM.attack"), "warn");
  const targets = targetedTokens().map(({ uuid }) => uuid);
  const counted = actor && adapter().penalties && carriedBy(actor).counted;
  const at = game.time.serverTime;
  return newFlags({
    stamp: { state: "waiting", targets, aim: aimOf(actor)?.id, counted, at, unattended, attacks } satisfies AttackFlag,
  });
}

/** Flags a message that is about to be created, if it is an attack. It runs on the roller's client, the only one that knows their targets. */
export function flagAttack(message: MessageDoc): void {
  adapter().takeover?.claim(message);
  if (!readerOf(message).isAttack(message)) return;
  if (adapter().ignoresRollMode && adapter().isAttack?.(message) && message.whisper.length === 0)
    message.updateSource({ ...audienceFor(chosenPrivacy(), game.user) });
  message.updateSource({ flags: newAttackFlag(undefined, message.speakerActor ?? undefined) });
}
