import { existsSync } from "node:fs";
import { join } from "node:path";
import { build, normalizePath } from "vite";
import * as drawings from "../../src/ui/diagram/drawings/index.ts";

const ROOT = normalizePath(join(import.meta.dirname, "../.."));

const STAND_INS = {
  // The chat log tests messages with instanceof, so it must have the client's own classes and not a bundled copy.
  [`${ROOT}/practice/client/message.ts`]: "export const { ChatMessage, addressedTo, audienceOf } = messages;",
  // They are constants, and working out their curves is most of what loading the module costs.
  [`${ROOT}/src/ui/diagram/drawings/index.ts`]: `export const { ${Object.keys(drawings)} } = drawings;`,
  // No headless test chooses a file, and the detector of encodings is larger than the rest of the module.
  [`${ROOT}/src/rules/tables/bytes.ts`]: "export {};",
  // DOMPurify needs a real browser.
  [`${ROOT}/practice/seat/sanitise.ts`]: "export const sanitise = (html) => html;",
};

for (const file of Object.keys(STAND_INS))
  if (!existsSync(file)) throw new Error(`${file} has a stand-in, but is gone.`);

/** Bundles a file with all that it imports, and gives a function that runs a fresh copy among some globals. */
async function bundle(path) {
  const entry = `${ROOT}/${path}`;
  const headless = {
    name: "headless",
    enforce: "pre",
    load: (id) => STAND_INS[id],
  };
  const [{ output }] = await build({
    configFile: false,
    logLevel: "error",
    plugins: [headless],
    build: {
      write: false,
      minify: false,
      target: "es2023",
      lib: { entry, formats: ["es"] },
      rolldownOptions: { output: { codeSplitting: false } },
    },
  });
  return runnerOf(output[0].code);
}

/** `sabotaged(from, to)` on the runner gives one whose code has that change. */
function runnerOf(code) {
  const compiled = {};
  const run = (globals) => {
    const names = Object.keys(globals).join();
    compiled[names] ??= new Function("globals", "drawings", `"use strict"; const { ${names} } = globals; {${code}}`);
    compiled[names](globals, drawings);
  };
  run.sabotaged = (from, to) => {
    if (!code.includes(from)) throw new Error(`The module no longer holds “${from}”.`);
    return runnerOf(code.replace(from, to));
  };
  return run;
}

/** The whole module as Foundry loads it, and the screen that it draws on. */
export const [runModule, runScreen] = await Promise.all([
  bundle("src/main.ts"),
  bundle("tests/support/screen-entry.js"),
]);
