/** @type {import("knip").KnipConfig} */
export default {
  // Besides those that package.json and the tools' own configurations name.
  entry: [
    "src/rules/index.ts",
    "src/rules/tables/index.ts",
    "src/api-types.ts",
    "practice/vite.config.ts",
    "practice/{page,seat}/main.ts",
    "tests/fuzz/soak-player.js",
    "tests/support/freeze/freeze.js",
    "tests/support/*-entry.js",
  ],
  // A file may export the types that its other exports are made of.
  ignoreExportsUsedInFile: { interface: true, type: true },
  // Only a stylesheet imports it.
  ignoreDependencies: ["@fortawesome/fontawesome-free"],
  // The package's own command, which a test installs.
  ignoreBinaries: ["hit-locations"],
};
