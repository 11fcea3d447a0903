import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { releaseFields, writeRelease } from "../../../tools/build/release.ts";
import { install } from "../../../tools/cli/install.ts";
import { folderWith, write } from "./folders.js";

const url = "https://example.com/owner/name";

test.each([url, `${url}/`, `${url}.git`])("stamps the version and addresses from %s", (repository) => {
  expect(releaseFields({ tag: "v1.20.3", repository })).toEqual({
    version: "1.20.3",
    url,
    bugs: `${url}/issues`,
    manifest: `${url}/releases/latest/download/module.json`,
    download: `${url}/releases/download/v1.20.3/module.zip`,
  });
});

test("makes up no address", () => {
  expect(releaseFields({})).toEqual({});
  expect(releaseFields({ tag: "1.2.3" })).toEqual({ version: "1.2.3" });
});

test.each([
  [{ tag: "main" }, 'not "main"'],
  [{ tag: "" }, 'not ""'],
  [{ repository: url }, "needs --tag"],
  [{ tag: "v1.2.3", repository: "owner/name" }, 'not "owner/name"'],
])("refuses %j", (options, cause) => {
  expect(() => releaseFields(options)).toThrow(cause);
});

test("the zip holds the stamped manifest at its top, and a later install knows its files as ours", () => {
  const source = folderWith({ "module.json": '{ "id": "hit-locations", "version": "0.1.0" }', "scripts/a.js": "a" });
  const outDir = folderWith();
  writeRelease(source, outDir, { version: "1.2.3" });

  const zip = unzipSync(readFileSync(join(outDir, "module.zip")));
  expect(Object.keys(zip)).toEqual(["files.json", "module.json", "scripts/a.js"]);
  expect(JSON.parse(strFromU8(zip["module.json"]))).toEqual({ id: "hit-locations", version: "1.2.3" });
  expect(readFileSync(join(outDir, "module.json"), "utf8")).toBe(strFromU8(zip["module.json"]));

  const userData = folderWith();
  write(join(userData, "Data/modules/hit-locations"), zip);
  expect(install(write(source, { "scripts/a.js": "b" }), userData).kept).toEqual([]);
});
