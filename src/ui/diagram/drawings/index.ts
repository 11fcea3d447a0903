import { DRALASITE, SATHAR, VRUSK, YAZIRIAN } from "./aliens.ts";
import type { Drawing } from "./drawing.ts";
import { FUZION, HUMAN } from "./human.ts";
import { MINOTAUR } from "./minotaur.ts";
import { ALICORN, EARTH_PONY, GRIFFIN, PEGASUS, UNICORN } from "./ponies.ts";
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
  "earth-pony": EARTH_PONY,
  unicorn: UNICORN,
  pegasus: PEGASUS,
  alicorn: ALICORN,
  griffin: GRIFFIN,
  biped: MINOTAUR,
};
