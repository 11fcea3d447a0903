import { diceTumbling, watchDice } from "../foundry/dice.ts";
import {
  type ActorDoc,
  type CombatDoc,
  type EffectDoc,
  findActor,
  type MessageDoc,
  type TokenDoc,
  valueAt,
} from "../foundry/documents.ts";
import { FLAGS, hasFlag, MODULE } from "../foundry/flags.ts";
import { DEAD } from "../rules/condition.ts";
import { listenForRequests } from "./answer.ts";
import { listenForReplies } from "./ask.ts";
import { followHostEdit, handleAttack } from "./attack/from-chat.ts";
import { hitsOf, isTouched, readCard } from "./card/card.ts";
import { catchUp } from "./catch-up.ts";
import { endCombat } from "./conditions/after-combat.ts";
import { tick } from "./conditions/expiry.ts";
import { afterHealing, editsTracks } from "./conditions/healing.ts";
import { afterRevival } from "./conditions/remedies.ts";
import { remind } from "./conditions/reminder.ts";
import { leaveCover } from "./conditions/stances.ts";
import { afflicted, watchEverybody } from "./victim/afflicted.ts";
import { hasCover } from "./victim/cover.ts";
import { setStampState } from "./writer/messages.ts";
import { isWriter, runAsWriter, startElection } from "./writer/writer.ts";

export function startReferee(): void {
  listenForReplies();
  if (!game.user.isGM) return;
  listenForRequests();
  watchEverybody();
  startElection(catchUp);
}

export function onMessageCreated(message: MessageDoc): void {
  const isAttack = hasFlag(message, "stamp");
  if (isAttack || hasFlag(message, "card")) watchDice(message);
  if (isAttack) void Promise.resolve(diceTumbling(message)).then(() => runAsWriter(() => handleAttack(message)));
}

export function onMessageEdited(message: MessageDoc, changed: object, userId: string): void {
  const isHostsEdit = valueAt(changed, FLAGS) === undefined && game.users.get(userId)?.isGM === true;
  if (isHostsEdit && hasFlag(message, "stamp")) runAsWriter(() => followHostEdit(message));
}

/** Deleting a card that did nothing is the same as dismissing it. */
export function onMessageDeleted(message: MessageDoc): void {
  if (!hasFlag(message, "card")) return;
  runAsWriter(async () => {
    const card = readCard(message);
    if (!card?.source || hitsOf(card).some(({ hit }) => isTouched(hit))) return;
    await setStampState(game.messages.get(card.source), "released");
  });
}

/** The actor may be gone by the time that the job's turn comes. */
function runForActor({ uuid }: ActorDoc, job: (actor: ActorDoc) => Promise<void>): void {
  runAsWriter(async () => {
    const actor = findActor(uuid);
    if (actor) await job(actor);
  });
}

export function onActorEdited(actor: ActorDoc, changed: object): void {
  if (isWriter() && editsTracks(actor, changed)) runForActor(actor, afterHealing);
}

export function bearerOf(effect: EffectDoc): ActorDoc | undefined {
  return hasFlag(effect, "mark") && effect.parent?.documentName === "Actor" ? effect.parent : undefined;
}

export function onEffectDeleted(effect: EffectDoc, options: object): void {
  const actor = MODULE in options ? undefined : bearerOf(effect);
  if (actor && valueAt(effect, `${FLAGS}.mark.condition`) === DEAD.id) runForActor(actor, afterRevival);
}

export function onTokenEdited(token: TokenDoc, changed: object): void {
  if (("x" in changed || "y" in changed) && isWriter() && hasCover(token)) runAsWriter(() => leaveCover(token));
}

export function onTokenDeleted(token: TokenDoc): void {
  if (token.actorLink && isWriter() && hasCover(token)) runAsWriter(() => leaveCover(token));
}

export function onTurn(combat: CombatDoc, changed: object): void {
  if (!("round" in changed || "turn" in changed)) return;
  runAsWriter(async () => {
    await tick();
    await remind(combat);
  });
}

export function onCombatDeleted(combat: CombatDoc): void {
  runAsWriter(() => endCombat(combat));
}

export function onTimePassed(): void {
  if (isWriter() && afflicted().length > 0) runAsWriter(() => tick());
}
