import * as v from "valibot";
import type { Ruleset } from "../rules/ruleset.ts";
import { shelterFrom } from "../rules/walls.ts";
import { unitsOf } from "./battlefield.ts";
import type { TokenDoc } from "./documents.ts";
import { footprintOf, levelOf, wallsAround } from "./walls.ts";

/** A spot on a scene, in pixels. `level` is v14's. */
export const Centre = v.object({
  scene: v.string(),
  x: v.number(),
  y: v.number(),
  elevation: v.number(),
  level: v.optional(v.string()),
});
export type Centre = v.InferOutput<typeof Centre>;

export function centreOf(token: TokenDoc | undefined): Centre | undefined {
  if (!token?.parent?.id) return undefined;
  const [{ x, y }, level] = [footprintOf(token), levelOf(token)];
  const centre = v.safeParse(Centre, {
    scene: token.parent.id,
    x,
    y,
    elevation: token._source.elevation,
    level: level ?? undefined,
  });
  return centre.success ? centre.output : undefined;
}

/** How many pixels of a scene make one foot or metre. */
export function pixelsIn(scene: Scene.Implementation, unit: Ruleset["unit"]): number {
  return scene.grid.size / scene.grid.distance / unitsOf(scene, unit);
}

/** The tokens that a blast reaches, the nearest first: those of its level that it overlaps, unless solid walls hide them whole. */
export function caughtIn(centre: Centre, radius: number, unit: Ruleset["unit"]): TokenDoc[] {
  const scene = game.scenes.get(centre.scene);
  if (!scene) return [];
  const reach = radius * pixelsIn(scene, unit);
  const { size, distance } = scene.grid;
  const { walls } = wallsAround(scene, centre.level, [{ ...centre, width: reach + size, height: reach + size }]);
  return scene.tokens.contents
    .map((token) => {
      const place = footprintOf(token);
      const rise = ((token._source.elevation - centre.elevation) * size) / distance;
      const gap = Math.hypot(place.x - centre.x, place.y - centre.y, rise) - Math.max(place.width, place.height) / 2;
      return { token, place, gap };
    })
    .filter(({ token, gap }) => gap < reach && (levelOf(token) ?? undefined) === centre.level && token.actor)
    .filter(({ place }) => shelterFrom(centre, place, walls, size)[0]?.shape !== "full")
    .sort((a, b) => a.gap - b.gap)
    .map(({ token }) => token);
}
