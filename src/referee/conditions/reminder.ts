import { idFor } from "../../foundry/chat.ts";
import { type CombatDoc, nameOf } from "../../foundry/documents.ts";
import { DEAD } from "../../rules/condition.ts";
import { conditionById } from "../../rules/rulesets.ts";
import { hindrances } from "../victim/mark.ts";
import { postNotice } from "../writer/messages.ts";

/** Tells the owner of whoever is up what they cannot do. */
export async function remind(combat: CombatDoc): Promise<void> {
  const { actor, id } = combat.combatant ?? {};
  const statuses = hindrances(actor ?? undefined).map(({ mark }) => conditionById(mark.condition).status);
  if (!combat.started || !actor || statuses.length === 0 || statuses.includes(DEAD.id)) return;
  // The GM need not hear every round that an NPC is still out cold.
  if (statuses.includes("unconscious") && !actor.hasPlayerOwner) return;
  const notice = { kind: "reminder", actor: actor.uuid, name: nameOf(actor) } as const;
  await postNotice(idFor("reminder", id ?? "", combat.round), notice, actor);
}
