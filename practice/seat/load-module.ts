import type { Manifest } from "../client/client.ts";
import { addJournals } from "./journal.ts";

export async function readFile(path: string): Promise<string> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} could not be loaded (${response.status}).`);
  return response.text();
}

function loadStyle(url: string, layer: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const style = document.createElement("style");
    style.textContent = `@import url("${url}") layer(${layer});`;
    style.addEventListener("load", resolve);
    style.addEventListener("error", () => reject(new Error(`${url} could not be loaded.`)));
    document.head.append(style);
  });
}

/** Loads the styles, journals and scripts that module.json lists. */
export async function loadModule({ id, styles = [], esmodules = [] }: Manifest): Promise<void> {
  const url = (path: string): string => new URL(`modules/${id}/${path}`, document.baseURI).href;
  const sheets = styles.map((style) => (typeof style === "string" ? { src: style } : style));
  await Promise.all(sheets.map(({ src, layer = "modules" }) => loadStyle(url(src), layer)));
  addJournals();
  for (const path of esmodules) await import(/* @vite-ignore */ url(path));
}
