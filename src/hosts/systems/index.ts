import type { Host } from "../host.ts";

/** By game system id. A world loads only its own. */
export const SYSTEMS: Record<string, () => Promise<Host>> = {
  "star-frontiers": async () => (await import("./star-frontiers/index.ts")).host,
};
