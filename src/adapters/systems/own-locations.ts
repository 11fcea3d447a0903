import type { SystemAdapter } from "../adapter.ts";

// Each of these rolls or picks a location by itself, and a second one would contradict it.

export const wfrp4e: SystemAdapter = { id: "wfrp4e", hasOwnLocations: true };

export const cyberpunkRed: SystemAdapter = { id: "cyberpunk-red-core", hasOwnLocations: true };
