import { existsSync } from "node:fs";
import { join } from "node:path";
import { build, normalizePath } from "vite";

const SOURCE = normalizePath(join(import.meta.dirname, "../../src"));
const ENTRY = join(import.meta.dirname, "module-entry.js");

/** What replaces the files that need a screen. */
const STAND_INS = {
  [`${SOURCE}/ui/bump-prompt.ts`]: "export function promptForBump() {}",
  [`${SOURCE}/ui/waiting-count.ts`]:
    "export function countWaitingOn() {} export function recountWaiting() {} export function addTrackerButton() {}",
  [`${SOURCE}/ui/diagram/drawings/index.ts`]: "export const DRAWINGS = {}; export async function loadDrawings() {}",
};

for (const file of Object.keys(STAND_INS))
  if (!existsSync(file)) throw new Error(`${file} has a stand-in, but is gone.`);

/**
 * Bundles src/main.ts for a tab without a screen, which opens no window. Gives a function that runs a fresh copy
 * among a tab's globals. `sabotage` is `{ file, from, to }`, a change to the source text.
 */
export async function bundleModule(sabotage) {
  let isSabotaged = false;
  const headless = {
    name: "headless",
    enforce: "pre",
    resolveId(id, importer, { kind }) {
      const isWindow =
        kind === "dynamic-import" && normalizePath(join(importer, "..", id)).match(/\/src\/(ui|self-check)\//);
      return isWindow ? { id, external: true } : null;
    },
    load: (id) => STAND_INS[id],
    transform(code, id) {
      if (id !== `${SOURCE}/${sabotage?.file}` || !code.includes(sabotage.from)) return null;
      isSabotaged = true;
      return code.replace(sabotage.from, sabotage.to);
    },
  };
  const [{ output }] = await build({
    configFile: false,
    logLevel: "error",
    plugins: [headless],
    build: { write: false, minify: false, target: "es2023", lib: { entry: ENTRY, formats: ["iife"], name: "bundle" } },
  });
  if (sabotage && !isSabotaged) throw new Error(`src/${sabotage.file} no longer holds “${sabotage.from}”.`);

  let compiled;
  return (globals) => {
    compiled ??= new Function(
      "globals",
      `"use strict"; const { ${Object.keys(globals)} } = globals; ${output[0].code}; return bundle;`,
    );
    return compiled(globals);
  };
}
