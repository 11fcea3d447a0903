import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { filesIn } from "../../../tools/cli/inventory.ts";

/** Writes `{ path: text }` below a folder. A path that ends in a slash is an empty folder. */
export function write(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    const isFolder = path.endsWith("/");
    mkdirSync(join(folder, isFolder ? path : dirname(path)), { recursive: true });
    if (!isFolder) writeFileSync(join(folder, path), text);
  }
  return folder;
}

export function read(folder) {
  return Object.fromEntries(filesIn(folder).map((path) => [path, readFileSync(join(folder, path), "utf8")]));
}

/** A folder that lasts as long as the test. */
export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "hit locations ")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return write(folder, files);
}
