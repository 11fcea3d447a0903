import { parseArgs } from "node:util";
import { buildLibrary } from "./build/library.ts";
import { buildModule } from "./build/module.ts";
import { buildTable } from "./build/table.ts";
import { run } from "./cli/run.ts";

// npm 10 runs "prepare" for `npm pack` even when told to ignore scripts.
const unwanted = process.env.npm_lifecycle_event === "prepare" && process.env.npm_config_ignore_scripts === "true";

await run(async () => {
  const { values } = parseArgs({ options: { table: { type: "boolean" }, library: { type: "boolean" } } });
  if (unwanted) return;
  await buildModule();
  if (values.table) await buildTable();
  if (values.library) await buildLibrary();
});
