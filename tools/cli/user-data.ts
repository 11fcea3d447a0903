import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import * as v from "valibot";
import { messageOf } from "./run.ts";

interface Machine {
  platform: NodeJS.Platform;
  home: string;
  env: NodeJS.ProcessEnv;
}

const OPTIONS_FILE = "Config/options.json";
const Options = v.object({ dataPath: v.nullish(v.string("dataPath must be text")) });

function usualFolders({ platform, home, env }: Machine): string[] {
  if (env.FOUNDRY_VTT_DATA_PATH) return [resolve(env.FOUNDRY_VTT_DATA_PATH)];
  const parents: Partial<Record<NodeJS.Platform, string[]>> = {
    win32: [env.LOCALAPPDATA ?? join(home, "AppData/Local")],
    darwin: [join(home, "Library/Application Support")],
  };
  const linux = [...(env.XDG_DATA_HOME ? [env.XDG_DATA_HOME] : []), join(home, ".local/share"), home, "/local"];
  return (parents[platform] ?? linux).map((parent) => join(parent, "FoundryVTT"));
}

function holdsData(folder: string): boolean {
  const data = join(folder, "Data");
  return existsSync(data) && statSync(data).isDirectory();
}

/** Where a GM has moved the user data to, from Foundry's setup screen. */
function configuredFolder(folder: string): string | undefined {
  const file = join(folder, OPTIONS_FILE);
  if (!existsSync(file)) return undefined;
  let dataPath;
  try {
    // trim() also drops the byte order mark that Notepad adds.
    ({ dataPath } = v.parse(Options, JSON.parse(readFileSync(file, "utf8").trim())));
  } catch (cause) {
    throw new Error(`Cannot read ${file}: ${messageOf(cause)}. Name the folder that holds Data instead.`, { cause });
  }
  if (!dataPath) return undefined;
  const moved = resolve(folder, dataPath);
  if (!holdsData(moved)) throw new Error(`The dataPath in ${file} is ${moved}, which holds no Data folder.`);
  return moved;
}

function wrongFolder(folder: string): Error {
  if (!existsSync(folder)) return new Error(`${folder} does not exist.`);
  let data = folder;
  while (basename(data) !== "Data" && data !== dirname(data)) data = dirname(data);
  const hint = basename(data) === "Data" ? `Did you mean ${dirname(data)}?` : "Name the folder that holds Data.";
  return new Error(`${folder} is not Foundry's user data folder: it holds no Data folder. ${hint}`);
}

/** Foundry's user data folder: the one that holds `Data`. */
export function findUserData(
  named?: string,
  machine: Machine = { platform: process.platform, home: homedir(), env: process.env },
): string {
  if (named !== undefined) {
    if (!named) throw new Error("The folder's name is empty. Name the folder that holds Data.");
    const folder = resolve(named);
    // Its own Data comes first: the options of a copy, or of a container's volume, still point somewhere else.
    const found = holdsData(folder) ? folder : configuredFolder(folder);
    if (!found) throw wrongFolder(folder);
    return found;
  }
  const folders = usualFolders(machine);
  for (const folder of folders) {
    const found = configuredFolder(folder) ?? folder;
    if (holdsData(found)) return found;
  }
  throw new Error(`Found no Foundry user data in ${folders.join(" or ")}. Name the folder that holds Data.`);
}

/** Foundry locks its user data for as long as it runs. */
export function foundryLock(userData: string): string | undefined {
  const lock = join(userData, `${OPTIONS_FILE}.lock`);
  return existsSync(lock) ? lock : undefined;
}
