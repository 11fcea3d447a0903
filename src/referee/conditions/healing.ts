import { idFor } from "../../foundry/chat.ts";
import { type ActorDoc, nameOf, valueAt } from "../../foundry/documents.ts";
import { FLAGS } from "../../foundry/flags.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { cellOf } from "../../hosts/stats.ts";
import { findPart } from "../../rules/body-plan.ts";
import { DEAD } from "../../rules/condition.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { rulesetById, RULESETS } from "../../rules/rulesets.ts";
import { heldCondition, type Mark, type Marked, marksOf } from "../victim/mark.ts";
import { asVictim, ifKnown } from "../victim/victim.ts";
import { postNotice } from "../writer/messages.ts";
import { addEffects, changeEffects, removeEffects } from "./effects.ts";

/** The world's ruleset, and any other that still has a hold on the actor. */
function rulesetsOn(actor: ActorDoc, also?: string): Ruleset[] {
  const ids = [currentRuleset().id, also, ...marksOf(actor).map(({ mark }) => mark.ruleset)];
  return RULESETS.filter(({ id }) => ids.includes(id));
}

/**
 * Adds `effects` and brings the standing conditions in line with the actor's tracks, in one write where nothing
 * has to go.
 */
export async function reconcile(
  actor: ActorDoc,
  effects: readonly { id: string; mark: Mark }[] = [],
  also?: string,
): Promise<void> {
  const added = [...effects];
  const stale: string[] = [];
  for (const ruleset of rulesetsOn(actor, also)) {
    const victim = asVictim(ruleset, actor);
    const conditions = [...victim.conditions, ...effects.map(({ mark }) => heldCondition(mark))];
    const standing = ifKnown(() => ruleset.standing({ ...victim, conditions }));
    if (!standing) continue;
    const due = standing.map(({ condition, part }) => ({
      id: idFor("standing", ruleset.id, condition, part ?? ""),
      mark: { condition, part, partName: findPart(victim.plan, part)?.name, ruleset: ruleset.id, standing: true },
    }));
    added.push(...due);
    const held = marksOf(actor).filter(({ mark }) => mark.standing && mark.ruleset === ruleset.id);
    stale.push(...held.map(({ id }) => id).filter((id) => !due.some((each) => each.id === id)));
  }
  await addEffects(actor, added);
  await removeEffects(actor, stale);
}

/** Ends what the actor's tracks say is healed, but for the effects `kept`. Gives the deaths, which it leaves. */
export async function endHealed(actor: ActorDoc, kept: readonly string[] = []): Promise<Marked[]> {
  const healed = marksOf(actor).filter(({ id, mark }) => {
    const ruleset = rulesetById(mark.ruleset);
    return (
      !mark.standing &&
      !kept.includes(id) &&
      ifKnown(() => ruleset.healed(asVictim(ruleset, actor), heldCondition(mark)))
    );
  });
  const deaths = healed.filter(({ mark }) => mark.condition === DEAD.id);
  await removeEffects(
    actor,
    healed.filter((each) => !deaths.includes(each)).map(({ id }) => id),
  );
  await reconcile(actor);
  return deaths;
}

/** The dead only come back by the GM's hand. */
export async function afterHealing(actor: ActorDoc): Promise<void> {
  const [death] = await endHealed(actor);
  if (!death || death.mark.asked) return;
  await postNotice(idFor("revival", death.id), {
    kind: "revival",
    actor: actor.uuid,
    name: nameOf(actor),
    effect: death.id,
  });
  await changeEffects(actor, [{ ...death, mark: { ...death.mark, asked: true } }]);
}

/** Whether somebody else's update of an actor changed one of its tracks. */
export function editsTracks(actor: ActorDoc, changed: object): boolean {
  const has = (path: string): boolean => valueAt(changed, path) !== undefined;
  if (has(`${FLAGS}.operations`)) return false;
  const stats = rulesetsOn(actor).flatMap(({ stats }) =>
    stats.flatMap(({ id, track }) => (track ? [id, track.max ?? id] : [])),
  );
  return has(`${FLAGS}.numbers`) || stats.some((id) => has(cellOf(actor, id).path));
}
