import { type ActorDoc, combatantsOf } from "../../foundry/documents.ts";
import { flagPatch, MODULE, newFlags } from "../../foundry/flags.ts";
import { iconOnToken } from "../../foundry/generations.ts";
import { localizeHtml } from "../../foundry/language.ts";
import { hostStatus } from "../../hosts/current.ts";
import { DEAD } from "../../rules/condition.ts";
import { conditionById } from "../../rules/rulesets.ts";
import { text } from "../../rules/text.ts";
import { conditionIcon, effectName } from "../victim/labels.ts";
import { activeMarks, type Mark, type Marked } from "../victim/mark.ts";
import { createEmbedded, deleteEmbedded, update, updateEmbedded } from "../writer/writes.ts";

function looks(mark: Mark): object {
  const { id, status, quiet } = conditionById(mark.condition);
  return {
    name: effectName(mark),
    img: conditionIcon(id),
    description: `<p>${localizeHtml(text(`condition.${id}.hint`))}</p>`,
    statuses: quiet ? [] : [(status && hostStatus(status)) ?? `${MODULE}-${id}`],
    ...iconOnToken(!quiet),
  };
}

/** Adds effects in one write. Those already there are left alone, so that it can be repeated. */
export async function addEffects(actor: ActorDoc, effects: readonly { id?: string; mark: Mark }[]): Promise<void> {
  const data = effects
    .filter(({ id }) => id === undefined || !actor.effects.has(id))
    .map(({ id = foundry.utils.randomID(), mark }) => ({
      _id: id,
      ...looks(mark),
      flags: { ...newFlags({ mark }), ...(mark.condition === DEAD.id && { core: { overlay: true } }) },
    }));
  await createEmbedded(actor, "ActiveEffect", data);
}

export async function removeEffects(actor: ActorDoc, ids: readonly string[]): Promise<void> {
  const present = [...new Set(ids)].filter((id) => actor.effects.has(id));
  await deleteEmbedded(actor, "ActiveEffect", present);
}

/** An effect keeps its id through every change, so that Undo still finds what its hit brought. */
export async function changeEffects(actor: ActorDoc, changed: readonly Marked[]): Promise<void> {
  const updates = changed.map(({ id, effect, mark }) => ({ _id: id, ...looks(mark), ...flagPatch(effect, { mark }) }));
  await updateEmbedded(actor, "ActiveEffect", updates);
}

/** Whether the actor is dead, by our effect or by the GM's own status. */
function isDead(actor: ActorDoc): boolean {
  const statuses = [CONFIG.specialStatusEffects.DEFEATED, hostStatus(DEAD.id)];
  return activeMarks(actor, DEAD.id).length > 0 || statuses.some((id) => id && actor.statuses.has(id));
}

/** Marks the actor's combatants as defeated while it is dead. */
export async function matchDefeated(actor: ActorDoc, defeated = isDead(actor)): Promise<void> {
  for (const combatant of game.combats.contents.flatMap((combat) => combatantsOf(combat, actor))) {
    if (combatant.defeated !== defeated) await update(combatant, { defeated });
  }
}
