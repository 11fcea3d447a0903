import { createRequire } from "node:module";
import { dirname, join } from "node:path";

export const MODULE_ID = "hit-locations";

/** The checkout or the installed package: this file is also bundled into the command, at another depth. */
export const ROOT = dirname(createRequire(import.meta.url).resolve("hit-locations/package.json"));
export const DIST = join(ROOT, "dist");
export const TABLE = join(ROOT, "build/practice");
export const LIBRARY = join(ROOT, "build/lib");
export const RELEASE = join(ROOT, "build/release");
