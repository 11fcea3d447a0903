import * as v from "valibot";
import { readFlagOrSkip } from "../../foundry/flags.ts";
import type { ActorDoc } from "../../foundry/documents.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import type { CauseOf } from "../../rules/conditions/cause.ts";
import { AIMING } from "../../rules/conditions/condition.ts";
import { checkValues, type Values } from "../../rules/values/field.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { activeCauses } from "./causes.ts";

export function aimOf(actor: ActorDoc | undefined): CauseOf<"aim"> | undefined {
  const aims = activeCauses(actor, AIMING.id).filter((cause) => cause.kind === "aim");
  return aims.findLast(({ ruleset }) => ruleset === currentRuleset().id);
}

/** The switches that a player may set with an aim. Checked again when it is used, as its owner can edit the effect. */
export function aimValues(ruleset: Ruleset, values: Values): Values {
  return checkValues(
    ruleset.attack.fields.filter(({ on, gmOnly }) => (on.includes("aim") || on.includes("kept")) && !gmOnly),
    values,
  );
}

/**
 * An aim that went into an attack roll of the game system. It is for the damage that is rolled `after` one chat message,
 * and `until` the last one before the attacker's next attack. Both are timestamps.
 */
const SpentAim = v.object({
  id: v.string(),
  part: v.optional(v.string()),
  target: v.string(),
  after: v.number(),
  until: v.optional(v.number()),
});
export type SpentAim = v.InferOutput<typeof SpentAim>;

export function spentAims(actor: ActorDoc): SpentAim[] {
  return readFlagOrSkip(actor, "spentAims", v.array(SpentAim)) ?? [];
}
