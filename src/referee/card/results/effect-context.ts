import type { ActorDoc } from "../../../foundry/documents.ts";
import { isLinkGone } from "../../../foundry/links.ts";
import { formulaValue } from "../../../adapters/stats.ts";
import type { DamageContext } from "../../../rules/ruleset.ts";

/** What a body plan's effects need to know of the world. */
export function effectContext(
  attacker: ActorDoc | undefined,
): Pick<DamageContext, "attacker" | "canRoll" | "isLinkGone"> {
  return {
    attacker: attacker && { valueAt: (path) => formulaValue(attacker, path) },
    canRoll: (formula) => Roll.validate(formula),
    isLinkGone,
  };
}
