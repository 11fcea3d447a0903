import { join } from "node:path";
import { build } from "vite";
import { DIST, ROOT } from "../paths.ts";
import { buildPacks } from "./packs.ts";

/** Writes the module that Foundry loads. */
export async function buildModule(outDir = DIST): Promise<void> {
  await build({ configFile: join(ROOT, "vite.config.ts"), logLevel: "warn", build: { outDir } });
  await buildPacks(outDir);
}
