import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { writeRelease } from "../../../tools/build/release.ts";
import { filesIn } from "../../../tools/cli/inventory.ts";
import { DIST, ROOT, TABLE } from "../../../tools/paths.ts";
import { folderWith, read } from "../../unit/tools/folders.js";

const built = read(DIST);
const manifest = JSON.parse(built["module.json"]);
const readRoot = (name) => JSON.parse(readFileSync(join(ROOT, name), "utf8"));

test("the manifest has the package's version, a socket, and no claim to have been verified", () => {
  expect(manifest).toMatchObject({ id: "hit-locations", version: readRoot("package.json").version, socket: true });
  expect(manifest.compatibility).toEqual({ minimum: "13.347" });
  expect(manifest, "v13 has no such field").not.toHaveProperty("type");
});

test("everything that the manifest names is there", () => {
  const { esmodules, styles, languages, packs = [], license } = manifest;
  const paths = [...esmodules, ...styles, ...[...languages, ...packs].map(({ path }) => path), license];
  expect(paths.filter((path) => !existsSync(join(DIST, path)))).toEqual([]);
});

test("every script has its content's hash in its name, so that no cache can mix two releases", () => {
  const scripts = Object.keys(built).filter((path) => path.endsWith(".js"));
  expect(manifest.esmodules).toEqual([expect.stringMatching(/^scripts\/hit-locations-/)]);
  expect(scripts.filter((path) => !/-[\w-]{8}\.js$/.test(path))).toEqual([]);
});

test("the scripts are made of src, its templates and the declared libraries alone", () => {
  const maps = Object.keys(built).filter((path) => path.endsWith(".js.map"));
  const sources = maps.flatMap((path) => JSON.parse(built[path]).sources);
  expect(sources).toContain("../../src/main.ts");
  expect(
    sources.filter(
      (path) =>
        !/^\.\.\/\.\.\/(src|templates)\/|node_modules\/(valibot|papaparse|jschardet|@exodus\/bytes|htmlparser2|entities)\//.test(
          path,
        ),
    ),
  ).toEqual([]);
});

test("the practice table serves the same module", () => {
  expect(read(join(TABLE, "modules/hit-locations"))).toEqual(built);
});

test("the zip holds the whole module", () => {
  const outDir = folderWith();
  writeRelease(DIST, outDir, {});
  const zip = unzipSync(readFileSync(join(outDir, "module.zip")));
  const changed = filesIn(DIST).filter((path) => !readFileSync(join(DIST, path)).equals(zip[path] ?? Buffer.of()));
  expect(changed.filter((path) => path !== "module.json")).toEqual([]);
  expect(JSON.parse(Buffer.from(zip["module.json"]))).toEqual(manifest);
});

test("the lock file names no registry, so it installs from anyone's", () => {
  expect(Object.values(readRoot("package-lock.json").packages).filter(({ resolved }) => resolved)).toEqual([]);
});

test("the plan editor and the importer's libraries load only when they are used", () => {
  const loaded = new Set(manifest.esmodules);
  for (const path of loaded)
    for (const [, name] of built[path].matchAll(/(?:from|import) ?"\.\/([^"]+)"/g)) loaded.add(`scripts/${name}`);
  // The bundler's own few helpers have no source map.
  const mapped = [...loaded].filter((path) => !path.includes("rolldown-runtime"));
  const sources = mapped.flatMap((path) => JSON.parse(built[`${path}.map`]).sources);
  expect(sources).toContain("../../src/ui/card/chat-log.ts");
  expect(sources).not.toContain("../../src/ui/plan-editor/plan-editor.ts");
  expect(sources.filter((path) => /node_modules\/(?!valibot)/.test(path))).toEqual([]);
});

test("the detector of encodings loads only for a file, and its licence ships", () => {
  const holding = (source) =>
    Object.keys(built).find((path) => built[`${path}.map`]?.includes(source) && path.endsWith(".js"));
  const loaded = new Set([holding("src/ui/plan-editor/table-import.ts")]);
  for (const path of loaded)
    for (const [, name] of built[path].matchAll(/(?:from|import) ?"\.\/([^"]+)"/g)) loaded.add(`scripts/${name}`);
  expect(holding("node_modules/jschardet/")).toBeDefined();
  expect([...loaded]).not.toContain(holding("node_modules/jschardet/"));
  expect(built["THIRD-PARTY.md"]).toMatch(/jschardet.*0BSD/);
});
