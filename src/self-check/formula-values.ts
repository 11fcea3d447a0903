import type { ActorDoc } from "../foundry/documents.ts";
import type { SystemAdapter } from "../adapters/adapter.ts";
import { formulaValue } from "../adapters/stats.ts";
import { assertEqual } from "./check.ts";

/** The names and values that an adapter offers to the body plan editor must be the game system's. */
export function checkOffers({ formulaValues, damageTypes }: SystemAdapter<"house">, actor: ActorDoc): void {
  const lacking = Object.keys(formulaValues?.() ?? {}).filter(
    (value) => formulaValue(actor, value.slice(1)) === undefined,
  );
  assertEqual("values that the roll data lacks", lacking, []);
  const name = damageTypes?.().slashing ?? "";
  assertEqual("slashing has a translated name", name !== "" && !name.includes("."), true);
}
