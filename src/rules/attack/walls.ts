import * as v from "valibot";
import type { BodyPlan } from "../body/body-plan.ts";
import { COVER_SHAPES, type CoverShape, hiddenByAny, hiddenParts } from "./cover.ts";

export const WALL_HEIGHTS = ["none", "low", "high", "solid"] as const;
export type WallHeight = (typeof WALL_HEIGHTS)[number];

/** A point on a map whose y runs downwards. */
export interface Point {
  x: number;
  y: number;
}

/** `z` is the height of somebody's feet, on the same scale. */
export interface Position extends Point {
  z: number;
}

export interface Wall {
  from: Point;
  to: Point;
  /** The heights of its foot and its top, which are infinite where the map gives none. */
  bottom: number;
  top: number;
  cover: WallHeight;
  isDoor: boolean;
}

/** A token's centre and size. */
export interface Footprint extends Position {
  width: number;
  height: number;
}

/** The width of one grid space, the length of a metre, and the height at which low and high walls stand. */
export interface Ground {
  square: number;
  metre: number;
  floor: number;
}

/** What a wall hides of one target from one shooter. */
export const WallCover = v.object({
  shape: v.picklist(COVER_SHAPES),
  cause: v.picklist(["wall", "door", "low", "high"]),
});
export type WallCover = v.InferOutput<typeof WallCover>;

/** Sight lines end this far out from the centre, so that a wall along the token's side is not crossed. */
const INSET = 0.8;
const HAIR = 1e-6;

/** How tall a low and a high wall are, in metres. */
const TALLNESS = { low: 1, high: 1.5 };
/** How many metres above somebody's feet a solid wall must reach to give each cover, the best first. */
const LEAST_TOP = [
  ["solid", 1.6],
  ["high", 1.25],
  ["low", 0.5],
] as const;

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
function wallBetween(a: Point, b: Point, walls: readonly Wall[]): Wall | undefined {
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

function behindSolid(shooter: Point, target: Footprint, walls: readonly Wall[]): WallCover[] {
  const edges = ([1, -1] as const).map((side) => edgeOf(target, shooter, side, walls));
  const [centre, right, left] = [target, ...edges].map((point) => wallBetween(shooter, point, walls));
  const by = (wall: Wall | undefined, shape: CoverShape): WallCover[] =>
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

/** The height of the line between two positions where it passes a wall, or the wall's extension. */
function heightAt(a: Position, b: Position, { from, to }: Wall): number {
  const [wx, wy] = [to.x - from.x, to.y - from.y];
  const along = ((from.x - a.x) * wy - (from.y - a.y) * wx) / ((b.x - a.x) * wy - (b.y - a.y) * wx);
  return a.z + (b.z - a.z) * Math.min(1, Math.max(0, along || 0));
}

/** What a wall amounts to between these two, given its height and theirs. */
function coverBetween(shooter: Position, target: Position, wall: Wall, { metre, floor }: Ground): WallHeight {
  const { cover, bottom, top } = wall;
  if (cover === "none") return cover;
  const feet = cover === "solid" ? heightAt(shooter, target, wall) : target.z;
  const isOverhead = (bottom - feet) / metre >= TALLNESS.high;
  if (isOverhead) return "none";
  if (cover === "solid") return LEAST_TOP.find(([, least]) => (top - feet) / metre >= least)?.[0] ?? "none";
  const crest = Math.min(top, Math.max(floor, bottom) + TALLNESS[cover] * metre);
  return feet < crest - HAIR ? cover : "none";
}

/** The cover that walls give a target from a shooter. */
export function wallCoverFrom(shooter: Position, target: Footprint, all: readonly Wall[], ground: Ground): WallCover[] {
  const walls = all.map((wall) => ({ ...wall, cover: coverBetween(shooter, target, wall, ground) }));
  const solid = behindSolid(shooter, target, walls);
  const looksDown = shooter.z - target.z > Math.hypot(shooter.x - target.x, shooter.y - target.y) - HAIR;
  if (looksDown) return solid;
  const near = walls.filter(
    (wall) => crossing(shooter, target, wall) !== undefined && gapTo(target, wall) < ground.square - HAIR,
  );
  const cause = (["high", "low"] as const).find((height) => near.some(({ cover }) => cover === height));
  return cause && !isWalledOff(solid) ? [...solid, { shape: `${cause}-wall`, cause }] : solid;
}

/** Whether solid walls hide the whole target. */
export function isWalledOff(wallCover: readonly WallCover[]): boolean {
  return wallCover.some(({ shape }) => shape === "full");
}

export function hiddenByWalls(plan: BodyPlan, wallCover: readonly WallCover[] = []): string[] {
  return hiddenByAny(plan, ...wallCover.map(({ shape }) => hiddenParts(plan, shape)));
}
