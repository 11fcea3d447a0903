import { defineConfig } from "vitest/config";

/** These replace globals. The others share a worker's modules, so that the module is bundled and compiled only once. */
const ALONE = ["tests/unit/adapters/**/*.test.js", "tests/integration/foundry/self-check.test.js"];

export default defineConfig(({ mode }) => ({
  test: {
    environment: "node",
    // The default leaves one core idle, which on two cores doubles the time.
    maxWorkers: "100%",
    // With a large young generation, most of what a test makes is dead before a collection has to copy it.
    execArgv: ["--single-threaded-gc", "--min-semi-space-size=64", "--max-semi-space-size=64"],
    // These only catch a hang: `npm test` runs other stages on the same cores.
    testTimeout: 120_000,
    hookTimeout: 300_000,
    projects:
      mode === "package"
        ? // The package tests read the finished build.
          [{ extends: true, test: { name: "package", include: ["tests/e2e/package/*.test.js"] } }]
        : [
            {
              extends: true,
              test: {
                name: "shared",
                include: ["tests/{unit,integration,fuzz}/**/*.test.js"],
                exclude: ALONE,
                isolate: false,
              },
            },
            { extends: true, test: { name: "alone", include: ALONE } },
          ],
  },
}));
