import { idFor } from "../../foundry/chat.ts";
import { type CombatDoc, nameOf } from "../../foundry/documents.ts";
import { stateOf } from "../victim/causes.ts";
import { conditionName, heldDetail } from "../victim/labels.ts";
import { hindrances, obstacleTo } from "../victim/state.ts";
import { postNotice } from "../writer/messages.ts";

/** Tells the owner of whoever is up what they cannot do. */
export async function remind(combat: CombatDoc): Promise<void> {
  const { actor, id } = combat.combatant ?? {};
  const state = stateOf(actor);
  if (!combat.started || !actor || state.isDead || hindrances(state).length === 0) return;
  // The GM need not hear every round that an NPC is still out cold.
  if (state.isDown && !actor.hasPlayerOwner) return;
  const said = hindrances(state).map((held) => ({
    effect: held.lead.id,
    condition: held.condition,
    part: held.part,
    name: conditionName(held.lead),
    detail: heldDetail(held),
    obstacle: obstacleTo(state, held),
  }));
  const notice = { kind: "reminder", actor: actor.uuid, name: nameOf(actor), said } as const;
  await postNotice(idFor("reminder", id ?? "", combat.round), notice, actor);
}
