import * as v from "valibot";
import type { BodyPlan } from "./body-plan.ts";
import { COVER_SHAPES, type CoverShape, hiddenParts } from "./cover.ts";

export const WALL_COVERS = ["none", "low", "high", "solid"] as const;
export type WallCover = (typeof WALL_COVERS)[number];

/** On a map whose y runs downwards. */
export interface Point {
  x: number;
  y: number;
}

export interface Wall {
  from: Point;
  to: Point;
  cover: WallCover;
  isDoor: boolean;
}

/** A token's centre and size. */
export interface Footprint extends Point {
  width: number;
  height: number;
}

/** What a wall hides of one target from one shooter. */
export const WallShelter = v.object({
  shape: v.picklist(COVER_SHAPES),
  cause: v.picklist(["wall", "door", "low", "high"]),
});
export type WallShelter = v.InferOutput<typeof WallShelter>;

/** Sight lines end this far out from the centre, so that a wall along the token's side is not crossed. */
const INSET = 0.8;
const HAIR = 1e-6;

/** How far along the line from `a` to `b` the wall crosses it, from 0 to 1. A wall through either end does not. */
function crossing(a: Point, b: Point, { from, to }: Wall): number | undefined {
  const [dx, dy, wx, wy] = [b.x - a.x, b.y - a.y, to.x - from.x, to.y - from.y];
  const turn = dx * wy - dy * wx;
  const along = ((from.x - a.x) * wy - (from.y - a.y) * wx) / turn;
  const onWall = ((from.x - a.x) * dy - (from.y - a.y) * dx) / turn;
  // A wall's own ends count, or a line could slip between two that meet.
  return along > HAIR && along < 1 - HAIR && onWall > -HAIR && onWall < 1 + HAIR ? along : undefined;
}

/** The solid wall between two points that is nearest to the second. */
export function wallBetween(a: Point, b: Point, walls: readonly Wall[]): Wall | undefined {
  return walls
    .filter((wall) => wall.cover === "solid" && crossing(a, b, wall) !== undefined)
    .sort((one, other) => (crossing(a, b, other) ?? 0) - (crossing(a, b, one) ?? 0))[0];
}

/** The target's right or left edge as it faces the shooter. It stops short of a wall that the token overlaps. */
function edgeOf(target: Footprint, shooter: Point, side: 1 | -1, walls: readonly Wall[]): Point {
  const range = Math.hypot(shooter.x - target.x, shooter.y - target.y);
  const [x, y] = [(side * (target.y - shooter.y)) / range, (side * (shooter.x - target.x)) / range];
  const reach = (INSET * Math.hypot(x * target.width, y * target.height)) / 2;
  const at = (share: number): Point => ({ x: target.x + share * reach * x, y: target.y + share * reach * y });
  const overlaps = walls.flatMap((wall) => (wall.cover === "solid" ? (crossing(target, at(1), wall) ?? []) : []));
  return at(Math.min(1, ...overlaps.map((share) => share * INSET)));
}

function behindSolid(shooter: Point, target: Footprint, walls: readonly Wall[]): WallShelter[] {
  const edges = ([1, -1] as const).map((side) => edgeOf(target, shooter, side, walls));
  const [centre, right, left] = [target, ...edges].map((point) => wallBetween(shooter, point, walls));
  const by = (wall: Wall | undefined, shape: CoverShape): WallShelter[] =>
    wall ? [{ shape, cause: wall.isDoor ? "door" : "wall" }] : [];
  if (!centre) return [...by(right, "right-edge"), ...by(left, "left-edge")];
  if (right && left) return by(centre, "full");
  // A pillar leaves both arms in sight, as a high wall does.
  return by(centre, left ? "right-corner" : right ? "left-corner" : "high-wall");
}

/** From the token's edge to the nearest point of the wall. */
function gapTo({ x, y, width, height }: Footprint, { from, to }: Wall): number {
  const [wx, wy] = [to.x - from.x, to.y - from.y];
  const share = Math.min(1, Math.max(0, ((x - from.x) * wx + (y - from.y) * wy) / (wx * wx + wy * wy)));
  const [dx, dy] = [Math.abs(from.x + share * wx - x), Math.abs(from.y + share * wy - y)];
  return Math.hypot(Math.max(0, dx - width / 2), Math.max(0, dy - height / 2));
}

/** The cover that walls give a target from a shooter. `square` is the width of one grid space. */
export function shelterFrom(shooter: Point, target: Footprint, walls: readonly Wall[], square: number): WallShelter[] {
  const solid = behindSolid(shooter, target, walls);
  const near = walls.filter(
    (wall) => crossing(shooter, target, wall) !== undefined && gapTo(target, wall) < square - HAIR,
  );
  const cause = (["high", "low"] as const).find((height) => near.some(({ cover }) => cover === height));
  return cause && solid[0]?.shape !== "full" ? [...solid, { shape: `${cause}-wall`, cause }] : solid;
}

export function hiddenByWalls(plan: BodyPlan, shelter: readonly WallShelter[] = []): string[] {
  const hidden = shelter.flatMap(({ shape }) => hiddenParts(plan, shape));
  return plan.parts.map(({ id }) => id).filter((id) => hidden.includes(id));
}
