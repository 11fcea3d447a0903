import type { Host } from "../host.ts";

/** By game system id. A world loads only its own adapter, and starts with that system's ruleset. */
export const SYSTEMS: Record<string, { ruleset?: string; load: () => Promise<Host> }> = {
  "star-frontiers": { ruleset: "star-frontiers", load: async () => (await import("./star-frontiers/index.ts")).host },
  starfrontiers: { ruleset: "star-frontiers", load: async () => (await import("./starfrontiers/index.ts")).host },
  cyberpunk2020: { ruleset: "fuzion", load: async () => (await import("./cyberpunk2020.ts")).host },
  "foe-rpg": { ruleset: "equestria", load: async () => (await import("./foe-rpg.ts")).host },
  worldbuilding: { load: async () => (await import("./freeform.ts")).worldbuilding },
  "custom-system-builder": { load: async () => (await import("./freeform.ts")).customSystemBuilder },
};
