import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { uuidOf } from "../packs/entry.ts";
import { DIST, MODULE_ID, ROOT, TABLE } from "../paths.ts";
import { readPacks } from "./packs.ts";

/** Writes the practice table, with the built module where Foundry would serve it. */
export async function buildTable(): Promise<void> {
  rmSync(TABLE, { recursive: true, force: true });
  await build({
    configFile: join(ROOT, "practice/vite.config.ts"),
    logLevel: "warn",
    build: { license: { fileName: "THIRD-PARTY.md" } },
  });
  cpSync(DIST, join(TABLE, "modules", MODULE_ID), { recursive: true });
  const journals = readPacks(ROOT).rules.map((journal) => ({ ...journal, uuid: uuidOf("rules", journal._id) }));
  writeFileSync(join(TABLE, "journals.json"), JSON.stringify(journals));
}
