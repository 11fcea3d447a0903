import { join } from "node:path";
import { expect, test } from "vitest";
import { findBrowser } from "../../../tools/browser.ts";
import { folderWith } from "./folders.js";

test.each(["chromium", "google-chrome", "microsoft-edge"])("finds %s on the PATH", (command) => {
  const PATH = folderWith({ [command]: "" });
  expect(findBrowser({ PATH })).toBe(join(PATH, command));
});

test("CHROME_PATH comes first, and must exist", () => {
  const PATH = folderWith({ chromium: "", mine: "" });
  expect(findBrowser({ PATH, CHROME_PATH: join(PATH, "mine") })).toBe(join(PATH, "mine"));
  expect(() => findBrowser({ PATH, CHROME_PATH: join(PATH, "gone") })).toThrow("does not exist");
});
