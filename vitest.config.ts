import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => ({
  test: {
    environment: "node",
    ...(mode === "package"
      ? // These read the finished build, and wait for npm and tsc.
        { include: ["tests/package/**/*.test.js"], testTimeout: 120_000, hookTimeout: 300_000 }
      : { include: ["tests/unit/**/*.test.js"] }),
  },
}));
