import type { Drawing, Shape } from "./drawing.ts";
import { lines, parse, plate } from "./outline.ts";

/** Four-legged figures. They face the viewer's left, so their left side is the near one. */

export function sideView(shapes: Drawing["shapes"], trim: string): Drawing {
  return { width: 320, height: 260, shapes, trim: lines(parse(trim)) };
}

export function side(outline: string, label: Shape["label"]): Shape {
  return plate(parse(outline), label);
}
