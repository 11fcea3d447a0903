import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import globals from "globals";
import ts from "typescript-eslint";

/** A folder of src imports only from those after it. */
const LAYERS = ["self-check", "ui", "referee", "adapters", "foundry", "rules"];

/** The folders of the referee, under the same rule. The last three only read. */
const ROOMS = ["attack", "apply", "conditions", "writer", "card", "health", "creature"];

const FOUNDRY_GLOBALS = `game canvas ui foundry CONFIG CONST Hooks Handlebars Roll fromUuid fromUuidSync
  Actor ActiveEffect ChatMessage Combat Combatant Item JournalEntry Macro RollTable Scene TokenDocument User`;

/**
 * Forbids imports by their path, whether static, dynamic or of a type.
 * @param {RegExp} path
 * @param {string} message
 */
function ban(path, message) {
  const imports = "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration, TSImportType";
  // A selector's pattern cannot hold a slash.
  return { selector: `:matches(${imports})[source.value=/${path.source.replaceAll("\\/", "\\x2f")}/]`, message };
}

/**
 * @param {string} files
 * @param {object[]} bans
 * @returns {import("eslint").Linter.Config}
 */
const restrict = (files, bans) => ({ files: [files], rules: { "no-restricted-syntax": ["error", ...bans] } });

const OUTSIDE_MODULE = [
  ban(/^(\.\.\/)+(practice|tools|tests)\//, "The module holds no code of the practice table or tools."),
  ban(/^(handlebars|node:)/, "The module runs in Foundry, which has Handlebars as a global and no Node."),
];

/** @type {Record<string, object[]>} */
const OWN_BANS = {
  rules: [
    ban(
      /^(?!\.|(valibot|papaparse|jschardet|htmlparser2)$|@exodus\/bytes\/)/,
      "Rules import only rules and their parsers.",
    ),
  ],
  adapters: [ban(/\/rules\/games\//, "An adapter names its ruleset, and imports none of its code.")],
  ui: [ban(/\/referee\/(?!(read|ask)\.ts)/, "Read the referee through read.ts, and change things through ask.ts.")],
};

/** @param {string} layer */
function layerBans(layer) {
  const above = ["main\\.ts", ...LAYERS.slice(0, LAYERS.indexOf(layer)).map((name) => `${name}/`)];
  const upwards = ban(new RegExp(`^(\\.\\./)+(src/)?(${above.join("|")})`), `Imports go ${LAYERS.join(" > ")}.`);
  return [...OUTSIDE_MODULE, upwards, ...(OWN_BANS[layer] ?? [])];
}

const UNGUARDED_WRITES = [
  "ImportSpecifier[imported.name=/^(updateDocument|createMessage|saveSetting)$/]",
  "CallExpression > MemberExpression[property.name=/^(create|update|advance|(un)?setFlag|\\w+(Embedded)?Documents)$/]",
  "CallExpression[arguments.length=0] > MemberExpression[property.name=delete]",
].map((selector) => ({ selector, message: "The referee writes only through writer/writes.ts." }));

const layering = [
  restrict("src/**/*.ts", OUTSIDE_MODULE),
  ...LAYERS.map((layer) => restrict(`src/${layer}/**/*.ts`, layerBans(layer))),
  restrict("src/referee/*.ts", [...layerBans("referee"), ...UNGUARDED_WRITES]),
  restrict("src/referee/read.ts", [
    ban(/^(?!\.\/(card|health|creature)\/)/, "Only card/, health/ and creature/ are sure not to write."),
  ]),
  ...ROOMS.map((room, depth) => {
    const above = [
      "(answer|ask|catch-up|events|handlers|read|welcome)\\.ts",
      ...ROOMS.slice(0, depth).map((name) => `${name}/`),
    ];
    const upwards = ban(
      new RegExp(`^(\\.\\./)+(${above.join("|")})`),
      `The referee's imports go ${ROOMS.join(" > ")}.`,
    );
    return restrict(`src/referee/${room}/**/*.ts`, [...layerBans("referee"), upwards, ...UNGUARDED_WRITES]);
  }),
  // These may write: writes.ts itself, the claim to be the writer, and a player's own attack with no GM online.
  restrict("src/referee/{writer/writes,writer/election,ask}.ts", layerBans("referee")),
];

/**
 * No file of the module may import itself by way of others, not even for a type.
 * @type {import("eslint").Linter.Config}
 */
const noCycles = {
  files: ["src/**/*.ts"],
  plugins: { "import-x": importX },
  settings: { "import-x/extensions": [".ts"], "import-x/resolver-next": [createNodeResolver()] },
  rules: { "import-x/no-cycle": ["error", { includeTypes: true, ignoreExternal: true }] },
};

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
      // It walks the Foundry types at every assignment, and the project has no enum.
      "@typescript-eslint/no-unsafe-enum-assignment": "off",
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
  layering,
  noCycles,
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
