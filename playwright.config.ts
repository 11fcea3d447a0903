import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tools/browser.ts";
import { freePort } from "./tools/cli/serve.ts";

// Each worker loads this file again, and inherits the port through the environment.
const port = (process.env.PORT ??= String(await freePort()));
const baseURL = `http://127.0.0.1:${port}/`;

export default defineConfig({
  testDir: "tests/e2e",
  testMatch: "*.spec.js",
  fullyParallel: true,
  workers: 2,
  retries: 0,
  // These only catch a hang: a busy machine must not fail a test.
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  use: {
    baseURL,
    viewport: { width: 1600, height: 900 },
    launchOptions: launchOptions(),
    screenshot: "only-on-failure",
  },
  projects: [
    { name: "v14", metadata: { core: 14 } },
    // The versions differ in few places, so only `npm run test:all` plays the untagged tests in both.
    { name: "v13", metadata: { core: 13 }, grep: /@v13/ },
    { name: "v13-untagged", metadata: { core: 13 }, grepInvert: /@v13/, default: false },
    { name: "demo", metadata: { core: 14 }, testMatch: "demo.js", default: false },
  ],
  webServer: { command: `node --import tsx tools/cli.ts --port ${port}`, url: baseURL },
});
