import { PF2E_PLANS } from "./plans.ts";
import type { SystemAdapter } from "../../adapter.ts";
import { at, listAt, textAt } from "../../reading/sheet.ts";
import { conditionItems, isImmune } from "./conditions.ts";
import { hitPoints } from "./hit-points.ts";
import { saves } from "./saves.ts";
import { damageTypes, formulaValues } from "./values.ts";
import { watchAttacks, watchDamage, watchRests } from "./watch.ts";

export const adapter: SystemAdapter<"house"> = {
  id: "pf2e",
  ruleset: "house",
  options: { locate: "major" },
  watchDamage,
  watchAttacks,
  hitPoints,
  saves,
  damageTypes,
  formulaValues,
  dealsOngoingDamage: true,
  watchRests,
  conditionItems,
  statuses: { bleeding: "bleed" },
  isImmune,
  plans: PF2E_PLANS,
  creatureTypes: (actor) => [textAt(actor, "type"), ...listAt(actor, "system.traits.value").map(String)],
  isPlayerCharacter: (actor) => at(actor, "type") === "character",
};
