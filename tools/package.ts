import { parseArgs } from "node:util";
import { buildModule } from "./build/module.ts";
import { releaseFields, writeRelease } from "./build/release.ts";
import { run } from "./cli/run.ts";
import { DIST, RELEASE } from "./paths.ts";

await run(async () => {
  const { values } = parseArgs({ options: { tag: { type: "string" }, repository: { type: "string" } } });
  const fields = releaseFields(values);
  await buildModule();
  writeRelease(DIST, RELEASE, fields);
  console.log(`Wrote module.json and module.zip to ${RELEASE}`);
});
