import { DRALASITE, SATHAR, VRUSK, YAZIRIAN } from "./aliens.ts";
import type { Drawing } from "./drawing.ts";
import { FUZION, HUMAN } from "./human.ts";
import { BEAST, CREATURE, DRAGON, MACHINE, ROBOT } from "./simple.ts";

export const DRAWINGS: Record<string, Drawing> = {
  human: HUMAN,
  yazirian: YAZIRIAN,
  vrusk: VRUSK,
  dralasite: DRALASITE,
  sathar: SATHAR,
  creature: CREATURE,
  machine: MACHINE,
  beast: BEAST,
  dragon: DRAGON,
  robot: ROBOT,
  fuzion: FUZION,
};

/** By ruleset, the drawings that only its plans use, for as long as they are not among `DRAWINGS`. */
const unloaded = new Map([["equestria", (): Promise<{ drawings: typeof DRAWINGS }> => import("./equestria.ts")]]);

/** Adds a ruleset's own drawings, and says whether any were missing. Until then its plans get a general one. */
export async function loadDrawings(ruleset: string): Promise<boolean> {
  const load = unloaded.get(ruleset);
  if (!load) return false;
  Object.assign(DRAWINGS, (await load()).drawings);
  unloaded.delete(ruleset);
  return true;
}
