import { idFor, ownerIds } from "../../foundry/chat.ts";
import { type ActorDoc, findActor, nameOf } from "../../foundry/documents.ts";
import { DEAD } from "../../rules/condition.ts";
import { text } from "../../rules/text.ts";
import { hitsOf } from "../card/card.ts";
import type { OpenCard } from "../card/open.ts";
import { activeCauses } from "../victim/causes.ts";
import { postNotice } from "../writer/messages.ts";

/**
 * Whispers a death to the actor's players, once. A death that follows from the sheet always has the same id, so its
 * `occasion` tells it from an earlier one. No `readers` means everybody.
 */
export async function tellOfDeath(
  actor: ActorDoc,
  occasion: string | number,
  readers: readonly unknown[] = [],
): Promise<void> {
  const [death] = actor.hasPlayerOwner ? activeCauses(actor, DEAD.id) : [];
  if (!death) return;
  const players = ownerIds(actor).filter(
    (id) => !game.users.get(id)?.isGM && (readers.length === 0 || readers.includes(id)),
  );
  if (players.length === 0) return;
  const lines = [text("notice.died", { name: nameOf(actor) })];
  await postNotice(idFor("died", actor.uuid, death.standing ? occasion : death.id), { kind: "report", lines }, players);
}

/** Tells those who may read a card of the deaths among its victims, or only of one actor's. */
export async function tellOfDeathsOn({ id, card, message }: OpenCard, only?: ActorDoc): Promise<void> {
  const hurtAlive = hitsOf(card).filter(({ hit }) => hit.wound?.injury.notes.every(({ key }) => key !== "card.corpse"));
  for (const uuid of new Set(hurtAlive.map(({ hit }) => hit.actor))) {
    const actor = !only || only.uuid === uuid ? findActor(uuid) : undefined;
    if (actor) await tellOfDeath(actor, id, message.whisper);
  }
}
