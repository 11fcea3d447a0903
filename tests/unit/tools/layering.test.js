import { ESLint } from "eslint";
import ts from "typescript-eslint";
import { expect, test } from "vitest";

const eslint = new ESLint({ overrideConfig: ts.configs.disableTypeChecked });

async function isForbidden(filePath, code) {
  const [{ messages, fatalErrorCount }] = await eslint.lintText(code, { filePath });
  expect(fatalErrorCount).toBe(0);
  return messages.some(({ ruleId }) => ruleId === "no-restricted-syntax");
}

test.for([
  ["src/ui/a.ts", 'import "../referee/read.ts";', false],
  ["src/ui/a.ts", 'import "../referee/apply/apply.ts";', true],
  ["src/ui/a.ts", 'import "../self-check/b.ts";', true],
  ["src/referee/read.ts", 'export { b } from "./writer/b.ts";', true],
  ["src/referee/attack/a.ts", 'import "../apply/b.ts";', false],
  ["src/referee/apply/a.ts", 'import "../attack/b.ts";', true],
  ["src/referee/card/a.ts", 'import "../writer/writes.ts";', true],
  ["src/referee/card/a.ts", 'import "../ask.ts";', true],
  ["src/referee/apply/a.ts", 'import { updateDocument } from "../../foundry/documents.ts";', true],
  ["src/referee/apply/a.ts", "actor.update({});", true],
  ["src/referee/apply/a.ts", "effect.delete();", true],
  ["src/referee/a.ts", 'actor.deleteEmbeddedDocuments("Item", []);', true],
  ["src/referee/writer/writes.ts", "actor.update({});", false],
  ["src/adapters/systems/a.ts", 'import "../../rules/games/fuzion/b.ts";', true],
  ["src/referee/a.ts", 'import "../ui/b.ts";', true],
  ["src/referee/a.ts", 'void import("../ui/b.ts");', true],
  ["src/referee/a.ts", 'type B = typeof import("../ui/b.ts");', true],
  ["src/adapters/deep/a.ts", 'export * from "../../referee/b.ts";', true],
  ["src/foundry/a.ts", 'import type { B } from "../adapters/b.ts";', true],
  ["src/foundry/a.ts", 'import "../rules/b.ts";', false],
  ["src/rules/a.ts", 'import "../foundry/b.ts";', true],
  ["src/rules/a.ts", 'import "valibot";', false],
  ["src/rules/a.ts", 'import "fflate";', true],
  ["src/main.ts", 'import "../practice/b.ts";', true],
  ["src/ui/a.ts", 'import "../../practice/b.ts";', true],
  ["src/ui/a.ts", 'import "handlebars";', true],
])("in %s, %s is forbidden: %s", { timeout: 60_000 }, async ([file, code, forbidden]) => {
  expect(await isForbidden(file, code)).toBe(forbidden);
});

test.for([
  ['import "./limits.ts";', true],
  ['import type { LIMITS } from "./limits.ts";', true],
  ['import "./group-by.ts";', false],
])("in text.ts, which limits.ts imports, %s closes a cycle: %s", async ([code, isCycle]) => {
  const [{ messages }] = await eslint.lintText(code, { filePath: "src/rules/values/text.ts" });
  expect(messages.some(({ ruleId }) => ruleId === "import-x/no-cycle")).toBe(isCycle);
});
