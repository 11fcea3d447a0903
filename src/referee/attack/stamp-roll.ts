import { targetedTokens } from "../../foundry/battlefield.ts";
import { audienceFor } from "../../foundry/chat.ts";
import type { ActorDoc, MessageDoc } from "../../foundry/documents.ts";
import { newFlags } from "../../foundry/flags.ts";
import { chosenPrivacy } from "../../foundry/generations.ts";
import { notify } from "../../foundry/notify.ts";
import { host } from "../../hosts/current.ts";
import { carriedBy } from "../../hosts/penalties.ts";
import { text } from "../../rules/text.ts";
import { saysAttack } from "../card/flavor.ts";
import { type Declaration, isAttackRoll, type Stamp } from "../card/stamp.ts";
import { aimOf } from "../victim/aim.ts";

export function freshStamp(attacks?: Declaration[], actor?: ActorDoc): Record<string, object> {
  const unattended = !game.users.activeGM;
  if (unattended) notify(text("noGM.attack"), "warn");
  const targets = targetedTokens().map(({ uuid }) => uuid);
  const counted = actor && host().penalties && carriedBy(actor).counted;
  const at = game.time.serverTime;
  return newFlags({
    stamp: { state: "waiting", targets, aim: aimOf(actor)?.id, counted, at, unattended, attacks } satisfies Stamp,
  });
}

/** Runs on the roller's client, the only one that knows their targets. */
export function stampAttack(message: MessageDoc): void {
  host().takeover?.claim(message);
  const isPlain = (): boolean =>
    message.isRoll && game.user.targets.size > 0 && saysAttack(message) && isAttackRoll(message);
  if (!host().isAttack?.(message) && !isPlain()) return;
  if (host().ignoresRollMode && host().isAttack?.(message) && message.whisper.length === 0)
    message.updateSource({ ...audienceFor(chosenPrivacy(), game.user) });
  message.updateSource({ flags: freshStamp(undefined, message.speakerActor ?? undefined) });
}
