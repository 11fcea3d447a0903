import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { findBrowser } from "./browser.ts";
import { run } from "./cli/run.ts";

function installCommand(): string {
  const playwright = "npx playwright install --no-shell chromium";
  if (process.getuid?.() !== 0) return playwright;
  // Ubuntu's package of that name is only a pointer to a snap.
  const debian = existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));
  return debian
    ? "apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends chromium fonts-liberation"
    : `${playwright} --with-deps`;
}

await run(() => {
  if (findBrowser()) return;
  const command = installCommand();
  console.log(`The browser tests need Chromium, Chrome or Edge. Running: ${command}`);
  spawnSync(command, { shell: true, stdio: "inherit" });
  if (!findBrowser()) throw new Error("Could not install a browser. Install one, or name yours in CHROME_PATH.");
});
