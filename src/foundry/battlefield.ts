import type { Battlefield, Ruleset, Spot } from "../rules/ruleset.ts";
import type { TokenDoc } from "./documents.ts";
import { mayTarget } from "./secrets.ts";
import { footprintOf, levelOf } from "./walls.ts";

const METRES_A_FOOT = 0.3048;

/** In the scene's units. */
function spot(token: TokenDoc): Spot {
  const { size = 1, distance = 1 } = token.parent?.grid ?? {};
  const { x, y, width, height } = footprintOf(token);
  const scale = distance / size;
  return {
    x: x * scale,
    y: y * scale,
    radius: (Math.max(width, height) / 2) * scale,
    elevation: token._source.elevation,
    level: levelOf(token),
  };
}

/** How many feet or metres one of a scene's units is. Any other unit is taken for the one that is asked for. */
export function unitsOf({ grid: { units } }: Scene.Implementation, unit: Ruleset["unit"]): number {
  if (unit === "m") return /^(ft|f(ee|oo)t|')/i.test(units) ? METRES_A_FOOT : 1;
  return /^m(et|\.?$)/i.test(units) ? 1 / METRES_A_FOOT : 1;
}

/** From centre to centre in a straight line, in whole feet or metres. Undefined unless both are on one scene. */
export function distanceBetween(
  from: TokenDoc | undefined,
  to: TokenDoc | undefined,
  unit: Ruleset["unit"],
): number | undefined {
  if (!from?.parent || from.parent !== to?.parent) return undefined;
  const [a, b] = [spot(from), spot(to)];
  const distance = Math.hypot(a.x - b.x, a.y - b.y, (a.elevation ?? 0) - (b.elevation ?? 0));
  return Number.isFinite(distance) ? Math.round(distance * unitsOf(from.parent, unit)) : undefined;
}

/** The friendly are the enemies of everybody else. The neutral are nobody's. */
export function isEnemy(of: TokenDoc, { disposition }: TokenDoc): boolean {
  const { FRIENDLY, NEUTRAL } = CONST.TOKEN_DISPOSITIONS;
  return disposition !== NEUTRAL && (disposition === FRIENDLY) !== (of.disposition === FRIENDLY);
}

/** Read from the documents, as the writer may be looking at another scene. */
export function battlefieldOf(
  shooter: TokenDoc,
  target: TokenDoc,
  isOutOfTheWay: (token: TokenDoc) => boolean,
): Battlefield | undefined {
  const scene = shooter.parent;
  if (!scene || scene !== target.parent) return undefined;
  const others = scene.tokens
    .filter((token) => token !== target && token.actor !== null)
    .map((token) => ({
      ...spot(token),
      id: token.uuid,
      ally: token.disposition === shooter.disposition,
      outOfTheWay: isOutOfTheWay(token),
    }));
  return { shooter: spot(shooter), target: spot(target), others, square: scene.grid.distance };
}

export function targetedTokens(): TokenDoc[] {
  return [...game.user.targets].map((token) => token.document).filter(mayTarget);
}

export function selectedTokens(): TokenDoc[] {
  return canvas.tokens?.controlled.map((token) => token.document) ?? [];
}
