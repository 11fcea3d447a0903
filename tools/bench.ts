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
const ROWS = new URL("../tests/support/browser/measure/rows.js", import.meta.url).href;
interface Rows {
  headlessRows: () => AsyncIterable<string[]>;
  rows: (newPage: () => Promise<Page>, hits: number[]) => AsyncIterable<string[]>;
}

const FEW_HITS = 200;

async function print(rows: AsyncIterable<string[]>): Promise<void> {
  console.log("\n| What | Target | Measured |\n| --- | --- | --- |");
  for await (const row of rows) console.log(`| ${row.join(" | ")} |`);
}

await run(async () => {
  const { values } = parseArgs({
    options: { hits: { type: "string", default: "2000" }, headless: { type: "boolean" } },
  });
  if (!/^\d+$/.test(values.hits) || Number(values.hits) <= FEW_HITS) {
    throw new Error(`--hits must be a whole number over ${FEW_HITS}, not "${values.hits}".`);
  }
  const { headlessRows, rows } = (await import(ROWS)) as Rows;
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model ?? "an unknown CPU"}, ${Math.round(totalmem() / 2 ** 30)} GB`;
  console.log(`Node ${process.versions.node} on ${type()}, ${machine}, load ${loadavg()[0]?.toFixed(1) ?? "unknown"}`);
  await print(headlessRows());
  if (values.headless) return;

  await buildModule();
  await buildTable();
  const browser = await chromium.launch(launchOptions());
  const { server, url } = await serve(TABLE, 0);
  try {
    console.log(`\nChromium ${browser.version()}`);
    const newPage = (): Promise<Page> => browser.newPage({ baseURL: url, viewport: { width: 1600, height: 900 } });
    await print(rows(newPage, [FEW_HITS, Number(values.hits)]));
  } finally {
    await browser.close();
    server.close();
  }
});
