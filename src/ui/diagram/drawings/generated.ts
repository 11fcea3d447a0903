import type { Drawing, Shape } from "./drawing.ts";
import { plate, type Point } from "./outline.ts";

interface Part {
  id: string;
  region: "head" | "chest" | "abdomen" | "arm" | "leg";
  side?: "left" | "right";
}

type Box = [x: number, y: number, width: number, height: number];
type Zone = [parts: Part[], box: Box];

const WIDTH = 240;
const HEIGHT = 320;
/** Room for a badge and the gap around its plate. */
const SMALLEST_CELL = 23;

/** Lays any parts out as plates in the shape of a body. The drawing grows until every plate has room for its badge. */
export function generateDrawing(parts: Part[]): Drawing {
  const zones = arrange(parts).filter(([members]) => members.length > 0);
  let scale = 1;
  while (zones.some(([members, box]) => capacity(box, scale) < members.length)) scale += 0.125;
  const shapes = zones.flatMap(([members, [x, y, width, height]]) =>
    tile(members, [x * scale, y * scale, width * scale, height * scale]),
  );
  return { width: WIDTH * scale, height: HEIGHT * scale, shapes: Object.fromEntries(shapes) };
}

function arrange(parts: Part[]): Zone[] {
  const within = (region: Part["region"]): Part[] => parts.filter((part) => part.region === region);
  const [chest, abdomen] = [within("chest"), within("abdomen")];
  const [rightArms, leftArms] = bySide(within("arm"));
  const [rightLegs, leftLegs] = bySide(within("leg"));
  // A trunk with only one of its regions is filled by that one, so the body has no hole.
  const waist = abdomen.length === 0 ? 190 : chest.length === 0 ? 66 : 138;
  const headWidth = within("head").length > 4 ? 96 : 56;
  return [
    [within("head"), [(WIDTH - headWidth) / 2, 6, headWidth, 58]],
    [chest, [72, 66, 96, waist - 66]],
    [abdomen, [78, waist, 84, 190 - waist]],
    [rightArms, [34, 68, 36, 132]],
    [leftArms, [170, 68, 36, 132]],
    [rightLegs, [76, 190, 42, 126]],
    [leftLegs, [122, 190, 42, 126]],
  ];
}

/** A limb that names no side joins the side that has fewer. */
function bySide(limbs: Part[]): [right: Part[], left: Part[]] {
  const right = limbs.filter(({ side }) => side === "right");
  const left = limbs.filter(({ side }) => side === "left");
  for (const limb of limbs.filter(({ side }) => !side)) (right.length <= left.length ? right : left).push(limb);
  return [right, left];
}

function capacity([, , width, height]: Box, scale: number): number {
  return cellsAlong(width * scale) * cellsAlong(height * scale);
}

function cellsAlong(length: number): number {
  return Math.floor(length / SMALLEST_CELL);
}

function tile(parts: Part[], [x, y, width, height]: Box): [string, Shape][] {
  const rank = ({ side }: Part): number => (side === "right" ? -1 : side === "left" ? 1 : 0);
  const squarest = Math.min(Math.round(Math.sqrt((parts.length * height) / width)), cellsAlong(height), parts.length);
  const rows = Math.max(squarest, Math.ceil(parts.length / cellsAlong(width)));
  const start = (row: number): number => Math.ceil((row * parts.length) / rows);
  return Array.from({ length: rows }, (_, row) => parts.slice(start(row), start(row + 1))).flatMap((members, row) => {
    const [across, down] = [width / members.length, height / rows];
    return members
      .sort((a, b) => rank(a) - rank(b))
      .map(({ id }, column): [string, Shape] => [id, rounded([x + column * across, y + row * down, across, down])]);
  });
}

function rounded([left, top, width, height]: Box): Shape {
  const radius = Math.min(width, height, 56) * 0.36;
  const [right, bottom] = [left + width, top + height];
  const bend = (x: number, y: number, dx: number, dy: number): Point[] => [
    { x: x + dx, y, corner: true },
    { x, y, corner: false },
    { x, y: y + dy, corner: true },
  ];
  const outline = [
    ...bend(left, top, radius, radius),
    ...bend(left, bottom, radius, -radius).reverse(),
    ...bend(right, bottom, -radius, -radius),
    ...bend(right, top, -radius, radius).reverse(),
  ];
  return plate([outline], [left + width / 2, top + height / 2]);
}
