import { idFor } from "../../foundry/chat.ts";
import type { CombatDoc } from "../../foundry/documents.ts";
import { hindrances, stopsActing } from "../../rules/conditions/state.ts";
import { type Notice, noticeSubject } from "../card/stored/notice.ts";
import { stateOf } from "../creature/causes.ts";
import { movementOf } from "../creature/creature.ts";
import { postNotice } from "../writer/messages.ts";

/** Tells the owner of whoever is up what they cannot do. */
export async function remind(combat: CombatDoc): Promise<void> {
  const { actor, id } = combat.combatant ?? {};
  const state = stateOf(actor);
  if (!combat.started || !actor || state.isDead || hindrances(state).length === 0) return;
  // The GM need not hear every round that an NPC is still out cold.
  if (state.isDown && !actor.hasPlayerOwner) return;
  const notice: Notice = {
    kind: "conditions",
    reason: "reminder",
    subjects: [noticeSubject(actor, hindrances(state))],
    movement: movementOf(actor),
    mayAttack: !state.active.some(stopsActing),
  };
  await postNotice(idFor("reminder", id ?? "", combat.round), notice, actor);
}
