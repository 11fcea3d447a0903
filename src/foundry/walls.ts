import * as v from "valibot";
import { type Footprint, type Wall, WALL_COVERS, type WallCover } from "../rules/walls.ts";
import type { TokenDoc } from "./documents.ts";
import { FLAGS, MODULE } from "./flags.ts";

// Read from the documents, as the writer may be looking at another scene. The numbers are the same in v13 and v14.
const SIGHT = { limited: 10, normal: 20, proximity: 30 };
const DOOR = { plain: 1, open: 1 };

export const WALL_FLAG = `${FLAGS}.cover`;

const WallData = v.object({
  c: v.tuple([v.number(), v.number(), v.number(), v.number()]),
  move: v.number(),
  sight: v.number(),
  door: v.number(),
  ds: v.number(),
  /** v14's. Empty means every level. */
  levels: v.optional(v.array(v.string()), []),
  flags: v.object({ [MODULE]: v.optional(v.object({ cover: v.nullish(v.picklist(["", ...WALL_COVERS])) })) }),
});

function coverBy({ move, sight, door, ds, flags }: v.InferOutput<typeof WallData>): WallCover {
  const chosen = flags[MODULE]?.cover;
  if (door > 0 && ds === DOOR.open) return "none";
  if (chosen) return chosen;
  if (sight === SIGHT.limited || sight === SIGHT.proximity) return "low";
  return move === 0 ? "none" : sight === SIGHT.normal ? "solid" : "low";
}

/** In pixels. While a token glides, only its source says where it will stop. */
export function footprintOf(token: TokenDoc): Footprint {
  const { x, y, width: columns, height: rows } = token._source;
  const { width, height } = token.getSize({ width: columns, height: rows });
  return { x: x + width / 2, y: y + height / 2, width, height };
}

export function levelOf(token: TokenDoc): unknown {
  return (token._source as { level?: unknown }).level;
}

/** The walls of one level that come near these footprints, and whether any could not be read. */
export function wallsAround(
  scene: Scene.Implementation,
  level: unknown,
  places: readonly Footprint[],
): { walls: Wall[]; isWhole: boolean } {
  const margin = Math.max(...places.flatMap(({ width, height }) => [width, height]));
  const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
  const [left, right, top, bottom] = [
    Math.min(...xs) - margin,
    Math.max(...xs) + margin,
    Math.min(...ys) - margin,
    Math.max(...ys) + margin,
  ];
  const walls: Wall[] = [];
  let isWhole = true;
  for (const { _source: source } of scene.walls) {
    const [x1 = NaN, y1 = NaN, x2 = NaN, y2 = NaN] = Array.isArray(source.c) ? source.c : [];
    // A scene may have thousands, so the far ones are not even checked.
    if (Math.max(x1, x2) < left || Math.min(x1, x2) > right || Math.max(y1, y2) < top || Math.min(y1, y2) > bottom)
      continue;
    const { success, output } = v.safeParse(WallData, source);
    if (!success) isWhole = false;
    else if (output.levels.length === 0 || output.levels.some((id) => id === level))
      // A secret door must pass for a wall.
      walls.push({
        from: { x: x1, y: y1 },
        to: { x: x2, y: y2 },
        cover: coverBy(output),
        isDoor: output.door === DOOR.plain,
      });
  }
  return { walls, isWhole };
}
