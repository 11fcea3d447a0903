import type { Drawing } from "./drawing.ts";
import { MINOTAUR } from "./minotaur.ts";
import { ALICORN, EARTH_PONY, GRIFFIN, PEGASUS, UNICORN } from "./ponies.ts";

export const drawings: Record<string, Drawing> = {
  "earth-pony": EARTH_PONY,
  unicorn: UNICORN,
  pegasus: PEGASUS,
  alicorn: ALICORN,
  griffin: GRIFFIN,
  biped: MINOTAUR,
};
