import { existsSync, readFileSync } from "node:fs";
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
    readme: `${url}/blob/v1.20.3/README.md`,
    changelog: `${url}/blob/v1.20.3/CHANGELOG.md`,
    bugs: `${url}/issues`,
    media: [
      {
        type: "screenshot",
        url: `${url}/raw/v1.20.3/docs/images/demo.gif`,
        caption: "A player attacks and picks a part, and the GM applies the hit",
      },
      { type: "screenshot", url: `${url}/raw/v1.20.3/docs/images/card.png`, caption: "A hit card in the chat" },
      { type: "screenshot", url: `${url}/raw/v1.20.3/docs/images/plan-editor.png`, caption: "The body plan editor" },
    ],
    manifest: `${url}/releases/latest/download/module.json`,
    download: `${url}/releases/download/v1.20.3/module.zip`,
  });
});

test("the pages and pictures that the manifest names are in the repository", () => {
  const { readme, changelog, media } = releaseFields({ tag: "v1.2.3", repository: url });
  const paths = [readme, changelog, ...media.map((each) => each.url)].map((address) => address.split("/v1.2.3/")[1]);
  expect(paths.filter((path) => !existsSync(path))).toEqual([]);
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
