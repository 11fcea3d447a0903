/** One body part: a closed SVG path, and the centre of its round badge of radius 9. */
export interface Shape {
  path: string;
  label: [x: number, y: number];
}

/** A body diagram. Shapes are painted in order with an opaque fill, then `trim`, a path of unfilled lines. */
export interface Drawing {
  width: number;
  height: number;
  shapes: Record<string, Shape>;
  trim?: string;
}

/** The ids of the drawings that are tried on a GM's own plan under any ruleset. */
export const GENERAL_DRAWINGS = ["human", "fuzion", "beast"];
