import { availableParallelism, cpus, loadavg, totalmem, type } from "node:os";
import { parseArgs } from "node:util";
import { chromium, type Page } from "@playwright/test";
import { launchOptions } from "./browser.ts";
import { buildModule } from "./build/module.ts";
import { buildTable } from "./build/table.ts";
import { run } from "./cli/run.ts";
import { serve } from "./cli/serve.ts";
import { TABLE } from "./paths.ts";

/** The measurements are shared with the browser tests, and like them are plain JavaScript. */
const ROWS = new URL("../tests/browser/light/rows.js", import.meta.url).href;
interface Rows {
  rows: (newPage: () => Promise<Page>, hits: number[]) => AsyncIterable<string[]>;
}

const FEW_HITS = 200;

await run(async () => {
  const { values } = parseArgs({ options: { hits: { type: "string", default: "2000" } } });
  if (!/^\d+$/.test(values.hits) || Number(values.hits) <= FEW_HITS) {
    throw new Error(`--hits must be a whole number over ${FEW_HITS}, not "${values.hits}".`);
  }
  await buildModule();
  await buildTable();
  const { rows } = (await import(ROWS)) as Rows;
  const browser = await chromium.launch(launchOptions());
  const { server, url } = await serve(TABLE, 0);
  try {
    const machine = `${availableParallelism()} cores of ${cpus()[0]?.model ?? "an unknown CPU"}, ${Math.round(totalmem() / 2 ** 30)} GB`;
    console.log(
      `Chromium ${browser.version()} on ${type()}, ${machine}, load ${loadavg()[0]?.toFixed(1) ?? "unknown"}\n`,
    );
    console.log("| What | Target | Measured |\n| --- | --- | --- |");
    const newPage = (): Promise<Page> => browser.newPage({ baseURL: url, viewport: { width: 1600, height: 900 } });
    for await (const row of rows(newPage, [FEW_HITS, Number(values.hits)])) console.log(`| ${row.join(" | ")} |`);
  } finally {
    await browser.close();
    server.close();
  }
});
