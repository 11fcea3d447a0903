import { execSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

// Plays the scenes of the appearance tests and the demo, and keeps the pictures that the README and the manual show.

const pages = ["README.md", ...readdirSync("docs").map((name) => join("docs", name))].filter((name) =>
  name.endsWith(".md"),
);
const shown = pages.flatMap((page) => readFileSync(page, "utf8").match(/(?<=images\/)[\w-]+\.(?:png|gif)/g) ?? []);

const taken = mkdtempSync(join(tmpdir(), "hit-locations-"));
try {
  execSync("npm run build:table && npx playwright test e2e/appearance e2e/demo --project v14 --project demo", {
    stdio: "inherit",
    env: { ...process.env, SCREENSHOTS: taken },
  });
  rmSync("docs/images", { recursive: true, force: true });
  mkdirSync("docs/images");
  for (const name of shown) copyFileSync(join(taken, name), join("docs/images", name));
} finally {
  rmSync(taken, { recursive: true });
}
