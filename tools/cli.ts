import { parseArgs } from "node:util";
import { serve } from "./cli/serve.ts";
import { TABLE } from "./paths.ts";

const { values } = parseArgs({ options: { port: { type: "string", default: "0" } } });
const { url } = await serve(TABLE, Number(values.port));
console.log(`Practice table: ${url}`);
