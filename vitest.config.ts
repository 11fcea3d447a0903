import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => ({
  test: {
    environment: "node",
    // The package tests read the finished build.
    include: [`tests/${mode === "package" ? "package" : "unit"}/**/*.test.js`],
    // The default leaves one core idle, which on two cores doubles the time.
    maxWorkers: "100%",
    // These only catch a hang: `npm test` runs other stages on the same cores.
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
}));
