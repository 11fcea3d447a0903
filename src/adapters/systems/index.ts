import type { RulesetId, SystemAdapter } from "../adapter.ts";

/** A game system that has a built-in adapter. */
export interface BuiltInSystem {
  id: string;
  /** The adapter's own `ruleset`, repeated here because the settings are registered before it has loaded. */
  ruleset: RulesetId | undefined;
  load: () => Promise<SystemAdapter>;
}

function system<R extends RulesetId = never>(
  id: string,
  ruleset: R | undefined,
  load: () => Promise<SystemAdapter<R>>,
): BuiltInSystem {
  // Shared code carries attack values without knowing their ids.
  return { id, ruleset, load: load as unknown as BuiltInSystem["load"] };
}

// `star-frontiers` and `starfrontiers` are the ids of two unrelated systems for the same game.
export const SYSTEMS: readonly BuiltInSystem[] = [
  system("star-frontiers", "star-frontiers", async () => (await import("./star-frontiers/index.ts")).adapter),
  system("starfrontiers", "star-frontiers", async () => (await import("./starfrontiers/index.ts")).adapter),
  system("cyberpunk2020", "fuzion", async () => (await import("./cyberpunk2020/index.ts")).adapter),
  system("dnd5e", "house", async () => (await import("./dnd5e/index.ts")).adapter),
  system("foe-rpg", "equestria", async () => (await import("./foe-rpg/index.ts")).adapter),
  system("pf2e", "house", async () => (await import("./pf2e/index.ts")).adapter),
  system("wfrp4e", undefined, async () => (await import("./own-locations.ts")).wfrp4e),
  system("cyberpunk-red-core", undefined, async () => (await import("./own-locations.ts")).cyberpunkRed),
  system("worldbuilding", undefined, async () => (await import("./freeform.ts")).worldbuilding),
  system("custom-system-builder", undefined, async () => (await import("./freeform.ts")).customSystemBuilder),
];
