import type { Footprint, Point, Position } from "../rules/attack/walls.ts";
import type { TokenDoc } from "./documents.ts";
import { floorOf } from "./generations.ts";

/** The fields of a token's source that only v14 has. `depth` is its tallness in grid spaces. */
interface Upright {
  level?: string;
  depth?: number;
}

/** A position on one level of a scene. */
export interface Place extends Position {
  level: string | undefined;
}

/** An elevation of this scene in pixels. */
export function heightOf({ grid }: Scene.Implementation, elevation: number): number {
  return (elevation * grid.size) / grid.distance;
}

export function levelOf(token: TokenDoc): string | undefined {
  return (token._source as Upright).level;
}

/** The elevation of a token's floor, or 0 where that is unknown. */
export function groundUnder(token: TokenDoc): number {
  return (token.parent ? floorOf(token.parent, levelOf(token)) : undefined) ?? 0;
}

/** How far a token is above the ground, in the scene's units. */
export function altitudeOf(token: TokenDoc | undefined): number {
  return token ? Math.max(0, token._source.elevation - groundUnder(token)) : 0;
}

/** A token's centre and size in pixels. While it animates, only `_source` holds its destination. */
export function footprintOf(token: TokenDoc): Footprint & Place {
  const { x, y, elevation, width: columns, height: rows } = token._source;
  const { width, height } = token.getSize({ width: columns, height: rows });
  const z = token.parent ? heightOf(token.parent, elevation) : 0;
  return { x: x + width / 2, y: y + height / 2, z, width, height, level: levelOf(token) };
}

function clamp(reach: number, offset: number): number {
  return Math.max(-reach, Math.min(reach, offset));
}

/**
 * The point of a token that is nearest to `to`, staying half a grid space inside its edge. For a 1×1 token that is its
 * centre. On hex and gridless scenes a token counts as round.
 */
export function nearestIn({ grid }: Scene.Implementation, token: TokenDoc, to: Position): Position {
  const { x, y, z, width, height } = footprintOf(token);
  const space = token.getSize({ width: 1, height: 1 });
  const reach: Point = { x: Math.max(0, width - space.width) / 2, y: Math.max(0, height - space.height) / 2 };
  const [dx, dy] = [clamp(reach.x, to.x - x), clamp(reach.y, to.y - y)];
  const excess = grid.isSquare ? 1 : Math.max(1, Math.hypot(dx / (reach.x || 1), dy / (reach.y || 1)));
  const { depth = 1 } = token._source as Upright;
  return { x: x + dx / excess, y: y + dy / excess, z: Math.max(z, Math.min(z + (depth - 1) * grid.size, to.z)) };
}
