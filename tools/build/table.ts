import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { DIST, MODULE_ID, ROOT, TABLE } from "../paths.ts";

/** Writes the practice table, with the built module where Foundry would serve it. */
export async function buildTable(): Promise<void> {
  rmSync(TABLE, { recursive: true, force: true });
  await build({
    configFile: join(ROOT, "practice/vite.config.ts"),
    logLevel: "warn",
    build: { license: { fileName: "THIRD-PARTY.md" } },
  });
  cpSync(DIST, join(TABLE, "modules", MODULE_ID), { recursive: true });
}
