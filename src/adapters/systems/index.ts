import type { SystemAdapter } from "../adapter.ts";
import { adapter as cyberpunk2020 } from "./cyberpunk2020/index.ts";
import { adapter as foeRpg } from "./foe-rpg/index.ts";
import { customSystemBuilder, worldbuilding } from "./freeform.ts";
import { adapter as finderski } from "./star-frontiers/index.ts";
import { adapter as gmgerstner } from "./starfrontiers/index.ts";

// `star-frontiers` and `starfrontiers` are the ids of two unrelated systems for the same game.
export const SYSTEMS = [
  finderski,
  gmgerstner,
  cyberpunk2020,
  foeRpg,
  worldbuilding,
  customSystemBuilder,
] as unknown as readonly SystemAdapter[];
