import { buildModule } from "./build/module.ts";
import { buildTable } from "./build/table.ts";
import { carryOut, readCommand } from "./cli/command.ts";
import { run } from "./cli/run.ts";

/** Without the `--` in `npm start -- --port N`, npm takes the option as a setting of its own and may pass on only N. */
function withPortFromNpm(args: string[], setting = process.env.npm_config_port): string[] {
  if (!setting) return args;
  return setting === "true" ? ["--port", ...args] : ["--port", setting, ...args];
}

await run(async () => {
  const command = readCommand(withPortFromNpm(process.argv.slice(2)));
  if (command.name === "serve" || command.name === "install") await buildModule();
  if (command.name === "serve") await buildTable();
  await carryOut(command);
});
