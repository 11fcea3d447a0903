import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import * as v from "valibot";

/** A digest for each file of the module, and one for each compendium pack, whose files only work together. */
export type Inventory = Record<string, string>;

/** Kept with an installed module, so that the next install can tell our files from the GM's. */
export const INVENTORY_FILE = "files.json";

const PACK = /^packs\/[^/]+/;

/** LevelDB rewrites these whenever it is opened. */
const BOOKKEEPING = /^(LOCK|LOG|LOG\.old|CURRENT|MANIFEST-\d+)$/;

const InnerPath = v.pipe(
  v.string(),
  v.check((path) => path.split(/[/\\]/).every((step) => !["", ".", ".."].includes(step))),
);
const StoredInventory = v.pipe(v.string(), v.parseJson(), v.record(InnerPath, v.string()));

export function isPack(path: string): boolean {
  return PACK.test(path);
}

/** Every file below a folder, sorted, with forward slashes on every platform. */
export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll(sep, "/"))
    .sort();
}

export function digest(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const hash = createHash("sha256");
  if (statSync(path).isDirectory()) {
    for (const file of filesIn(path)) if (!BOOKKEEPING.test(file)) hash.update(readFileSync(join(path, file)));
  } else {
    hash.update(readFileSync(path));
  }
  return hash.digest("hex");
}

export function takeInventory(folder: string): Inventory {
  const paths = new Set(filesIn(folder).map((file) => PACK.exec(file)?.[0] ?? file));
  return Object.fromEntries([...paths].map((path) => [path, digest(join(folder, path)) ?? ""]));
}

/** What the last install put there. Without a sound record, every file counts as the GM's. */
export function storedInventory(folder: string): Inventory {
  const file = join(folder, INVENTORY_FILE);
  if (!existsSync(file)) return {};
  const stored = v.safeParse(StoredInventory, readFileSync(file, "utf8"));
  return stored.success ? stored.output : {};
}
