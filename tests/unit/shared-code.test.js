import { readdirSync, readFileSync } from "node:fs";
import ts from "typescript";
import { expect, test } from "vitest";
import { RULESETS } from "../../src/rules/rulesets.ts";

/** The places that may know one ruleset. */
const NOT_SHARED = [
  "rules/games/",
  "adapters/systems/",
  // The registration, and the functions that the API publishes.
  "rules/rulesets.ts",
  "rules/index.ts",
  // Format 1 had these four rulesets, and always will.
  "foundry/migrate/",
  // The self-check plays one fixed scene.
  "self-check/",
  // A drawing may be named after the game that it was made for.
  "ui/diagram/drawings/",
];

const idsOf = (list) => list.map(({ id }) => id);
const NAMES = idsOf(RULESETS).flatMap((id) => [id, id.replace(/-(.)/g, (_, letter) => letter.toUpperCase())]);
const DECLARED = RULESETS.flatMap(({ attack, options, stats }) => idsOf([...attack.fields, ...options, ...stats]));

const lastName = (node) => node.getText().split(/\W/).at(-1);

function isLeak(node) {
  if (ts.isPropertyAccessExpression(node))
    return ["values", "options"].includes(lastName(node.expression)) && DECLARED.includes(node.name.text);
  if (!ts.isStringLiteralLike(node) && !ts.isTemplateHead(node)) return false;
  if (node.text.split(/[./]/).some((word) => NAMES.includes(word))) return true;
  const { parent } = node;
  const isComparedWithId = ts.isBinaryExpression(parent) && ["id", "stat", "resource"].includes(lastName(parent.left));
  return isComparedWithId && DECLARED.includes(node.text);
}

/** The pieces of this code that name a ruleset, one of its strings, or one of its fields, options or stats. */
function leaksIn(code) {
  const leaks = [];
  const visit = (node) => {
    if (isLeak(node)) leaks.push(node.getText());
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile("code.ts", code, ts.ScriptTarget.Latest, true));
  return leaks;
}

test.each([
  'import { BODY } from "../rules/games/fuzion/body.ts"',
  'ruleset.id === "equestria"',
  'text("starFrontiers.lethal")',
  "text(`house.${key}`)",
  "shot.values.difficulty",
  'field.id !== "blast"',
])("%s counts as naming a ruleset", (code) => {
  expect(leaksIn(code)).toHaveLength(1);
});

test("shared code names no ruleset, and none of its strings, fields, options or stats", () => {
  const shared = readdirSync("src", { recursive: true })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => path.endsWith(".ts") && !NOT_SHARED.some((place) => path.startsWith(place)));
  const leaks = shared.flatMap((path) =>
    leaksIn(readFileSync(`src/${path}`, "utf8")).map((leak) => `${path}: ${leak}`),
  );
  expect(leaks).toEqual([]);
});
