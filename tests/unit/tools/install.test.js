import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { compilePack, extractPack } from "@foundryvtt/foundryvtt-cli";
import { describe, expect, test } from "vitest";
import { describeInstall, install } from "../../../tools/cli/install.ts";
import { digest } from "../../../tools/cli/inventory.ts";
import { folderWith, read, write } from "./folders.js";

const HOME = "Data/modules/hit-locations";
const manifest = '{ "id": "hit-locations" }';
const build = (files) => folderWith({ "module.json": manifest, ...files });
const emptyFoundry = () => folderWith({ "Data/": "" });
const keptTexts = ({ kept }) => kept.map((path) => readFileSync(path, "utf8"));

test("an update replaces our files, drops our old ones and leaves everything else", () => {
  const others = {
    "Data/worlds/volturnus/world.json": "world",
    "Data/modules/other/module.json": "other",
    [`${HOME}/icons/mine.svg`]: "mine",
  };
  const userData = folderWith(others);
  install(build({ "scripts/main.js": "1", "scripts/old.js": "1" }), userData);
  const { kept } = install(build({ "scripts/main.js": "2", "icons/new.svg": "2" }), userData);

  expect(kept).toEqual([]);
  expect(read(userData)).toEqual({
    ...others,
    [`${HOME}/module.json`]: manifest,
    [`${HOME}/files.json`]: expect.any(String),
    [`${HOME}/scripts/main.js`]: "2",
    [`${HOME}/icons/new.svg`]: "2",
  });
});

test("a file that the GM edited is kept: aside if we need its name, in place if not", () => {
  const userData = emptyFoundry();
  const { folder } = install(build({ "lang/en.json": "1", "old.css": "1" }), userData);
  write(folder, { "lang/en.json": "my words", "old.css": "my colours" });
  const installed = install(build({ "lang/en.json": "2" }), userData);

  expect(read(folder)).toMatchObject({ "lang/en.json": "2", "old.css": "my colours" });
  expect(keptTexts(installed)).toEqual(["my words"]);
  expect(describeInstall(installed)).toContain(installed.kept[0]);
});

test.each([
  ["missing", {}],
  ["damaged", { "files.json": "{" }],
])("when the record of our files is %s, whatever is in the way is kept", (_, record) => {
  const userData = emptyFoundry();
  write(join(userData, HOME), { "lang/de.json": "mine", ...record });
  expect(keptTexts(install(build({ "lang/de.json": "ours" }), userData))).toEqual(["mine"]);
});

test("a record that names a path outside the module is not believed", () => {
  const userData = folderWith({ "Data/notes.txt": "notes" });
  const record = { "../../notes.txt": digest(join(userData, "Data/notes.txt")) };
  write(join(userData, HOME), { "files.json": JSON.stringify(record) });
  install(build(), userData);
  expect(read(userData)["Data/notes.txt"]).toBe("notes");
});

test.each([
  [{ ".git/HEAD": "main", "module.json": manifest }, "is a git checkout"],
  [{ "module.json": '{ "id": "other" }' }, 'holds another module, "other"'],
])("refuses a folder that is not an install: %j", (files, reason) => {
  const userData = emptyFoundry();
  const folder = write(join(userData, HOME), files);
  expect(() => install(build({ "main.js": "1" }), userData)).toThrow(reason);
  expect(read(folder)).toEqual(files);
});

test("refuses to install the build over itself", () => {
  const [source, userData] = [build(), folderWith({ "Data/modules/": "" })];
  symlinkSync(source, join(userData, HOME), "junction");
  expect(() => install(source, userData)).toThrow("is a link to the build itself");
});

test("says when nothing has been built", () => {
  expect(() => install(folderWith(), emptyFoundry())).toThrow("npm run build");
});

describe("compendium packs", () => {
  const PACK = "packs/macros";

  async function writePack(folder, name) {
    const macro = { _id: "a".repeat(16), _key: `!macros!${"a".repeat(16)}`, name };
    await compilePack(folderWith({ "macro.json": JSON.stringify(macro) }), join(folder, PACK));
    return folder;
  }

  async function namesIn(pack) {
    const folder = folderWith();
    await extractPack(pack, folder);
    return Object.values(read(folder)).map((text) => JSON.parse(text).name);
  }

  test("the same edition leaves the GM's changes in place, and a new one sets them aside whole", async () => {
    const userData = emptyFoundry();
    const { folder } = install(await writePack(build(), "first"), userData);
    await writePack(folder, "mine");

    expect(install(await writePack(build(), "first"), userData).kept).toEqual([]);
    expect(await namesIn(join(folder, PACK))).toEqual(["mine"]);

    const { kept } = install(await writePack(build(), "second"), userData);
    expect(await namesIn(join(folder, PACK))).toEqual(["second"]);
    expect(await namesIn(kept[0])).toEqual(["mine"]);
  });

  test("a held pack is untouched, and is updated by the next install", async () => {
    const userData = emptyFoundry();
    const { folder } = install(await writePack(build(), "first"), userData, { holdPacks: true });
    const first = read(join(folder, PACK));
    const second = await writePack(build({ "main.js": "2" }), "second");

    expect(install(second, userData, { holdPacks: true }).heldPacks).toEqual([PACK]);
    expect(read(join(folder, PACK))).toEqual(first);
    expect(read(folder)["main.js"]).toBe("2");

    expect(install(second, userData)).toMatchObject({ heldPacks: [], kept: [] });
    expect(await namesIn(join(folder, PACK))).toEqual(["second"]);
  });
});
