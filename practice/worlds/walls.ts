import type { Data } from "../shared/data.ts";
import { DOOR } from "../shared/fields.ts";

/** Both ends, in squares from the map's top left corner. */
type Ends = [x1: number, y1: number, x2: number, y2: number];

export type PlannedWall = Data & { c: Ends };

export const solid = (...c: Ends): PlannedWall => ({ c });
export const low = (...c: Ends): PlannedWall => ({ c, sight: 0, light: 0, sound: 0 });
export const door = (...c: Ends): PlannedWall => ({ c, door: DOOR.plain });

/** A corner at the top right of the map, and a shed with a door at the bottom right. */
export const FAR_SIDE = [solid(9, 0, 9, 0.9), door(9, 5.8, 9, 7), solid(9, 5.8, 10, 5.8)];
