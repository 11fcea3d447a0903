import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

/** A folder of src imports only from those after it. */
const LAYERS = ["ui", "referee", "hosts", "foundry", "rules"];

const FOUNDRY_GLOBALS = `game canvas ui foundry CONFIG CONST Hooks Handlebars Roll fromUuid fromUuidSync
  Actor ActiveEffect ChatMessage Combat Combatant Item JournalEntry Macro RollTable Scene TokenDocument User`;

/**
 * Forbids imports by their path, whether static, dynamic or of a type.
 * @param {string} files
 * @param {{ path: RegExp, message: string }[]} bans
 * @returns {import("eslint").Linter.Config}
 */
function forbidImports(files, bans) {
  const imports = "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration, TSImportType";
  const selectors = bans.map(({ path, message }) => ({
    // A selector's pattern cannot hold a slash.
    selector: `:matches(${imports})[source.value=/${path.source.replaceAll("\\/", "\\x2f")}/]`,
    message,
  }));
  return { files: [files], rules: { "no-restricted-syntax": ["error", ...selectors] } };
}

const OUTSIDE_MODULE = [
  { path: /^(\.\.\/)+(practice|tools|tests)\//, message: "The module holds no code of the practice table or tools." },
  { path: /^(handlebars|node:)/, message: "The module runs in Foundry, which has Handlebars as a global and no Node." },
];

const layering = LAYERS.map((layer, depth) => {
  const above = ["main\\.ts", ...LAYERS.slice(0, depth).map((name) => `${name}/`)];
  const bans = [
    ...OUTSIDE_MODULE,
    { path: new RegExp(`^(\\.\\./)+(src/)?(${above.join("|")})`), message: `Imports go ${LAYERS.join(" > ")}.` },
  ];
  if (layer === "rules") {
    bans.push({ path: /^(?!\.|valibot$|papaparse$)/, message: "Rules import only rules, valibot and papaparse." });
  }
  return forbidImports(`src/${layer}/**/*.ts`, bans);
});

export default defineConfig(
  globalIgnores(["dist", "build", "test-results"]),
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "always", { null: "ignore" }], "prefer-const": "error" } },
  {
    files: ["**/*.ts"],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": "error",
      "@typescript-eslint/no-confusing-void-expression": [
        "error",
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      // The Foundry types describe a stored document as a mapped type, which this rule takes for a counterfeit.
      "@typescript-eslint/no-unsafe-class-instance-assignment": "off",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "@typescript-eslint/restrict-template-expressions": [
        "error",
        { allowNumber: true, allowAny: false, allowBoolean: false, allowNullish: false, allowRegExp: false },
      ],
    },
  },
  {
    files: ["*.config.ts"],
    languageOptions: { parserOptions: { projectService: false, project: "tools/tsconfig.json" } },
  },
  { files: ["tools/rules-globals/**"], extends: [ts.configs.disableTypeChecked] },
  forbidImports("src/**/*.ts", OUTSIDE_MODULE),
  layering,
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["tests/**/*.js"],
    languageOptions: {
      globals: { ...globals.browser, ...Object.fromEntries(FOUNDRY_GLOBALS.split(/\s+/).map((name) => [name, false])) },
    },
    // Playwright reads a fixture's needs from its first parameter, which may be `{}`.
    rules: { "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }] },
  },
);
