import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { DIST, ROOT, TABLE } from "../paths.ts";
import { describeInstall, install } from "./install.ts";
import { messageOf } from "./run.ts";
import { readPort, serve } from "./serve.ts";
import { findUserData, foundryLock } from "./user-data.ts";

const USAGE = `Usage:
  hit-locations [--port N]        Serve the practice table on this computer.
  hit-locations install [folder]  Put the module into Foundry's user data folder, the one that holds Data.
                                  With no folder given, it looks in the usual places.
  hit-locations --help | --version`;

const OPTIONS = {
  port: { type: "string", short: "p" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
} as const;

type Command = { name: "help" | "version" } | { name: "serve"; port?: number } | { name: "install"; folder?: string };

export function readCommand(args: string[]): Command {
  try {
    const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    const [name, folder, extra] = positionals;
    if (values.help) return { name: "help" };
    if (values.version) return { name: "version" };
    if (name === undefined)
      return { name: "serve", port: values.port === undefined ? undefined : readPort(values.port) };
    if (name !== "install") throw new Error(`There is no command "${name}".`);
    if (extra !== undefined) throw new Error("install takes one folder. Put quotes around a name with spaces.");
    if (values.port !== undefined) throw new Error("install takes no --port.");
    return { name, folder };
  } catch (cause) {
    throw new Error(`${messageOf(cause)}\n\n${USAGE}`, { cause });
  }
}

function installModule(folder?: string): void {
  const userData = findUserData(folder);
  const lock = foundryLock(userData);
  const installed = install(DIST, userData, { holdPacks: lock !== undefined });
  console.log(describeInstall(installed));
  if (lock && installed.heldPacks.length > 0) {
    throw new Error(`Close Foundry and install again. If it is not running, delete ${lock} first.`);
  }
  console.log("Restart Foundry, then switch on Hit Locations under Manage Modules in your world.");
}

export async function carryOut(command: Command): Promise<void> {
  switch (command.name) {
    case "help":
      console.log(USAGE);
      break;
    case "version":
      console.log((JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")) as { version: string }).version);
      break;
    case "install":
      installModule(command.folder);
      break;
    case "serve": {
      const { url } = await serve(TABLE, command.port);
      console.log(`The practice table is at ${url} (Ctrl+C stops it)`);
    }
  }
}
