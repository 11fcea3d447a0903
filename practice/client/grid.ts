import { notModelled, strict } from "./strict.ts";

export interface GridData {
  type: number;
  size: number;
  distance: number;
  units: string;
}

interface Point {
  x: number;
  y: number;
  elevation?: number;
}

const [GRIDLESS, SQUARE] = [0, 1];
const HEX_ROWS = [2, 3];
const HEX_COLUMNS = [4, 5];

/** By the core setting `gridDiagonals`, what steps along two axes and along three add to as many straight ones. */
const DIAGONALS: ((flat: number, steep: number) => number)[] = [
  (): number => 0,
  (flat, steep): number => flat * (Math.SQRT2 - 1) + steep * (Math.sqrt(3) - 1),
  (flat, steep): number => flat * 0.5 + steep * 0.75,
  (flat, steep): number => flat + steep * 2,
];

/** A scene's grid, as the document has it once it is prepared. */
export class Grid {
  readonly type: number;
  readonly size: number;
  readonly distance: number;
  readonly units: string;

  constructor(
    data: GridData,
    readonly diagonals: number,
  ) {
    ({ type: this.type, size: this.size, distance: this.distance, units: this.units } = data);
  }

  get isSquare(): boolean {
    return this.type === SQUARE;
  }

  /** A hexagon is longer from point to point than the grid's size, and neighbours overlap that way. */
  _sizeOf(width: number, height: number): { width: number; height: number } {
    const pixels = (spaces: number, isPointed: boolean): number =>
      this.size * (isPointed ? ((0.75 * spaces + 0.25) * 2) / Math.sqrt(3) : spaces);
    return {
      width: pixels(width, HEX_COLUMNS.includes(this.type)),
      height: pixels(height, HEX_ROWS.includes(this.type)),
    };
  }

  /** The centre of the space that a point is in. The first hexagon is centred on the scene's corner. */
  getCenterPoint({ x, y }: Point): Point {
    const { size } = this;
    if (this.type === GRIDLESS) return { x, y };
    if (this.isSquare) return { x: (Math.floor(x / size) + 0.5) * size, y: (Math.floor(y / size) + 0.5) * size };
    const [along, across] = this.#turned({ x, y });
    const pitch = (size * Math.sqrt(3)) / 2;
    const centreIn = (line: number): [number, number] => [
      (Math.round(along / size - line / 2) + line / 2) * size,
      line * pitch,
    ];
    const gap = ([a, b]: [number, number]): number => Math.hypot(a - along, b - across);
    const [before, after] = [centreIn(Math.floor(across / pitch)), centreIn(Math.floor(across / pitch) + 1)];
    const [a, b] = gap(before) <= gap(after) ? before : after;
    const [centreX, centreY] = this.#turned({ x: a, y: b });
    return { x: centreX, y: centreY };
  }

  /** From point to point, not from space to space. */
  measurePath(waypoints: Point[]): { distance: number } {
    const [from, to] = waypoints;
    if (!from || !to || waypoints.length > 2) notModelled("a path of other than two waypoints");
    if ((from.elevation === undefined) !== (to.elevation === undefined))
      notModelled("a path with an elevation at one end only");
    const [x, y] = [Math.abs(to.x - from.x) / this.size, Math.abs(to.y - from.y) / this.size];
    const z = Math.abs((to.elevation ?? 0) - (from.elevation ?? 0)) / this.distance;
    return { distance: this.#spaces(x, y, z) * this.distance };
  }

  #spaces(x: number, y: number, z: number): number {
    if (this.type === GRIDLESS) return Math.hypot(x, y, z);
    const [along, across] = this.#turned({ x, y });
    const lines = (across * 2) / Math.sqrt(3);
    const steps = this.isSquare ? [x, y, z] : [Math.max(lines, along + lines / 2), z, 0];
    const [most = 0, middle = 0, least = 0] = steps.sort((a, b) => b - a);
    const extra = DIAGONALS[this.diagonals] ?? notModelled(`the rule ${this.diagonals} for diagonals`);
    return most + extra(middle - least, least);
  }

  /** Along a line of hexagons, and across the lines. */
  #turned({ x, y }: Point): [number, number] {
    return HEX_COLUMNS.includes(this.type) ? [y, x] : [x, y];
  }
}
strict("Grid", Grid.prototype);
