import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";
import { CORE_ICONS, PORTRAITS } from "./shared/icons.ts";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Foundry's artwork is licensed, so Font Awesome stands at its paths. */
function icons(): Plugin {
  const { resolve } = createRequire(import.meta.url);
  const files = [
    ...Object.entries(CORE_ICONS).map(([name, icon]) => [`icons/svg/${name}.svg`, icon] as const),
    ...PORTRAITS.map((icon) => [`icons/portraits/${icon}.svg`, icon] as const),
  ];
  return {
    name: "stand-in-icons",
    generateBundle(): void {
      for (const [fileName, icon] of files) {
        const svg = readFileSync(resolve(`@fortawesome/fontawesome-free/svgs/solid/${icon}.svg`), "utf8");
        this.emitFile({ type: "asset", fileName, source: svg.replace("<svg ", '<svg fill="#fff" ') });
      }
    },
  };
}

export default defineConfig({
  root: here("."),
  base: "./",
  plugins: [icons()],
  build: {
    outDir: here("../build/practice"),
    emptyOutDir: true,
    target: "es2023",
    // Hooks and error messages are named after classes.
    minify: false,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { input: [here("index.html"), here("seat.html")] },
  },
});
