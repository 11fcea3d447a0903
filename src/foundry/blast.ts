import * as v from "valibot";
import type { Ruleset } from "../rules/ruleset.ts";
import { Refusal } from "../rules/values/text.ts";
import { isWalledOff } from "../rules/attack/walls.ts";
import type { TokenDoc } from "./documents.ts";
import { floorOf } from "./generations.ts";
import { footprintOf, heightOf, levelOf, nearestIn, type Place } from "./places.ts";
import { pixelsIn } from "./units.ts";
import { wallCoverOn } from "./walls.ts";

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
    level,
  });
  return centre.success ? centre.output : undefined;
}

/** In pixels, from a place to a token's edge. It is negative inside the token. */
function gapTo(scene: Scene.Implementation, token: TokenDoc, place: Place): number {
  const { width, height } = footprintOf(token);
  const { x, y, z } = nearestIn(scene, token, place);
  return Math.hypot(x - place.x, y - place.y, z - place.z) - Math.min(width, height, scene.grid.size) / 2;
}

/** The tokens on a level. With no level, as in v13, all the scene's tokens. */
function tokensOn(scene: Scene.Implementation, level: string | undefined): TokenDoc[] {
  return scene.tokens.filter((token) => level === undefined || levelOf(token) === level);
}

/**
 * A blast's centre for a click, which has no elevation. It takes that of a token under it, or else of one within the
 * radius, choosing the nearest to the `former` elevation. With no such token it is on the floor.
 */
export function centreAt(click: Omit<Centre, "elevation">, radius: number, unit: Ruleset["unit"], former = 0): Centre {
  const scene = game.scenes.get(click.scene);
  if (!scene) throw new Refusal("blast.otherScene");
  const { x, y, level } = click;
  const around = tokensOn(scene, level)
    .filter(({ actorId }) => actorId !== null)
    .map((token) => ({
      elevation: token._source.elevation,
      gap: gapTo(scene, token, { x, y, z: footprintOf(token).z, level }),
    }))
    .sort((a, b) => Math.abs(a.elevation - former) - Math.abs(b.elevation - former));
  const marked = around.find(({ gap }) => gap < 0) ?? around.find(({ gap }) => gap < radius * pixelsIn(scene, unit));
  return { ...click, elevation: marked?.elevation ?? floorOf(scene, level) ?? former };
}

/** The tokens that a blast reaches, the nearest first: those of its level that it overlaps, unless solid walls hide them whole. */
export function caughtIn(centre: Centre, radius: number, unit: Ruleset["unit"]): TokenDoc[] {
  const scene = game.scenes.get(centre.scene);
  if (!scene) return [];
  const reach = radius * pixelsIn(scene, unit);
  const place = { x: centre.x, y: centre.y, z: heightOf(scene, centre.elevation), level: centre.level };
  const isSheltered = (token: TokenDoc): boolean =>
    isWalledOff(wallCoverOn(scene, { ...place, level: levelOf(token) }, footprintOf(token)).wallCover);
  return tokensOn(scene, centre.level)
    .map((token) => ({ token, gap: gapTo(scene, token, place) }))
    .filter(({ token, gap }) => gap < reach && token.actor && !isSheltered(token))
    .sort((a, b) => a.gap - b.gap)
    .map(({ token }) => token);
}
