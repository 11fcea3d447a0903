import { notify } from "../foundry/notify.ts";
import { requireGM } from "../foundry/permission.ts";
import { loadHost } from "../hosts/current.ts";
import { text } from "../rules/text.ts";
import { chatChecks } from "./chat-checks.ts";
import { type Checks, type Result, run, same } from "./check.ts";
import { combatChecks } from "./combat-checks.ts";
import { documentChecks } from "./document-checks.ts";
import { hitChecks } from "./hit-checks.ts";
import { type Props, removeProps } from "./props.ts";
import { ReportWindow } from "./report-window.ts";
import { setupChecks } from "./setup-checks.ts";
import { windowChecks } from "./window-checks.ts";

let running: Promise<void> | undefined;

function surroundings(): unknown[] {
  const fights = game.combats.filter(({ active }) => active).map(({ id }) => id);
  return [game.time.worldTime, canvas.scene?.id, game.scenes.active?.id, fights];
}

async function checkAndReport(): Promise<void> {
  notify(text("selfCheck.running"));
  await loadHost();
  const props: Props = {};
  const before = surroundings();
  const checks: Checks = {
    "Nothing is left of an earlier run": removeProps,
    ...setupChecks,
    ...documentChecks(props),
    ...combatChecks(props),
    ...chatChecks(props),
    ...hitChecks(props),
    ...windowChecks,
    "The throw-away documents are removed": removeProps,
    "The world's time, scene and combat are as before": () => same("they", surroundings(), before),
  };
  const results: Result[] = [];
  for (const [name, check] of Object.entries(checks)) results.push(await run(name, check));
  await new ReportWindow(results).show();
}

/** Tries what the module relies on in this very Foundry, on documents that it removes again, and shows a report. */
export async function selfCheck(): Promise<void> {
  requireGM(game.user);
  await (running ??= checkAndReport().finally(() => (running = undefined)));
}
