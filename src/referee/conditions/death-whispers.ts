import { idFor, ownerIds } from "../../foundry/chat.ts";
import { type ActorDoc, findActor, nameOf } from "../../foundry/documents.ts";
import type { ConditionCause } from "../../rules/conditions/cause.ts";
import { DEAD } from "../../rules/conditions/condition.ts";
import { text } from "../../rules/values/text.ts";
import { hitsOf } from "../card/stored/card.ts";
import type { OpenCard } from "../card/stored/open.ts";
import type { Operation } from "../card/stored/operation.ts";
import { activeCauses } from "../creature/causes.ts";
import { postNotice } from "../writer/messages.ts";

const noticeId = (actor: ActorDoc, death: ConditionCause): string => idFor("died", actor.uuid, death.id);

/** Whispers a death to the actor's players, once. No `readers` means everybody. */
export async function whisperDeath(actor: ActorDoc, readers: readonly unknown[] = []): Promise<void> {
  const [death] = actor.hasPlayerOwner ? activeCauses(actor, DEAD.id) : [];
  const players = ownerIds(actor).filter(
    (id) => !game.users.get(id)?.isGM && (readers.length === 0 || readers.includes(id)),
  );
  if (!death || players.length === 0) return;
  const lines = [text("notice.died", { name: nameOf(actor) })];
  await postNotice(noticeId(actor, death), { kind: "report", lines }, players);
}

/** Takes the news of a death back, after an Undo or a revival. `before` are the causes that the actor had. */
export async function whisperRevival(actor: ActorDoc, before: readonly ConditionCause[]): Promise<void> {
  const told = before.map((cause) => noticeId(actor, cause)).find((id) => game.messages.has(id));
  const lines = [text("notice.lives", { name: nameOf(actor) })];
  if (told) await postNotice(idFor("lives", told), { kind: "report", lines }, actor);
}

/** Tells the GM when an Undo or Overrule makes another hit kill or spare an NPC, as that hit's card does not say so. */
export async function whisperIndirectDeath(
  actor: ActorDoc,
  operation: Operation,
  before: readonly ConditionCause[],
): Promise<void> {
  const after = activeCauses(actor, DEAD.id);
  const own = [...operation.addCauses.map(({ id }) => id), ...operation.removeCauses];
  const isByAnother = [...before, ...after].some(({ id }) => !own.includes(id));
  const [wasDead, isDead] = [before.length > 0, after.length > 0];
  if (actor.hasPlayerOwner || !isByAnother || wasDead === isDead) return;
  const line = text(isDead ? "notice.diesAfterAll" : "notice.lives", { name: nameOf(actor) });
  await postNotice(idFor("fate", operation.id), { kind: "report", lines: [line] });
}

/** Tells those who may read a card of the deaths among its victims, or only of one actor's. */
export async function whisperDeathsOn({ card, message }: OpenCard, only?: ActorDoc): Promise<void> {
  const hurtAlive = hitsOf(card).filter(({ hit }) => hit.wound && !hit.wound.corpse);
  for (const uuid of new Set(hurtAlive.map(({ hit }) => hit.actor))) {
    const actor = !only || only.uuid === uuid ? findActor(uuid) : undefined;
    if (actor) await whisperDeath(actor, message.whisper);
  }
}
