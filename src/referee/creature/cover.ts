import { type ActorDoc, findToken, type TokenDoc, valueAt } from "../../foundry/documents.ts";
import { footprintOf } from "../../foundry/places.ts";
import { setting } from "../../foundry/settings.ts";
import { wallCoverOn } from "../../foundry/walls.ts";
import { systemStatus } from "../../adapters/current.ts";
import type { BodyPlan } from "../../rules/body/body-plan.ts";
import type { ConditionCause } from "../../rules/conditions/cause.ts";
import { COVER } from "../../rules/conditions/condition.ts";
import { hiddenByAny, hiddenParts } from "../../rules/attack/cover.ts";
import { type Text, text } from "../../rules/values/text.ts";
import { hiddenByWalls, type WallCover } from "../../rules/attack/walls.ts";
import { activeCauses } from "./causes.ts";

/** The fields of a token that say where it stands. `level` is v14's. */
export const PLACE_FIELDS = ["x", "y", "elevation", "level"];

/** A token's position, as text to compare. While it animates, only `_source` holds its destination. */
export function spotOf(token: TokenDoc): string {
  return JSON.stringify(PLACE_FIELDS.map((field) => valueAt(token._source, field) ?? null));
}

/** Whether a token is still at a position. Gaining a `level` in the upgrade from v13 to v14 is not a move. */
function standsAt(token: TokenDoc, spot: string): boolean {
  const now = spotOf(token);
  return spot === now || spot === now.replace(/"\w+"]$/, "null]");
}

/** Cover whose token has moved or is gone, or that was copied from another token. */
export function isLeftBehind(actor: ActorDoc, cause: ConditionCause): boolean {
  if (cause.kind !== "cover") return false;
  const token = findToken(cause.token);
  return token?.actor?.uuid !== actor.uuid || (cause.spot !== null && !standsAt(token, cause.spot));
}

/** Cover that ends when this token moves: its own, and any that its actor has on another scene. */
export function endsWithMove(token: TokenDoc, { condition, token: uuid }: ConditionCause): boolean {
  return condition === COVER.id && (uuid === token.uuid || findToken(uuid)?.parent !== token.parent);
}

/** The parts hidden by cover that was set by hand. The game system's own hard cover counts as a low wall. */
export function coverOf(token: TokenDoc | undefined, plan: BodyPlan, inCover = false): string[] {
  const actor = token?.actor;
  if (!actor) return [];
  // A linked actor's other tokens are not behind this one's wall.
  const covers = activeCauses(actor, COVER.id).filter((cause) => cause.kind === "cover");
  const own = covers.find((cause) => cause.token === token.uuid && !isLeftBehind(actor, cause));
  const status = systemStatus("hard-cover");
  const isBehindSomething = inCover || (status !== undefined && actor.statuses.has(status));
  return hiddenParts(plan, own?.hidden ?? (isBehindSomething ? "low-wall" : "none"));
}

/** What the walls hide of a target from a shooter. What cannot be read gives no cover, and a `doubt` for the GM. */
export function wallCoverOf(
  shooter: TokenDoc | undefined,
  target: TokenDoc | undefined,
): { wallCover: WallCover[]; doubt?: Text } {
  if (!setting("mapCover") || !shooter?.parent || shooter.parent !== target?.parent) return { wallCover: [] };
  const [from, to] = [footprintOf(shooter), footprintOf(target)];
  if (!Number.isFinite(from.x + from.y + from.z + to.x + to.y + to.z))
    return { wallCover: [], doubt: text("doubt.place") };
  const { wallCover, isWhole } = wallCoverOn(shooter.parent, from, to);
  return { wallCover, ...(!isWhole && { doubt: text("doubt.walls") }) };
}

/** The hidden parts: by cover that was set by hand, and by the walls. */
export function coverWith(
  wallCover: readonly WallCover[] | undefined,
  token: TokenDoc | undefined,
  plan: BodyPlan,
  inCover = false,
): string[] {
  return hiddenByAny(plan, coverOf(token, plan, inCover), hiddenByWalls(plan, wallCover));
}
