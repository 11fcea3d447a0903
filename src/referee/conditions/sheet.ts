import { type ActorDoc, baseActor, type Updatable } from "../../foundry/documents.ts";
import { flagPatch } from "../../foundry/flags.ts";
import { statName } from "../../foundry/language.ts";
import { plansOf } from "../../adapters/body.ts";
import { attributeOf, attributePatch, holderOf, isTyped, readAttribute, statOf } from "../../adapters/stats.ts";
import { sheetPath } from "../../rules/damage/effects.ts";
import type { Hand, Ruleset } from "../../rules/ruleset.ts";
import { Refusal, text } from "../../rules/values/text.ts";
import { update, updateFlags } from "../writer/writes.ts";
import { syncPenalties } from "./penalties.ts";

/**
 * Sets an actor's stats and resources. A stat kept in our flags goes on the base actor, for all its unlinked tokens,
 * while a resource is each token's own. `isAnswer` means that a card asked for the number, which is then ignored if the
 * sheet has it by now.
 */
export async function setNumbers(
  ruleset: Ruleset,
  actor: ActorDoc,
  numbers: Record<string, number>,
  isAnswer = false,
): Promise<void> {
  const updates = new Map<Updatable, Record<string, unknown>>();
  for (const [id, value] of Object.entries(numbers)) {
    const attribute = attributeOf(actor, id);
    const { resource } = statOf(ruleset, id);
    readAttribute(actor, attribute);
    if (isAnswer && !isTyped(attribute)) continue;
    const holder = isTyped(attribute) && !resource ? baseActor(actor) : holderOf(actor, attribute);
    if (!holder || !(isTyped(attribute) || resource)) throw new Refusal("refusal.onSheet", { stat: statName(id) });
    const mayBeNegative = Boolean(resource ?? sheetPath(id));
    const min = resource?.min ?? (mayBeNegative ? -Infinity : 0);
    if (value < min) throw new Refusal("refusal.negative", { stat: statName(id) });
    updates.set(holder, {
      ...updates.get(holder),
      ...flagPatch(holder, {}),
      ...attributePatch(actor, attribute, value),
    });
  }
  for (const [holder, values] of updates) await update(holder, values);
}

/** Sets an actor's body plan, on the base actor, or one `option` of the ruleset, on this token's actor alone. */
export async function setBody(
  ruleset: Ruleset,
  actor: ActorDoc,
  option: string | undefined,
  value: string,
): Promise<void> {
  const allowed = option === undefined ? plansOf(ruleset).map(({ id }) => id) : ["on", "off"];
  const isOption = option === undefined || ruleset.options.some(({ id, perActor }) => perActor && id === option);
  if (!isOption || (value !== "" && !allowed.includes(value)))
    throw new Refusal("refusal.value", { field: option ?? text("body.plan"), value });
  if (option === undefined) await updateFlags(baseActor(actor), { [`body.plans.${ruleset.id}`]: value });
  else await updateFlags(actor, { [`body.options.${option}`]: value });
}

/** Sets an actor's dominant hand. An empty string means whatever the sheet says. */
export async function setHand(actor: ActorDoc, hand: Hand | ""): Promise<void> {
  await updateFlags(actor, { "body.hand": hand });
  await syncPenalties(actor);
}
