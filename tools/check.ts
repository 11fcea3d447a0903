// `npm run typecheck` and `npm run lint` in one process, so that each type is worked out once and not twice.
import { join } from "node:path";
import { ESLint } from "eslint";
import ts from "typescript";
import { parser } from "typescript-eslint";
import { ROOT } from "./paths.ts";

/** A file is linted with the first of these that holds it. */
const PROJECTS = ["src/rules", ".", "practice", "tools"];

function report(problems: readonly ts.Diagnostic[]): void {
  if (problems.length === 0) return;
  const host = {
    getCanonicalFileName: String,
    getCurrentDirectory: (): string => ROOT,
    getNewLine: (): string => "\n",
  };
  console.error(ts.formatDiagnostics(problems, host));
  process.exitCode = 1;
}

function typecheck(folder: string): ts.Program {
  const config = ts.getParsedCommandLineOfConfigFile(join(ROOT, folder, "tsconfig.json"), undefined, {
    ...ts.sys,
    onUnRecoverableConfigFileDiagnostic: (problem) => report([problem]),
  });
  if (!config) throw new Error(`${folder}/tsconfig.json cannot be read.`);
  const builder = ts.createIncrementalProgram({ rootNames: config.fileNames, options: config.options });
  report([
    ...ts.getConfigFileParsingDiagnostics(config),
    ...builder.getOptionsDiagnostics(),
    ...builder.getSyntacticDiagnostics(),
    ...builder.getGlobalDiagnostics(),
    ...builder.getSemanticDiagnostics(),
    // With `noEmit` this writes only what the next run can skip.
    ...builder.emit().diagnostics,
  ]);
  return builder.getProgram();
}

const programs = PROJECTS.map(typecheck);

// The programs cannot go in `parserOptions`, which ESLint's cache turns into JSON.
const plainParser: { parseForESLint: (text: string, options: object) => unknown } = parser;
const sharingParser = {
  ...parser,
  parseForESLint: (text: string, options: object): unknown =>
    plainParser.parseForESLint(text, { ...options, projectService: false, project: false, programs }),
};

const eslint = new ESLint({
  cwd: ROOT,
  cache: true,
  cacheStrategy: "content",
  cacheLocation: "node_modules/.cache/eslint/",
  overrideConfig: {
    files: ["**/*.ts"],
    ignores: ["tools/rules-globals/**"],
    languageOptions: { parser: sharingParser },
  },
});
const results = await eslint.lintFiles(".");
if (results.some(({ messages }) => messages.length > 0)) {
  console.error(await (await eslint.loadFormatter()).format(results));
  process.exitCode = 1;
}
