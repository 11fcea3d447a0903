import type { Values } from "../rules/field.ts";
import type { Battlefield, Ruleset, Spot, Survey } from "../rules/ruleset.ts";
import type { Pawn } from "./documents.ts";

/** Read from the documents, as the writer may be looking at another scene. */
export function battlefieldOf(shooter: Pawn, target: Pawn): Battlefield | undefined {
  const scene = shooter.parent;
  if (!scene || scene !== target.parent) return undefined;
  const { size, distance } = scene.grid;
  // While a token glides, only its source says where it will stop.
  const spot = ({ _source: { x, y, width, height } }: Pawn): Spot => ({
    x: (x / size + width / 2) * distance,
    y: (y / size + height / 2) * distance,
    radius: (Math.max(width, height) / 2) * distance,
  });
  const others = scene.tokens
    .filter((token) => token !== target && token.actor !== null)
    .map((token) => ({ ...spot(token), id: token.uuid, ally: token.disposition === shooter.disposition }));
  return { shooter: spot(shooter), target: spot(target), others, square: distance };
}

/** Nothing, where the ruleset ignores places or the two do not share a scene. */
export function surveyOf(
  ruleset: Ruleset,
  shooter: Pawn | undefined,
  target: Pawn | undefined,
  values: Values,
): Survey | undefined {
  const field = ruleset.survey && shooter && target && battlefieldOf(shooter, target);
  return field && ruleset.survey?.(field, values);
}

export function targetedTokens(): Pawn[] {
  return [...game.user.targets].map((token) => token.document);
}

export function selectedTokens(): Pawn[] {
  return canvas.tokens?.controlled.map((token) => token.document) ?? [];
}

/** Whether every player can read this token's name on the map, or knows it as one of their own. */
export function isNamedOpenly(token: Pawn): boolean {
  const { HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  return (
    token.actor?.hasPlayerOwner === true ||
    (!token.hidden && [HOVER, ALWAYS].some((mode) => mode === token.displayName))
  );
}
