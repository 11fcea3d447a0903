import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";

const root = import.meta.dirname;

/** What Foundry reads as it is written. */
export const STATIC_FILES = ["module.json", "LICENSE", "CHANGELOG.md", "templates", "icons", "lang"];

const copyStaticFiles: Plugin = {
  name: "copy-static-files",
  writeBundle({ dir = "" }, bundle) {
    for (const name of STATIC_FILES) {
      if (existsSync(join(root, name))) cpSync(join(root, name), join(dir, name), { recursive: true });
    }
    const manifest = JSON.parse(readFileSync(join(root, "module.json"), "utf8")) as object;
    const esmodules = Object.keys(bundle).filter((path) => /^scripts\/hit-locations[^/]*\.js$/.test(path));
    writeFileSync(join(dir, "module.json"), `${JSON.stringify({ ...manifest, esmodules }, null, 2)}\n`);
  },
};

/** Drops the indentation of the templates that are part of the script. HTML shows none of it. */
const unindentTemplates: Plugin = {
  name: "unindent-templates",
  load(id) {
    if (!id.endsWith(".hbs?raw")) return null;
    const file = id.slice(0, -"?raw".length);
    this.addWatchFile(file);
    return `export default ${JSON.stringify(readFileSync(file, "utf8").replace(/^ +/gm, ""))};`;
  },
  enforce: "pre",
};

// Foundry names an application's hooks after its class.
const keepNames = { class: true, function: false };

export default defineConfig({
  root,
  // A Foundry server may sit under a route prefix.
  base: "./",
  publicDir: false,
  plugins: [copyStaticFiles, unindentTemplates],
  build: {
    outDir: "dist",
    target: "es2023",
    sourcemap: true,
    license: { fileName: "THIRD-PARTY.md" },
    // Older targets rewrite light-dark() into variables that only a stylesheet built here would set.
    cssTarget: ["chrome123", "firefox127", "safari17.5"],
    cssCodeSplit: true,
    lib: { entry: { "hit-locations": "src/main.ts", styles: "styles/hit-locations.css" }, formats: ["es"] },
    reportCompressedSize: false,
    rolldownOptions: {
      // Foundry supplies Handlebars as a global.
      external: [/^handlebars/],
      // No chunk imports the entry, so a query string on its address cannot start the module twice.
      preserveEntrySignatures: "strict",
      output: {
        // A cached entry of an older release would ask for chunks that are gone.
        entryFileNames: "scripts/[name]-[hash].js",
        chunkFileNames: "scripts/[name]-[hash].js",
        assetFileNames: "styles/hit-locations[extname]",
        // What every seat loads at the start is one file, which compresses better than many small ones.
        codeSplitting: {
          groups: [{ name: "core", tags: ["$initial"], test: (id): boolean => !/(main\.ts|\.css)$/.test(id) }],
        },
        comments: false,
        minify: { compress: { keepNames }, mangle: { keepNames }, codegen: true },
      },
    },
  },
});
