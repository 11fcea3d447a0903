import type { Battlefield, Ruleset, Spot } from "../rules/ruleset.ts";
import type { Span } from "../rules/attack/span.ts";
import type { TokenDoc } from "./documents.ts";
import { footprintOf, levelOf, nearestIn } from "./places.ts";
import { mayTarget } from "./secrets.ts";
import { unitsOf } from "./units.ts";

/** Neighbouring spaces are one apart along each axis, and the next ones at least one and a half. */
const NEIGHBOURING = 1.4;

/** A token's centre and radius, in the scene's units. */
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

/** Between two tokens' nearest spaces, as the scene's ruler measures. Undefined unless both are on one scene. */
export function spanBetween(
  from: TokenDoc | undefined,
  to: TokenDoc | undefined,
  unit: Ruleset["unit"],
): Span | undefined {
  const scene = from?.parent;
  if (!scene || scene !== to?.parent) return undefined;
  const { grid } = scene;
  const far = nearestIn(scene, to, nearestIn(scene, from, footprintOf(to)));
  const near = nearestIn(scene, from, far);
  if (!Number.isFinite(near.x + near.y + near.z + far.x + far.y + far.z)) return undefined;
  const waypoint = ({ x, y, z }: typeof near): foundry.canvas.Canvas.ElevatedPoint => ({
    ...grid.getCenterPoint({ x, y }),
    elevation: (z * grid.distance) / grid.size,
  });
  const [a, b] = [waypoint(near), waypoint(far)];
  const spaces = Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y), Math.abs(near.z - far.z)) / grid.size;
  return {
    distance: Math.round(grid.measurePath([a, b], {}).distance * unitsOf(scene, unit)),
    isAdjacent: spaces < NEIGHBOURING && levelOf(from) === levelOf(to),
  };
}

/** The friendly are the enemies of everybody else. The neutral are nobody's. */
export function isEnemy(of: TokenDoc, { disposition }: TokenDoc): boolean {
  const { FRIENDLY, NEUTRAL } = CONST.TOKEN_DISPOSITIONS;
  return disposition !== NEUTRAL && (disposition === FRIENDLY) !== (of.disposition === FRIENDLY);
}

/** Where everybody stands, for stray shots. It reads documents, as the writer may be viewing another scene. */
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
  const isAdjacent = spanBetween(shooter, target, "m")?.isAdjacent === true;
  return { shooter: spot(shooter), target: spot(target), others, isAdjacent };
}

export function targetedTokens(): TokenDoc[] {
  return [...game.user.targets].map((token) => token.document).filter(mayTarget);
}

export function selectedTokens(): TokenDoc[] {
  return canvas.tokens?.controlled.map((token) => token.document) ?? [];
}
