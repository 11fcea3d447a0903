import { buildModule } from "./build/module.ts";
import { buildTable } from "./build/table.ts";

await buildModule();
if (process.argv.includes("table")) await buildTable();
