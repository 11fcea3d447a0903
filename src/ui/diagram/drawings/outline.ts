import type { Shape } from "./drawing.ts";

/**
 * Outlines are written as points, `"0,0! 20,5 0,30!"`. A curve bends towards a plain point and turns a corner at one
 * marked `!`. A `|` starts another outline. Neighbouring parts share the points of their seam, and each is shrunk by
 * half a gap, so the gaps are even without being drawn.
 */

export interface Point {
  x: number;
  y: number;
  corner: boolean;
}

const HALF_GAP = 1.4;
const CORNER_RADIUS = 2.5;

export function parse(text: string): Point[][] {
  return text.split("|").map((outline) =>
    Array.from(outline.matchAll(/([-\d.]+),([-\d.]+)(!?)/g), ([, x, y, mark]) => ({
      x: Number(x),
      y: Number(y),
      corner: mark === "!",
    })),
  );
}

export function plate(outlines: Point[][], label: Shape["label"]): Shape {
  return { path: outlines.map((outline) => loop(shrink(outline))).join(""), label };
}

/** Open curves for trim. One that ends where it starts is closed smoothly. */
export function lines(outlines: Point[][]): string {
  return outlines.map(line).join("");
}

function line(points: Point[]): string {
  const [first, last] = [at(points, 0), at(points, -1)];
  if (distance(first, last) === 0) return loop(points.slice(1));
  const pinned = points.with(0, { ...first, corner: true }).with(-1, { ...last, corner: true });
  const bends = pinned.map((_, index) => `L${bend(pinned, index)}`).slice(1, -1);
  return `M${format(first)}${bends.join("")}L${format(last)}`;
}

function loop(points: Point[]): string {
  return `M${points.map((_, index) => bend(points, index)).join("L")}Z`;
}

function bend(points: Point[], index: number): string {
  const point = at(points, index);
  const [from, to] = [handover(point, at(points, index - 1)), handover(point, at(points, index + 1))];
  return `${format(from)}Q${format(point)} ${format(to)}`;
}

/** Where the bend around a point ends, on the way to its neighbour. */
function handover(point: Point, neighbour: Point): Point {
  const rounding = Math.min(CORNER_RADIUS / distance(point, neighbour), 0.5);
  const smoothing = neighbour.corner ? 1 - rounding : 0.5;
  const share = point.corner ? rounding : smoothing;
  return { ...point, x: point.x + (neighbour.x - point.x) * share, y: point.y + (neighbour.y - point.y) * share };
}

function shrink(points: Point[]): Point[] {
  const area = points.reduce(
    (sum, { x, y }, index) => sum + x * at(points, index + 1).y - y * at(points, index + 1).x,
    0,
  );
  return points.map((point, index) => {
    const [ax, ay] = direction(at(points, index - 1), point);
    const [bx, by] = direction(point, at(points, index + 1));
    // The floor keeps a needle-sharp tip from sliding far into the part.
    const mitre = (Math.sign(area) * HALF_GAP) / Math.max(1 + ax * bx + ay * by, 0.15);
    return { ...point, x: point.x - (ay + by) * mitre, y: point.y + (ax + bx) * mitre };
  });
}

function at(points: Point[], index: number): Point {
  const point = points.at(index % points.length);
  if (!point) throw new Error("An outline has no points.");
  return point;
}

function direction(from: Point, to: Point): [x: number, y: number] {
  const length = distance(from, to);
  return [(to.x - from.x) / length, (to.y - from.y) / length];
}

function distance(from: Point, to: Point): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

function format({ x, y }: Point): string {
  return `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`;
}
