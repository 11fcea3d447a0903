// Installs the locked packages when any is missing. It runs before anything is installed, so it is plain JavaScript.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

/**
 * @param {string} lockFile
 * @returns {Record<string, { version: string, optional?: boolean }>}
 */
const packagesIn = (lockFile) => (existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, "utf8")).packages : {});

const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
  console.error(`The build needs Node 20.19, or 22.12 or later. This is Node ${process.versions.node}.`);
  process.exit(1);
}

const installed = packagesIn("node_modules/.package-lock.json");
const complete = Object.entries(packagesIn("package-lock.json")).every(
  ([path, { version, optional }]) => !path || optional || (installed[path]?.version === version && existsSync(path)),
);

if (!complete) {
  const install = existsSync("node_modules") ? "install --no-save" : "ci";
  // Without --ignore-scripts, "prepare" would build everything before the caller does.
  const npm = spawnSync(`npm ${install} --include=dev --ignore-scripts`, { stdio: "inherit", shell: true });
  process.exit(npm.status ?? 1);
}
