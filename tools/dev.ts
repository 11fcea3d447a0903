import { join, relative, sep } from "node:path";
import { parseArgs } from "node:util";
import { createServer } from "vite";
import { STATIC_FILES } from "../vite.config.ts";
import { buildModule } from "./build/module.ts";
import { describeInstall, install } from "./cli/install.ts";
import { messageOf, run } from "./cli/run.ts";
import { findUserData } from "./cli/user-data.ts";
import { ROOT } from "./paths.ts";

const SOURCES = ["src", "styles", "packs", ...STATIC_FILES];
const STAGING = join(ROOT, "build/dev");

async function rebuild(userData: string): Promise<void> {
  try {
    // Foundry does not read the manifest again when its page reloads, so the entry keeps one name.
    await buildModule(STAGING, { rolldownOptions: { output: { entryFileNames: "scripts/[name].js" } } });
    console.log(describeInstall(install(STAGING, userData, { holdPacks: true })));
  } catch (error) {
    console.error(messageOf(error));
  }
}

await run(async () => {
  const [folder, extra] = parseArgs({ allowPositionals: true }).positionals;
  if (extra !== undefined) throw new Error("dev takes one folder. Put quotes around a name with spaces.");
  const userData = findUserData(folder);

  // Only for its watcher: this server listens on no port.
  const { watcher } = await createServer({
    root: ROOT,
    configFile: false,
    optimizeDeps: { noDiscovery: true },
    server: {
      middlewareMode: true,
      ws: false,
      watch: { ignored: (path) => !["", ...SOURCES].includes(relative(ROOT, path).split(sep)[0] ?? "") },
    },
  });

  console.log("Rebuilding on each change (Ctrl+C stops it). Reload Foundry's page to see one.");
  let builds = rebuild(userData);
  let settling: NodeJS.Timeout | undefined;
  watcher.on("all", () => {
    clearTimeout(settling);
    settling = setTimeout(() => {
      builds = builds.then(() => rebuild(userData));
    }, 100);
  });
});
