import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compilePack } from "@foundryvtt/foundryvtt-cli";
import * as v from "valibot";
import { describeIssue } from "../../src/rules/values/input.ts";
import { RULESETS } from "../../src/rules/rulesets.ts";
import { checkPacks } from "../packs/check.ts";
import { type Entry, innerEntries, type PackName, PACKS, type Packs, uuidOf } from "../packs/entry.ts";
import { journals } from "../packs/journal.ts";
import { hasTable, rollTable } from "../packs/roll-tables.ts";
import { ROOT } from "../paths.ts";

const text = v.pipe(v.string(), v.nonEmpty());
const Macro = v.strictObject({ _id: text, name: text, img: text, command: text });
const Journal = v.strictObject({ _id: text, source: text });

/** An early v13, as Foundry may refuse data that a later build stamped. */
const _stats = { coreVersion: "13.341" };

function readSource<T>(file: string, schema: v.GenericSchema<unknown, T>): T {
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), readFileSync(file, "utf8"));
  if (!result.success) throw new Error(`${file}: ${describeIssue(result.issues)}`);
  return result.output;
}

export function readPacks(root: string): Packs {
  const packs: Packs = { rules: [], tables: [], macros: [] };
  const books = RULESETS.map((ruleset) => {
    const { _id, source } = readSource(join(root, "packs/rules", `${ruleset.id}.json`), Journal);
    return { _id, ruleset, source: join(root, source) };
  });
  packs.rules.push(...journals(join(root, "docs"), books));
  for (const { _id, ruleset } of books) {
    packs.tables.push(...ruleset.plans.filter(hasTable).map((plan) => rollTable(plan, uuidOf("rules", _id))));
  }
  for (const file of readdirSync(join(root, "packs/macros")).filter((name) => name.endsWith(".json"))) {
    packs.macros.push({ ...readSource(join(root, "packs/macros", file), Macro), type: "script", scope: "global" });
  }
  return packs;
}

/** The CLI passes over a document without a `_key` in silence, so none is written by hand. */
function keyed(pack: PackName, entry: Entry): object {
  const { collection, inner } = PACKS[pack];
  const children = inner && {
    [inner[0]]: innerEntries(pack, entry).map((child) => ({
      ...child,
      _stats,
      _key: `!${collection}.${inner[0]}!${entry._id}.${child._id}`,
    })),
  };
  return { ...entry, ...children, _stats, _key: `!${collection}!${entry._id}` };
}

/** Compiles the text in `packs/` below `root`, with the docs and rule data that it names, into `outDir/packs`. */
export async function buildPacks(outDir: string, root = ROOT): Promise<void> {
  const packs = readPacks(root);
  checkPacks(packs, root);
  const staging = mkdtempSync(join(tmpdir(), "hit-locations-packs-"));
  try {
    for (const pack of Object.keys(packs) as PackName[]) {
      const [sources, database] = [join(staging, pack), join(outDir, "packs", pack)];
      mkdirSync(sources);
      for (const entry of packs[pack])
        writeFileSync(join(sources, `${entry._id}.json`), JSON.stringify(keyed(pack, entry)));
      // A fresh database without its dated log is the same in every build, so an install can tell that nothing changed.
      rmSync(database, { recursive: true, force: true });
      await compilePack(sources, database);
      for (const name of ["LOG", "LOCK"]) rmSync(join(database, name));
    }
  } finally {
    rmSync(staging, { recursive: true });
  }
}
