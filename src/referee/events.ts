import { idFor } from "../foundry/chat.ts";
import { diceTumbling, watchDice } from "../foundry/dice.ts";
import {
  type Character,
  type Effect,
  type Fight,
  findActor,
  type Message,
  type Pawn,
  valueAt,
} from "../foundry/documents.ts";
import { FLAGS, hasFlag, MODULE } from "../foundry/flags.ts";
import { complainOfRefusal } from "../foundry/language.ts";
import { setting } from "../foundry/settings.ts";
import { afflicted, watchEverybody } from "./afflicted.ts";
import { dropAim } from "./aim.ts";
import { listenForRequests } from "./ask.ts";
import { hitsOf, isTouched, readCard } from "./card.ts";
import { hasCover, leaveCover } from "./cover.ts";
import { postNotice } from "./notice.ts";
import { afterHealing, editsTracks } from "./standing.ts";
import { attend, isWriter, standForWriter } from "./writer.ts";

const duties = (): Promise<typeof import("./duties.ts")> => import("./duties.ts");

function mayHaveWorkLeft(): boolean {
  const isOurs = (message: Message): boolean => hasFlag(message, "card") || hasFlag(message, "stamp");
  return !setting("welcomed") || afflicted().length > 0 || game.messages.some(isOurs);
}

async function catchUp(): Promise<void> {
  if (mayHaveWorkLeft()) return (await duties()).catchUp();
  // Even so, a fighter may have fallen on their sheet.
  for (const { actor } of game.combats.contents.flatMap(({ combatants }) => combatants.contents))
    if (actor) await afterHealing(actor).catch(complainOfRefusal);
}

export function startReferee(): void {
  listenForRequests();
  if (!game.user.isGM) return;
  watchEverybody();
  standForWriter(catchUp);
}

export function onMessageCreated(message: Message): void {
  const isAttack = hasFlag(message, "stamp");
  if (isAttack || hasFlag(message, "card")) watchDice(message);
  if (isAttack)
    void Promise.resolve(diceTumbling(message)).then(() => attend(async () => (await duties()).handle(message)));
}

export function onMessageEdited(message: Message, changed: object, userId: string): void {
  const isHostsEdit = valueAt(changed, FLAGS) === undefined && game.users.get(userId)?.isGM === true;
  if (isHostsEdit && hasFlag(message, "stamp")) attend(async () => (await duties()).reread(message));
}

/** Deleting a card that did nothing is the same as dismissing it. */
export function onMessageDeleted(message: Message): void {
  if (!hasFlag(message, "card")) return;
  attend(async () => {
    const card = readCard(message);
    if (!card?.source || hitsOf(card).some(({ hit }) => isTouched(hit))) return;
    const { setStampState } = await duties();
    await setStampState(game.messages.get(card.source), "released");
  });
}

/** The actor may be gone by the time that the job's turn comes. */
function attendActor({ uuid }: Character, job: (actor: Character) => Promise<void>): void {
  attend(async () => {
    const actor = findActor(uuid);
    if (actor) await job(actor);
  });
}

export function onActorEdited(actor: Character, changed: object): void {
  if (isWriter() && editsTracks(actor, changed)) attendActor(actor, afterHealing);
}

export function bearerOf(effect: Effect): Character | undefined {
  return hasFlag(effect, "mark") && effect.parent?.documentName === "Actor" ? effect.parent : undefined;
}

export function onEffectDeleted(effect: Effect, options: object): void {
  const actor = MODULE in options ? undefined : bearerOf(effect);
  if (actor && valueAt(effect, `${FLAGS}.mark.condition`) === "dead")
    attendActor(actor, async (revived) => (await duties()).afterRevival(revived));
}

export function onTokenEdited(token: Pawn, changed: object): void {
  if (("x" in changed || "y" in changed) && isWriter() && hasCover(token)) attend(() => leaveCover(token));
}

export function onTokenDeleted(token: Pawn): void {
  if (token.actorLink && isWriter() && hasCover(token)) attend(() => leaveCover(token));
}

export function onTurn(fight: Fight, changed: object): void {
  if (!("round" in changed || "turn" in changed)) return;
  attend(async () => {
    const { tick, remind } = await duties();
    await tick();
    await remind(fight);
  });
}

export function onFightEnded(fight: Fight): void {
  attend(async () => {
    const { tick, hasBadlyHurtParts, rollLastingInjuries } = await duties();
    await tick(fight);
    if (!fight.started) return;
    for (const { actor } of fight.combatants) if (actor) await dropAim(actor);
    const id = idFor("aftermath", fight.id ?? "");
    await postNotice(id, { kind: "aftermath", rolls: [] });
    const message = game.messages.get(id);
    if (message && afflicted().some(hasBadlyHurtParts)) await rollLastingInjuries(message);
  });
}

export function onTimePassed(): void {
  if (isWriter() && afflicted().length > 0) attend(async () => (await duties()).tick());
}
