import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "vite";
import { LIBRARY, ROOT } from "../paths.ts";

/** Writes what the npm package exports: the rules, the table reader, their types and the command. */
export async function buildLibrary(): Promise<void> {
  await build({
    root: ROOT,
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    build: {
      ssr: true,
      target: "node20",
      outDir: LIBRARY,
      rolldownOptions: {
        input: { rules: "src/rules/index.ts", tables: "src/rules/tables/index.ts", cli: "tools/cli.ts" },
      },
    },
  });
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const project = join(import.meta.dirname, "tsconfig.types.json");
  if (spawnSync(process.execPath, [tsc, "-p", project], { stdio: "inherit" }).status !== 0) {
    throw new Error("The rules' type declarations did not compile.");
  }
}
