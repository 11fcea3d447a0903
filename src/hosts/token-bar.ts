import type { ActorDoc } from "../foundry/documents.ts";
import type { Cell } from "./host.ts";
import { cellAt, numberAt } from "./reading/sheet.ts";

/** The path of what the first bar shows: on the actor's token, or else on any new token of this game system. */
function barPath(actor: ActorDoc): string | undefined {
  const linked = actor.token ? [actor.token] : actor.getDependentTokens({ linked: true });
  const token = linked.find(({ parent }) => parent?.active) ?? linked[0];
  // Only the path is taken, as a system may add temporary hit points to the numbers.
  const attribute = token?.getBarAttribute("bar1")?.attribute ?? game.system.primaryTokenAttribute;
  return attribute ? `system.${attribute}` : undefined;
}

/** Where the token's bar keeps `hp` or `maxHp`. A bar that is a single number has no maximum. */
export function barCell(actor: ActorDoc, stat: string): Cell | undefined {
  const path = stat === "hp" || stat === "maxHp" ? barPath(actor) : undefined;
  if (!path) return undefined;
  if (numberAt(actor, path) !== undefined) return stat === "hp" ? { path } : undefined;
  return cellAt(actor, `${path}.${stat === "hp" ? "value" : "max"}`);
}
