// Writes the fixtures of the current format that are missing: npx tsx tests/unit/games/freeze.js
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { FORMAT } from "../../../src/foundry/flags.ts";
import { exportPlan } from "../../../src/rules/own-plans/plan-file.ts";
import { bundleModule } from "./bundle.js";
import { OWN_PLAN, SAMPLES } from "./samples.js";
import { Scene } from "./scene.js";

const folder = join(import.meta.dirname, `../../fixtures/format-${FORMAT}`);
const runModule = await bundleModule();

function changed(before = {}, after) {
  return Object.fromEntries(Object.entries(after).filter(([key, value]) => !isDeepStrictEqual(before[key], value)));
}

function freeze(file, text) {
  if (!existsSync(join(folder, file))) writeFileSync(join(folder, file), text);
}

mkdirSync(join(folder, "worlds"), { recursive: true });
freeze("exported-plan.json", exportPlan(OWN_PLAN));
for (const [name, [table, play]] of Object.entries(SAMPLES)) {
  const scene = await Scene.start(runModule, table);
  const opening = new Scene(runModule, { cards: "N", ...table }).hub.store.data.collections;
  const ids = await play(scene);
  const { collections, settings } = scene.hub.store.data;
  const paths = Object.entries(changed(opening, collections));
  const stored = {
    settings,
    collections: Object.fromEntries(paths.map(([path, all]) => [path, changed(opening[path], all)])),
  };
  freeze(`worlds/${name}.json`, `${JSON.stringify({ table, ids, stored })}\n`);
}
