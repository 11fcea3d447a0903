import { join } from "node:path";
import { expect, test } from "vitest";
import { findUserData } from "../../../tools/cli/user-data.ts";
import { folderWith } from "./folders.js";

const MAC = "Library/Application Support/FoundryVTT";
const options = (dataPath) => JSON.stringify({ port: 30000, dataPath });
const onMac = (files) => findUserData(undefined, { platform: "darwin", home: folderWith(files), env: {} });

test.each([
  ["win32", "AppData/Local/FoundryVTT", {}],
  ["win32", "Local/FoundryVTT", { LOCALAPPDATA: "Local" }],
  ["darwin", MAC, {}],
  ["linux", ".local/share/FoundryVTT", {}],
  ["linux", "FoundryVTT", {}],
  ["linux", "xdg/FoundryVTT", { XDG_DATA_HOME: "xdg" }],
  ["linux", "games", { FOUNDRY_VTT_DATA_PATH: "games" }],
])("on %s it finds %s", (platform, folder, variables) => {
  const home = folderWith({ [`${folder}/Data/`]: "" });
  const env = Object.fromEntries(Object.entries(variables).map(([name, path]) => [name, join(home, path)]));
  expect(findUserData(undefined, { platform, home, env })).toBe(join(home, folder));
});

test("follows dataPath, though the old Data is still there", () => {
  const moved = folderWith({ "Data/": "" });
  expect(onMac({ [`${MAC}/Data/`]: "", [`${MAC}/Config/options.json`]: `\uFEFF${options(moved)}` })).toBe(moved);
});

test("stays put when dataPath is null", () => {
  expect(onMac({ [`${MAC}/Data/`]: "", [`${MAC}/Config/options.json`]: options(null) })).toMatch(/FoundryVTT$/);
});

test.each([
  [options("unplugged"), /dataPath in .*options\.json is .*unplugged, which holds no Data/],
  [options(7), /options\.json: dataPath must be text/],
  ["{", /Cannot read .*options\.json/],
])("does not guess past the options %s", (text, message) => {
  expect(() => onMac({ [`${MAC}/Data/`]: "", [`${MAC}/Config/options.json`]: text })).toThrow(message);
});

test("says where it looked", () => {
  expect(() => onMac({})).toThrow(/Found no Foundry user data in .*Application Support/);
});

test("a named folder is taken as it is, unless it holds only the options", () => {
  const original = folderWith({ "Data/": "" });
  const copy = folderWith({ "Data/": "", "Config/options.json": options(original) });
  expect(findUserData(copy)).toBe(copy);
  expect(findUserData(folderWith({ "Config/options.json": options(original) }))).toBe(original);
});

test("names what is wrong with a named folder", () => {
  const userData = folderWith({ "Data/modules/": "" });
  expect(() => findUserData(join(userData, "Data/modules"))).toThrow(`Did you mean ${userData}?`);
  expect(() => findUserData(join(userData, "typo"))).toThrow("typo does not exist");
  expect(() => findUserData(folderWith({ Data: "a file" }))).toThrow("holds no Data folder");
  expect(() => findUserData("")).toThrow("name is empty");
});
