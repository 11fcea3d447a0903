import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as v from "valibot";
import { MODULE_ID } from "../paths.ts";
import { digest, INVENTORY_FILE, isPack, storedInventory, takeInventory } from "./inventory.ts";

export interface Installed {
  folder: string;
  /** Where files went that were in the way and not as we had installed them. */
  kept: string[];
  /** Packs that are out of date, and were left alone. */
  heldPacks: string[];
}

const ManifestId = v.pipe(v.string(), v.parseJson(), v.object({ id: v.string() }));

function checkFolders(source: string, folder: string): void {
  if (!existsSync(join(source, "module.json"))) {
    throw new Error(`There is no module in ${source}. Build it with "npm run build".`);
  }
  if (!existsSync(folder)) return;
  const refuse = (reason: string): never => {
    throw new Error(`${folder} ${reason}. Nothing was changed: move it away to install there.`);
  };
  if (realpathSync(folder) === realpathSync(source)) refuse("is a link to the build itself");
  if (existsSync(join(folder, ".git"))) refuse("is a git checkout");
  const manifestFile = join(folder, "module.json");
  if (!existsSync(manifestFile)) return;
  const manifest = v.safeParse(ManifestId, readFileSync(manifestFile, "utf8"));
  if (manifest.success && manifest.output.id !== MODULE_ID) refuse(`holds another module, "${manifest.output.id}"`);
}

/**
 * Copies the built module into Foundry's user data. It deletes or overwrites a file only if it is still as an earlier
 * install left it. With `holdPacks`, packs that are already there stay, as a running Foundry may have them open.
 */
export function install(source: string, userData: string, { holdPacks = false } = {}): Installed {
  const folder = join(userData, "Data/modules", MODULE_ID);
  checkFolders(source, folder);
  const before = storedInventory(folder);
  const after = takeInventory(source);
  const keptFolder = join(folder, "kept", new Date().toISOString().replaceAll(":", "-"));
  const installed: Installed = { folder, kept: [], heldPacks: [] };

  for (const path of Object.keys({ ...after, ...before })) {
    const target = join(folder, path);
    const [was, wanted, found] = [before[path], after[path], digest(target)];
    if (found === wanted) continue;

    if (found && isPack(path)) {
      // Foundry rewrites the packs that it opens, and the GM may add to them: only a new edition replaces one.
      if (was === wanted) continue;
      if (holdPacks) {
        installed.heldPacks.push(path);
        after[path] = was ?? "";
        continue;
      }
    }

    if (found && found === was) {
      rmSync(target, { recursive: true });
    } else if (found && wanted) {
      const kept = join(keptFolder, path);
      mkdirSync(dirname(kept), { recursive: true });
      renameSync(target, kept);
      installed.kept.push(kept);
    }
    if (wanted) cpSync(join(source, path), target, { recursive: true });
  }

  writeFileSync(join(folder, INVENTORY_FILE), JSON.stringify(after, null, 2));
  return installed;
}

export function describeInstall({ folder, kept, heldPacks }: Installed): string {
  return [
    `Installed in ${folder}`,
    ...kept.map((path) => `Kept a changed file as ${path}`),
    ...heldPacks.map((path) => `Did not update ${path}, which Foundry may have open.`),
  ].join("\n");
}
