#!/usr/bin/env node
import { carryOut, readCommand } from "./cli/command.ts";
import { run } from "./cli/run.ts";

await run(() => carryOut(readCommand(process.argv.slice(2))));
