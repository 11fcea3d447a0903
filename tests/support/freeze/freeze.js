// Writes the fixtures of the current format that are missing: npx tsx tests/support/freeze/freeze.js
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { GlobalWindow } from "happy-dom";
import { FORMAT } from "../../../src/foundry/flags.ts";
import { exportPlan } from "../../../src/rules/own-plans/plan-file.ts";
import { bundleModule } from "../bundle.js";
import { PLAN_WITH_EFFECTS } from "./campaign-samples.js";
import { FULL_PLAN } from "./effect-samples.js";
import { OWN_PLAN, SAMPLES } from "./samples.js";
import { RequestTable } from "../request-table.js";

const folder = join(import.meta.dirname, `../../fixtures/format-${FORMAT}`);
// Some game systems' attacks are read from their cards' HTML.
globalThis.DOMParser = new GlobalWindow().DOMParser;
const runModule = await bundleModule();

function changed(before = {}, after) {
  return Object.fromEntries(Object.entries(after).filter(([key, value]) => !isDeepStrictEqual(before[key], value)));
}

function freeze(file, text) {
  if (!existsSync(join(folder, file))) writeFileSync(join(folder, file), text);
}

mkdirSync(join(folder, "worlds"), { recursive: true });
freeze("exported-plan.json", exportPlan(OWN_PLAN));
freeze("exported-plan-with-effects.json", exportPlan(PLAN_WITH_EFFECTS));
freeze("exported-plan-version-2.json", exportPlan(FULL_PLAN));
for (const [name, [table, play]] of Object.entries(SAMPLES)) {
  if (existsSync(join(folder, `worlds/${name}.json`))) continue;
  const scene = await RequestTable.start(runModule, table);
  const opening = new RequestTable(runModule, { cards: "N", ...table }).hub.store.data.collections;
  const ids = await play(scene);
  const { collections, settings } = scene.hub.store.data;
  const paths = Object.entries(changed(opening, collections));
  const stored = {
    settings,
    collections: Object.fromEntries(paths.map(([path, all]) => [path, changed(opening[path], all)])),
  };
  freeze(`worlds/${name}.json`, `${JSON.stringify({ table, ids, stored })}\n`);
}
