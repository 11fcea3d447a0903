import * as v from "valibot";
import {
  type Footprint,
  wallCoverFrom,
  type Wall,
  WALL_HEIGHTS,
  type WallHeight,
  type WallCover,
} from "../rules/attack/walls.ts";
import { valueAt } from "./documents.ts";
import { FLAGS, MODULE } from "./flags.ts";
import { floorOf, senseTypes } from "./generations.ts";
import { heightOf, type Place } from "./places.ts";
import { pixelsIn } from "./units.ts";

// Read from the documents, as the writer may be looking at another scene.

export const WALL_FLAG = `${FLAGS}.cover`;
const WALL_HEIGHT = "wall-height";

const WallData = v.object({
  c: v.tuple([v.number(), v.number(), v.number(), v.number()]),
  move: v.number(),
  sight: v.number(),
  door: v.number(),
  ds: v.number(),
  /** v14's. Empty means every level. */
  levels: v.optional(v.array(v.string()), []),
  flags: v.object({ [MODULE]: v.optional(v.object({ cover: v.nullish(v.picklist(["", ...WALL_HEIGHTS])) })) }),
});
type WallData = v.InferOutput<typeof WallData>;

/** In the scene's units. */
interface Extent {
  bottom: number;
  top: number;
}
const ENDLESS: Extent = { bottom: -Infinity, top: Infinity };

/** The cover that a wall gives: none if it is an open door, else the GM's choice, else by what it blocks. */
function coverBy({ move, sight, door, ds, flags }: WallData): WallHeight {
  const { LIMITED, PROXIMITY, NORMAL } = senseTypes();
  const chosen = flags[MODULE]?.cover;
  if (door !== CONST.WALL_DOOR_TYPES.NONE && ds === CONST.WALL_DOOR_STATES.OPEN) return "none";
  if (chosen) return chosen;
  if (sight === LIMITED || sight === PROXIMITY) return "low";
  if (move === CONST.WALL_MOVEMENT_TYPES.NONE) return "none";
  return sight === NORMAL ? "solid" : "low";
}

/** Whether the Wall Height module is on for this scene. Its flags stay on the walls when it is off. */
function hasWallHeight(scene: Scene.Implementation): boolean {
  return (
    game.modules.get(WALL_HEIGHT)?.active === true && valueAt(scene, `flags.${WALL_HEIGHT}.advancedVision`) !== false
  );
}

function extentByFlags(source: object): Extent {
  const [bottom, top] = ["bottom", "top"].map((end) => valueAt(source, `flags.${WALL_HEIGHT}.${end}`));
  return { bottom: typeof bottom === "number" ? bottom : -Infinity, top: typeof top === "number" ? top : Infinity };
}

/** Between two levels, a wall that is on only one of them ends at the upper one's floor. One on neither has no extent. */
function extentByLevels(scene: Scene.Implementation, { levels }: WallData, from: Place, to: Place): Extent | undefined {
  const isOn = ({ level }: Place): boolean => levels.length === 0 || levels.some((id) => id === level);
  const [own, other] = isOn(to) ? [to, from] : [from, to];
  if (!isOn(own)) return undefined;
  if (isOn(other)) return ENDLESS;
  const [ownFloor = -Infinity, otherFloor = -Infinity] = [floorOf(scene, own.level), floorOf(scene, other.level)];
  return ownFloor < otherFloor ? { ...ENDLESS, top: otherFloor } : { ...ENDLESS, bottom: ownFloor };
}

/** The walls that come near the line from a place to a token, and whether any could not be read. */
export function wallsBetween(
  scene: Scene.Implementation,
  from: Place,
  to: Footprint & Place,
): { walls: Wall[]; isWhole: boolean } {
  const margin = Math.max(to.width, to.height);
  const [left, right] = [Math.min(from.x, to.x) - margin, Math.max(from.x, to.x) + margin];
  const [top, bottom] = [Math.min(from.y, to.y) - margin, Math.max(from.y, to.y) + margin];
  const range = Math.hypot(to.x - from.x, to.y - from.y);
  const distanceFromLine = (x: number, y: number): number =>
    ((x - from.x) * (to.y - from.y) - (y - from.y) * (to.x - from.x)) / range;
  const readsHeights = hasWallHeight(scene);
  const walls: Wall[] = [];
  let isWhole = true;
  for (const { _source: source } of scene.walls) {
    const [x1 = NaN, y1 = NaN, x2 = NaN, y2 = NaN] = Array.isArray(source.c) ? source.c : [];
    // A scene may have thousands, so the far ones are not even checked.
    if (Math.max(x1, x2) < left || Math.min(x1, x2) > right || Math.max(y1, y2) < top || Math.min(y1, y2) > bottom)
      continue;
    if (
      Math.min(distanceFromLine(x1, y1), distanceFromLine(x2, y2)) > margin ||
      Math.max(distanceFromLine(x1, y1), distanceFromLine(x2, y2)) < -margin
    )
      continue;
    const { success, output } = v.safeParse(WallData, source);
    if (!success) isWhole = false;
    const byLevels = success && extentByLevels(scene, output, from, to);
    if (!byLevels) continue;
    const byFlags = readsHeights ? extentByFlags(source) : ENDLESS;
    walls.push({
      from: { x: x1, y: y1 },
      to: { x: x2, y: y2 },
      bottom: heightOf(scene, Math.max(byLevels.bottom, byFlags.bottom)),
      top: heightOf(scene, Math.min(byLevels.top, byFlags.top)),
      cover: coverBy(output),
      // A secret door must pass for a wall.
      isDoor: output.door === CONST.WALL_DOOR_TYPES.DOOR,
    });
  }
  return { walls, isWhole };
}

/** What a scene's walls hide of a token from a place, and whether they could all be read. */
export function wallCoverOn(
  scene: Scene.Implementation,
  from: Place,
  to: Footprint & Place,
): { wallCover: WallCover[]; isWhole: boolean } {
  const { walls, isWhole } = wallsBetween(scene, from, to);
  const floor = floorOf(scene, to.level);
  const ground = {
    square: scene.grid.size,
    metre: pixelsIn(scene, "m"),
    floor: floor === undefined ? Math.min(from.z, to.z) : heightOf(scene, floor),
  };
  return { wallCover: wallCoverFrom(from, to, walls, ground), isWhole };
}
