import { join } from "node:path";
import { build, normalizePath } from "vite";
import * as drawings from "../../src/ui/diagram/drawings/index.ts";

const ROOT = normalizePath(join(import.meta.dirname, "../.."));

/** The parts of the practice table's page that a headless tab shows. */
const SCREEN = `
  import { ApplicationV2, instances } from "./practice/seat/application.ts";
  import { showChatInput } from "./practice/seat/chat-input.ts";
  import { showChatLog } from "./practice/seat/chat-log.ts";
  import { offerChatMenu } from "./practice/seat/chat-menu.ts";
  import { DialogV2 } from "./practice/seat/dialog.ts";
  import { HandlebarsApplicationMixin } from "./practice/seat/handlebars-mixin.ts";
  ApplicationV2.client = client;
  Object.assign(client.globals.foundry.applications, {
    instances,
    api: { ApplicationV2, HandlebarsApplicationMixin, DialogV2 },
  });
  onDraw(() => [offerChatMenu, showChatLog, showChatInput].forEach((show) => show(client)));`;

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

/** Bundles a script with all that it imports, and gives a function that runs a fresh copy among some globals. */
async function bundle(script) {
  const entry = `${ROOT}/headless-entry.js`;
  const headless = {
    name: "headless",
    enforce: "pre",
    resolveId: (id) => (id.endsWith("headless-entry.js") ? entry : null),
    load: (id) => (id === entry ? script : STAND_INS[id]),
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
export const [runModule, runScreen] = await Promise.all([bundle('import "./src/main.ts";'), bundle(SCREEN)]);
