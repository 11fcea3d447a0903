import { notify } from "../foundry/notify.ts";
import { requireGM } from "../foundry/permission.ts";
import { adapter } from "../adapters/current.ts";
import { watchesBars } from "../adapters/bar-drops.ts";
import { text } from "../rules/values/text.ts";
import { chatChecks } from "./chat-checks.ts";
import { assertEqual, type Checks, type Result, run } from "./check.ts";
import { combatChecks } from "./combat-checks.ts";
import { barChecks, documentChecks, effectChecks } from "./document-checks.ts";
import { type Fixtures, removeFixtures } from "./fixtures.ts";
import { helpChecks } from "./help-checks.ts";
import { hitChecks } from "./hit-checks.ts";
import { compendiumChecks, linkChecks } from "./link-checks.ts";
import { ReportWindow } from "./report-window.ts";
import { setupChecks } from "./setup-checks.ts";
import { windowChecks } from "./window-checks.ts";

let running: Promise<void> | undefined;

function worldState(): unknown[] {
  const combats = game.combats.filter(({ active }) => active).map(({ id }) => id);
  return [game.time.worldTime, canvas.scene?.id, game.scenes.active?.id, combats];
}

async function checkAndReport(): Promise<void> {
  notify(text("selfCheck.running"));
  const fixtures: Fixtures = {};
  const before = worldState();
  const checks: Checks = {
    "Nothing is left of an earlier run": removeFixtures,
    ...setupChecks,
    ...documentChecks(fixtures),
    ...(!adapter().conditionItems && effectChecks(fixtures)),
    ...(watchesBars() && barChecks(fixtures)),
    ...linkChecks,
    ...compendiumChecks(),
    ...combatChecks(fixtures),
    ...chatChecks(fixtures),
    ...hitChecks(fixtures),
    ...(game.system.id === "pf2e" && (await import("./pf2e-checks.ts")).pf2eChecks(fixtures)),
    ...(game.system.id === "dnd5e" && (await import("./dnd5e-checks.ts")).dnd5eChecks(fixtures)),
    ...windowChecks,
    ...helpChecks,
    "The throw-away documents are removed": removeFixtures,
    "The world's time, scene and combat are as before": () =>
      assertEqual("time, scenes and combats", worldState(), before),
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
