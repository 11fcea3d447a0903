import type { Drawing, Shape } from "./drawing.ts";
import { lines, parse, plate, type Point } from "./outline.ts";

/** Figures that face the viewer. Only their left half is written, with x measured from the spine. */

const WIDTH = 240;
const HEIGHT = 320;
const SPINE = WIDTH / 2;

export function upright(shapes: Drawing["shapes"], trim: string): Drawing {
  return { width: WIDTH, height: HEIGHT, shapes, trim: lines([...place(trim, 1), ...place(trim, -1)]) };
}

/** A part that lies across the spine, from its half outline. */
export function whole(half: string, labelY: number): Shape {
  const outlines = parse(half).map((points) => {
    const offSpine = points.filter(({ x }) => x !== 0);
    return [...move(points, 1), ...move(offSpine, -1).reverse()];
  });
  return plate(outlines, [SPINE, labelY]);
}

/** A part with no twin. */
export function single(outline: string, [x, y]: Shape["label"]): Shape {
  return plate(place(outline, 1), [SPINE + x, y]);
}

/** A left part and its mirror image, which is on the viewer's left. */
export function pair(name: string, outline: string, [x, y]: Shape["label"]): Drawing["shapes"] {
  return {
    [`right-${name}`]: plate(place(outline, -1), [SPINE - x, y]),
    [`left-${name}`]: single(outline, [x, y]),
  };
}

function place(text: string, side: 1 | -1): Point[][] {
  return parse(text).map((points) => move(points, side));
}

function move(points: Point[], side: 1 | -1): Point[] {
  return points.map((point) => ({ ...point, x: SPINE + side * point.x }));
}
