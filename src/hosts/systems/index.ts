import type { Host } from "../host.ts";
import { host as cyberpunk2020 } from "./cyberpunk2020/index.ts";
import { host as foeRpg } from "./foe-rpg/index.ts";
import { customSystemBuilder, worldbuilding } from "./freeform.ts";
import { host as finderski } from "./star-frontiers/index.ts";
import { host as gmgerstner } from "./starfrontiers/index.ts";

// `star-frontiers` and `starfrontiers` are the ids of two unrelated systems for the same game.
export const SYSTEMS = [
  finderski,
  gmgerstner,
  cyberpunk2020,
  foeRpg,
  worldbuilding,
  customSystemBuilder,
] as unknown as readonly Host[];
