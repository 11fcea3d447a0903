import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { beforeAll, describe, expect, it } from "vitest";
import { REGIONS } from "../../src/rules/body/body-plan.ts";
import { COVER_SHAPES } from "../../src/rules/attack/cover.ts";
import { kindsOf } from "../../src/rules/own-plans/anatomy.ts";
import { CONDITIONS, RULESETS } from "../../src/rules/rulesets.ts";
import { BYSTANDER_ROLES } from "../../src/rules/attack/shot.ts";
import { EFFECTS } from "../../src/rules/games/star-frontiers/effects.ts";
import { DND5E_PLANS } from "../../src/adapters/systems/dnd5e/plans.ts";
import { PF2E_PLANS } from "../../src/adapters/systems/pf2e/plans.ts";
import { ROOT } from "../../tools/paths.ts";
import { ENGLISH } from "../support/files.js";

const PREFIX = "HITLOC.";
const files = (folder, ending) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(ROOT, folder, name));
const flatten = (tree, path = "") =>
  Object.entries(tree).flatMap(([key, value]) =>
    typeof value === "string" || ("other" in value && "one" in value) ? path + key : flatten(value, `${path}${key}.`),
  );

const worded = flatten(ENGLISH.strings).map((key) => key.slice(PREFIX.length));
const groups = new Set(worded.map((key) => key.split(".")[0]));

// Without Foundry's types, which are slow and decide no key.
let checker, nodes;
beforeAll(() => {
  const sources = files("src", ".ts");
  const program = ts.createProgram(sources, {
    strict: true,
    types: [],
    lib: ["lib.es2023.d.ts"],
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    module: ts.ModuleKind.ESNext,
    target: ts.ScriptTarget.ES2023,
    allowImportingTsExtensions: true,
  });
  checker = program.getTypeChecker();
  nodes = [];
  const visit = (node) => void (nodes.push(node), ts.forEachChild(node, visit));
  for (const source of sources) visit(program.getSourceFile(source));
}, 60_000);

/** Every string that an expression's type allows, or nothing when that is any string. */
function possible(node) {
  const type = checker.getTypeAtLocation(node);
  const members = type.isUnion() ? type.types : [type];
  return members.every((member) => member.isStringLiteral()) ? members.map(({ value }) => value) : undefined;
}

const callsOf = (name) =>
  nodes.filter((node) => (ts.isCallExpression(node) || ts.isNewExpression(node)) && node.expression.getText() === name);
const firstArguments = (name) => callsOf(name).flatMap((call) => possible(call.arguments[0]) ?? []);

/** A constant of a file that needs Foundry, and so cannot be imported here. */
function declared(name) {
  return nodes.find((node) => ts.isVariableDeclaration(node) && node.name.getText() === name).initializer;
}

const valueOf = (name) => eval(ts.transpile(`(${declared(name).getText()})`));

/** A template's text with `*` for each blank. */
function patternOf({ head, templateSpans }) {
  const blanks = templateSpans.map(
    ({ expression, literal }) => (expression.getText() === "LANGUAGE_PREFIX" ? PREFIX : "*") + literal.text,
  );
  return (head.text + blanks.join("")).replace(PREFIX, "");
}

/** What fills the blanks of a key that is put together at run time, where the types don't say. */
function families() {
  const all = (list) => RULESETS.flatMap((ruleset) => ruleset[list]);
  const ids = (things) => things.map(({ id }) => id);
  const options = [...all("options"), ...valueOf("TABLE_OPTIONS"), valueOf("BAR_COUNTS")];
  const fields = [...options, ...RULESETS.flatMap(({ attack }) => attack.fields)];
  const plans = [...all("plans"), ...DND5E_PLANS, ...PF2E_PLANS];
  const parts = ids(plans.flatMap((plan) => plan.parts));
  const saves = nodes.flatMap((node) =>
    ts.isPropertyAssignment(node) && node.name.getText() === "stat" ? (possible(node.initializer) ?? []) : [],
  );
  return {
    "ruleset.*": () => ids(RULESETS),
    "plan.*": () => ids(plans),
    "part.*": () => parts,
    "condition.*.name": () => ids(CONDITIONS),
    "condition.*.hint": () => ids(CONDITIONS),
    // These are optional, but must be about a condition or a key that exists.
    "headline.onPart.*": () => ids(CONDITIONS).filter((id) => worded.includes(`headline.onPart.${id}`)),
    "headline.condition.*": () => ids(CONDITIONS).filter((id) => worded.includes(`headline.condition.${id}`)),
    "headline.holds.*": () => worded.filter((key) => worded.includes(`headline.holds.${key}`)),
    "condition.*.on.*": () =>
      ids(CONDITIONS)
        .flatMap((id) => [...RULESETS.flatMap(kindsOf), { like: "part" }].map(({ like }) => [id, like]))
        .filter(([id, like]) => worded.includes(`condition.${id}.on.${like}`)),
    "condition.*.item": () => ids(CONDITIONS.filter(({ drops }) => drops)),
    "cure.*": () => RULESETS.flatMap(({ aftermath }) => ids(aftermath.cures)),
    "remedy.*": () => CONDITIONS.map(({ remedy = "end" }) => remedy),
    "amount.*": () => EFFECTS.flatMap(({ amount, condition }) => (amount ? condition : [])),
    "pause.*.*": () =>
      CONDITIONS.flatMap(({ pausedBy }) => (pausedBy ? ["start", "end"].map((end) => [pausedBy, end]) : [])),
    "field.*": () => ids(fields.filter(({ on }) => on?.length !== 0)),
    "hint.*": () => ids(options),
    "choice.*.*": () => fields.flatMap(({ id, choices = [] }) => choices.map((choice) => [id, choice])),
    "choice.damageKind.*": () => RULESETS.flatMap(({ damage }) => damage.kinds),
    // A stat of one part, such as `wounds-head`, is worded by its first half.
    "stat.*": () =>
      [
        ...ids(all("stats")).map((id) => id.split("-")[0]),
        ...saves,
        ...RULESETS.flatMap((ruleset) => ruleset.saves.stats),
      ].filter(Boolean),
    "cover.preset.*": () => COVER_SHAPES,
    "role.*": () => BYSTANDER_ROLES,
    "attack.warning.*": () => BYSTANDER_ROLES,
    "stretch.*": () => Object.keys(valueOf("STRETCHES")),
    "command.*": () => firstArguments("label").concat(declared("LOOKS").properties.map(({ name }) => name.text)),
    "setting.*.*": () =>
      firstArguments("registerMenu").flatMap((menu) => firstArguments("menuText").map((what) => [menu, what])),
    "planEditor.column.*": () => [...valueOf("TYPED"), ...valueOf("CHOSEN"), "share", "aimed"],
    // The editor words only the kinds, regions and sides that no part is named after.
    "planEditor.choice.*": () =>
      [...RULESETS.flatMap(kindsOf).map(({ like }) => like), ...REGIONS, "left", "right"].filter(
        (id) => !parts.includes(id),
      ),
  };
}

/** Whether a literal is the key given to `text` or a `Refusal`, or one branch of it. */
function isSaid(node) {
  const { parent } = node;
  if (ts.isParenthesizedExpression(parent) || (ts.isConditionalExpression(parent) && parent.condition !== node))
    return isSaid(parent);
  return parent.arguments?.[0] === node && ["text", "Refusal"].includes(parent.expression.getText());
}

/** A key may also reach `text` through a variable, so whatever starts like one counts. */
const looksLikeKey = (text) => /^\w+(\.[\w*-]+)+$/.test(text) && groups.has(text.split(".")[0]);

function keysOf(template, known) {
  const pattern = patternOf(template);
  const fill = (values) => [values].flat().reduce((key, value) => key.replace("*", value), pattern);
  if (known[pattern]) return known[pattern]().map(fill);
  const blanks = template.templateSpans.map(({ expression }) => possible(expression));
  if (blanks.includes(undefined)) {
    if (!isSaid(template)) return [];
    throw new Error(
      `Nothing says what fills ${template.getText()}: narrow its type, or list "${pattern}" in families().`,
    );
  }
  return blanks.reduce((rows, values) => rows.flatMap((row) => values.map((value) => [...row, value])), [[]]).map(fill);
}

function usedKeys() {
  const known = families();
  const inCode = nodes.flatMap((node) => {
    if (ts.isTemplateExpression(node)) return isSaid(node) || looksLikeKey(patternOf(node)) ? keysOf(node, known) : [];
    if (!ts.isStringLiteralLike(node)) return [];
    if (node.text.startsWith(PREFIX)) return node.text.slice(PREFIX.length) || [];
    // The migration looks for keys that only format 1 had.
    if (node.getSourceFile().fileName.includes("/migrate/") && ts.isBinaryExpression(node.parent)) return [];
    // These take the name of an API function, and the start of a key.
    if (/^checkInput$|\.startsWith$/.test(node.parent.expression?.getText())) return [];
    return isSaid(node) || looksLikeKey(node.text) ? node.text : [];
  });
  const inTemplates = files("templates", ".hbs").flatMap((file) =>
    [...readFileSync(file, "utf8").matchAll(/HITLOC\.([\w.-]+)/g)].map(([, key]) => key),
  );
  return [...new Set([...inCode, ...inTemplates])];
}

describe("lang/en.json", () => {
  let used;
  beforeAll(() => void (used = usedKeys()), 60_000);

  it("words every key that the module uses", () => {
    expect(used.filter((key) => !worded.includes(key))).toEqual([]);
  });

  it("has no key that the module never uses", () => {
    expect(worded.filter((key) => !used.includes(key))).toEqual([]);
  });
});

it("has an icon for every condition, and a condition for every icon", () => {
  const icons = new Set(
    CONDITIONS.flatMap(({ id, drawnFor = [] }) => [`${id}.svg`, ...drawnFor.map((kind) => `${id}-${kind}.svg`)]),
  );
  expect(readdirSync(join(ROOT, "icons")).sort()).toEqual([...icons].sort());
});
