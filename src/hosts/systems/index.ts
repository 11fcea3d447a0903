import type { Host } from "../host.ts";

/** By game system id. A world loads only its own. */
export const SYSTEMS: Record<string, () => Promise<Host>> = {
  "star-frontiers": async () => (await import("./star-frontiers/index.ts")).host,
  starfrontiers: async () => (await import("./starfrontiers/index.ts")).host,
  cyberpunk2020: async () => (await import("./cyberpunk2020.ts")).host,
  "foe-rpg": async () => (await import("./foe-rpg.ts")).host,
  worldbuilding: async () => (await import("./freeform.ts")).worldbuilding,
  "custom-system-builder": async () => (await import("./freeform.ts")).customSystemBuilder,
};
