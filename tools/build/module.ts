import { join } from "node:path";
import { build, type BuildEnvironmentOptions } from "vite";
import { DIST, ROOT } from "../paths.ts";
import { buildPacks } from "./packs.ts";

/** Writes the module that Foundry loads. `options` go on top of vite.config.ts. */
export async function buildModule(outDir = DIST, options: BuildEnvironmentOptions = {}): Promise<void> {
  await build({ configFile: join(ROOT, "vite.config.ts"), logLevel: "warn", build: { outDir, ...options } });
  await buildPacks(outDir);
}
