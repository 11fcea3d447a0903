import * as v from "valibot";
import { idFor } from "../../foundry/chat.ts";
import type { ActorDoc } from "../../foundry/documents.ts";
import { newFlags, peekFlag } from "../../foundry/flags.ts";
import { localize } from "../../foundry/language.ts";
import { currentRuleset, setting } from "../../foundry/settings.ts";
import { adapter, knownAdapter } from "../../adapters/current.ts";
import type { Penalties } from "../../adapters/adapter.ts";
import { PENALTIES_ID, penaltiesOn } from "../../adapters/penalties.ts";
import { ifKnown } from "../../rules/values/field.ts";
import { text } from "../../rules/values/text.ts";
import { lastingModifiers, modifiersFor } from "../creature/attacker.ts";
import { stateOf } from "../creature/causes.ts";
import { conditionIcon } from "../creature/labels.ts";
import { asCreature } from "../creature/creature.ts";
import { createEmbedded, deleteEmbedded, updateEmbedded } from "../writer/writes.ts";

const Fingerprint = v.object({ fingerprint: v.string() });

function dueOn(actor: ActorDoc): Penalties | undefined {
  const ruleset = currentRuleset();
  if (!setting("conditionsBite") || adapter().ruleset !== ruleset.id || stateOf(actor).isDead) return undefined;
  return ifKnown(() =>
    adapter().penalties?.of(actor, asCreature(ruleset, actor), [
      ...modifiersFor(ruleset, actor, {}),
      ...lastingModifiers(ruleset, actor, true),
    ]),
  );
}

/**
 * Creates, updates or deletes the one effect or item that puts an actor's injury penalties into the game system's own
 * rolls. A penalty that it cannot hold is counted on the card instead.
 */
export async function syncPenalties(actor: ActorDoc): Promise<void> {
  const { type } = knownAdapter()?.penalties ?? {};
  if (!type) return;
  const [due, old] = [dueOn(actor), penaltiesOn(actor)];
  if (!due) return deleteEmbedded(actor, type, old ? [PENALTIES_ID] : []);
  const { data, counted, amount = 0 } = due;
  // The game system may add defaults to the data, so a change is told by its fingerprint.
  const penalties = { counted, amount, fingerprint: idFor(JSON.stringify(due)) };
  if (old && peekFlag(old, "penalties", Fingerprint)?.fingerprint === penalties.fingerprint) return;
  const document = {
    ...data,
    _id: PENALTIES_ID,
    name: localize(text("effect.penalties")),
    img: conditionIcon("badly-hurt"),
    flags: newFlags({ penalties }),
  };
  await (old ? updateEmbedded(actor, type, [document]) : createEmbedded(actor, type, [document], { animate: false }));
}
