import type { Battlefield, Spot } from "../rules/ruleset.ts";
import type { TokenDoc } from "./documents.ts";

/** Read from the documents, as the writer may be looking at another scene. */
export function battlefieldOf(
  shooter: TokenDoc,
  target: TokenDoc,
  isOutOfTheWay: (token: TokenDoc) => boolean,
): Battlefield | undefined {
  const scene = shooter.parent;
  if (!scene || scene !== target.parent) return undefined;
  const { size, distance } = scene.grid;
  // While a token glides, only its source says where it will stop.
  const spot = ({ _source: source, _source: { x, y, width, height, elevation } }: TokenDoc): Spot => ({
    x: (x / size + width / 2) * distance,
    y: (y / size + height / 2) * distance,
    radius: (Math.max(width, height) / 2) * distance,
    elevation,
    level: (source as { level?: unknown }).level,
  });
  const others = scene.tokens
    .filter((token) => token !== target && token.actor !== null)
    .map((token) => ({
      ...spot(token),
      id: token.uuid,
      ally: token.disposition === shooter.disposition,
      outOfTheWay: isOutOfTheWay(token),
    }));
  return { shooter: spot(shooter), target: spot(target), others, square: distance };
}

export function targetedTokens(): TokenDoc[] {
  return [...game.user.targets].map((token) => token.document).filter(({ hidden }) => game.user.isGM || !hidden);
}

export function selectedTokens(): TokenDoc[] {
  return canvas.tokens?.controlled.map((token) => token.document) ?? [];
}

/** Whether every player can read this token's name on the map, or knows it as one of their own. */
export function isNamedOpenly(token: TokenDoc): boolean {
  const { HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  return (
    token.actor?.hasPlayerOwner === true ||
    (!token.hidden &&
      token.disposition !== CONST.TOKEN_DISPOSITIONS.SECRET &&
      [HOVER, ALWAYS].some((mode) => mode === token.displayName))
  );
}
