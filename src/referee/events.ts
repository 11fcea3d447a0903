import { diceAnimation, watchDice } from "../foundry/dice-so-nice.ts";
import {
  type ActorDoc,
  type CombatDoc,
  type EffectDoc,
  findActor,
  type ItemDoc,
  type MessageDoc,
  type TokenDoc,
  type UserDoc,
} from "../foundry/documents.ts";
import { changesFlag, hasFlag } from "../foundry/flags.ts";
import { appearanceOf } from "../foundry/secrets.ts";
import { adapter, onAdapterChanged } from "../adapters/current.ts";
import { DEAD } from "../rules/conditions/condition.ts";
import { RULESETS } from "../rules/rulesets.ts";
import { listenForRequests } from "./answer.ts";
import { finishAll, hasStrayOperation } from "./apply/operation.ts";
import { applyAutomaticCards } from "./apply/apply-waiting.ts";
import { listenForReplies } from "./ask.ts";
import { saveDeletedTokens } from "./attack/departures.ts";
import { followEdit, followEvents } from "./attack/follow-on.ts";
import { followSystemEdit, followPrivacy, handleAttack } from "./attack/from-chat.ts";
import { noteRecent, witnessed } from "./attack/recent.ts";
import { followMapping } from "./attack/revise.ts";
import { followDodge } from "./attack/second-chances.ts";
import { noteRolledWeapon, weaponRolled } from "./attack/take-up.ts";
import { reportObstacle, startTakeover } from "./attack/takeover.ts";
import { headerOf, hitsOf, isApplied, readCard } from "./card/stored/card.ts";
import { openCard } from "./card/stored/open.ts";
import { deletedTokens } from "./card/building/snapshots.ts";
import { catchUp } from "./catch-up.ts";
import { followCombats } from "./conditions/after-combat.ts";
import { moveDamageToSheets } from "./conditions/carry-over.ts";
import { syncDefeated } from "./conditions/change.ts";
import { editsResources } from "./conditions/healing.ts";
import { syncPenalties } from "./conditions/penalties.ts";
import { followTime } from "./follow-time.ts";
import { followEffect } from "./conditions/remedies.ts";
import { remind } from "./conditions/reminder.ts";
import { leaveCover } from "./conditions/stances.ts";
import { whisperDeathsOn } from "./conditions/death-whispers.ts";
import { actorsWithConditions, hasConditions, timedActors, watchClocks } from "./creature/find-actors.ts";
import { activeCauses, causesOf, causesOn } from "./creature/causes.ts";
import type { ConditionDoc } from "./creature/condition-documents.ts";
import { endsWithMove, PLACE_FIELDS } from "./creature/cover.ts";
import { preloadDamageSource, watchDamage } from "./watch-damage.ts";
import { elect, isWriter } from "./writer/election.ts";
import { forEachSettled } from "./writer/failures.ts";
import { noteLateWrite, restoreLog } from "./writer/logs.ts";
import { setAttackState } from "./writer/messages.ts";
import { noteNewMessage } from "./writer/pop-up.ts";
import { runAsWriter, startWriter } from "./writer/writer.ts";
import { isByReferee } from "./writer/writes.ts";

/** Lets the adapter listen to its game system. */
function startAdapter(): void {
  startTakeover();
  watchDamage();
}

export function startReferee(): void {
  listenForReplies();
  if (game.user.isGM) {
    listenForRequests();
    startWriter(catchUp);
  }
  // Last, so that a fault in another module's adapter does not leave the table without a writer.
  onAdapterChanged(startAdapter);
  startAdapter();
}

export function onUserConnected(user: UserDoc, isConnected: boolean): void {
  elect();
  if (!isConnected && !user.isGM) runAsWriter(applyAutomaticCards);
}

export function onMessageCreated(message: MessageDoc): void {
  noteNewMessage(message);
  noteRecent(message);
  if (isWriter()) witnessed.messages.add(message);
  const isAttack = hasFlag(message, "stamp");
  if (isAttack || hasFlag(message, "card")) watchDice(message);
  if (isAttack) void Promise.resolve(diceAnimation(message)).then(() => runAsWriter(() => handleAttack(message)));
  else if (isWriter() && !hasFlag(message, "card") && weaponRolled(message))
    runAsWriter(() => noteRolledWeapon(message));
  if (adapter().dodges?.(message)) runAsWriter(() => followDodge(message));
}

export function onMessageEdited(message: MessageDoc, changed: object, userId: string): void {
  if ("rolls" in changed || changesFlag(changed, "card")) noteRecent(message);
  if (!isWriter()) return;
  if (hasStrayOperation(message)) runAsWriter(finishAll);
  const header = headerOf(message);
  if (header && header.kind !== "healing") {
    if ("whisper" in changed) runAsWriter(() => whisperDeathsOn(openCard(message.id ?? "")));
    const ruleset = RULESETS.find(({ id }) => id === header.ruleset);
    if (ruleset?.conditions.some(({ hurts }) => hurts)) runAsWriter(() => followEvents(message.id ?? ""));
  }
  if (!hasFlag(message, "stamp")) return;
  if ("whisper" in changed || "blind" in changed) runAsWriter(() => followPrivacy(message));
  const isRewritten = ["content", "rolls", "flags", "system"].some((field) => field in changed);
  const isSystemsEdit = isRewritten && !changesFlag(changed) && game.users.get(userId)?.isGM === true;
  if (isSystemsEdit) runAsWriter(() => followSystemEdit(message));
}

/** Deleting a card with no applied hit hands the attack back to the game system, as Dismiss does. */
export function onMessageDeleted(message: MessageDoc): void {
  if (!hasFlag(message, "card")) return;
  runAsWriter(async () => {
    const card = readCard(message);
    if (!card?.source || hitsOf(card).some(({ hit }) => isApplied(hit))) return;
    await setAttackState(game.messages.get(card.source), "released");
  });
}

/** Queues a job for an actor, and skips it if the actor is deleted before it runs. */
function runForActor({ uuid }: ActorDoc, job: (actor: ActorDoc) => Promise<void>): void {
  runAsWriter(async () => {
    const actor = findActor(uuid);
    if (actor) await job(actor);
  });
}

/** For actors that may already have conditions: created, imported, pasted, on a copied scene, or unlinked again. */
export function onActorsArrived(actors: readonly (ActorDoc | null)[]): void {
  actors.forEach(watchClocks);
  if (actors.some((actor) => actor && hasConditions(actor))) runAsWriter(followTime);
}

/**
 * Repairs the health log of an actor or item. A closed tab's last update may arrive after the new writer's, and
 * overwrite a later hit.
 */
export function onHolderEdited(actor: ActorDoc, holder: ActorDoc | ItemDoc, options: object): void {
  if (isByReferee(options) && noteLateWrite(holder)) runForActor(actor, (now) => restoreLog(now, holder));
}

export function onActorEdited(actor: ActorDoc, changed: object): void {
  if ("effects" in changed) onActorsArrived([actor]);
  if (changesFlag(changed, "dormant") || changesFlag(changed, "turns")) watchClocks(actor);
  if (isWriter() && editsResources(actor, changed)) runForActor(actor, followEdit);
}

/** `key` is one of the module's own settings. */
export function onSettingChanged(key: string): void {
  witnessed.messages = new WeakSet();
  preloadDamageSource();
  if (key === "saves") runAsWriter(applyAutomaticCards);
  if (key === "items") runAsWriter(followMapping);
  if (key === "paths") [moveDamageToSheets, followMapping].forEach(runAsWriter);
  if (key === "sheetAttacks" || key === "ruleset") runAsWriter(reportObstacle);
  if (key === "conditionsBite" || key === "ruleset")
    runAsWriter(() => forEachSettled(actorsWithConditions(), syncPenalties));
}

/** An item may change Endurance, and with it what the sheet calls crippled. */
export function onItemsEdited(actor: ActorDoc): void {
  if (isWriter() && adapter().woundLimits) runForActor(actor, followEdit);
}

/** The actor that an effect is on, if the effect stands for one of the module's conditions. */
export function actorWithEffect(effect: ConditionDoc): ActorDoc | undefined {
  return effect.parent?.documentName === "Actor" && causesOn(effect).length > 0 ? effect.parent : undefined;
}

export function onEffectEdited(effect: EffectDoc, changed: object): void {
  const actor = "disabled" in changed ? actorWithEffect(effect) : undefined;
  const [cause] = causesOn(effect);
  if (actor && cause) runForActor(actor, (now) => followEffect(now, cause, false));
}

export function onEffectDeleted(effect: ConditionDoc, options: object): void {
  const actor = isByReferee(options) ? undefined : actorWithEffect(effect);
  const causes = causesOn(effect);
  const cause = causes.find(({ kind }) => kind === "sheet") ?? causes[0];
  // A plain status matters too once the actor has a health log: while it was Dead, it could not be unconscious.
  if (actor && cause && (hasFlag(effect, "causes") || hasFlag(actor, "log")))
    runForActor(actor, (now) => followEffect(now, cause, true));
}

function leaveCoverOf(token: TokenDoc): void {
  if (isWriter() && causesOf(token.actor ?? undefined).some((cause) => endsWithMove(token, cause)))
    runAsWriter(() => leaveCover(token));
}

export function onTokenEdited(token: TokenDoc, changed: object): void {
  if (["actorLink", "actorId", "delta"].some((field) => field in changed)) onActorsArrived([token.actor]);
  if (PLACE_FIELDS.some((field) => field in changed)) leaveCoverOf(token);
}

export function onTokensGone(tokens: readonly TokenDoc[]): void {
  for (const token of tokens) deletedTokens.set(token.uuid, appearanceOf(token));
  runAsWriter(saveDeletedTokens);
}

export function onTokenDeleted(token: TokenDoc): void {
  onTokensGone([token]);
  if (token.actorLink) leaveCoverOf(token);
}

export function onCombatantCreated({ actor }: Combatant.Implementation): void {
  if (actor && isWriter() && activeCauses(actor, DEAD.id).some(({ kind }) => kind !== "status"))
    runForActor(actor, syncDefeated);
  onClocksChanged();
}

export function onCombatEdited(combat: CombatDoc, changed: object): void {
  if (!("round" in changed || "turn" in changed || "active" in changed)) return;
  runAsWriter(followCombats);
  runAsWriter(followTime);
  runAsWriter(() => remind(combat));
}

export function onCombatCreatedOrDeleted({ id, started }: CombatDoc): void {
  runAsWriter(followTime);
  runAsWriter(() => followCombats(started ? undefined : id));
}

/** World time has moved, or the order of a combat has changed. */
export function onClocksChanged(): void {
  if (isWriter() && timedActors().length > 0) runAsWriter(followTime);
}
