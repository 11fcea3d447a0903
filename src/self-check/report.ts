import { MODULE } from "../foundry/flags.ts";
import { currentRuleset, setting } from "../foundry/settings.ts";
import type { Result } from "./check.ts";

const LONGEST_DETAIL = 300;
const MARKS = { passed: "ok     ", failed: "FAILED ", skipped: "not run" };

export function tally(results: readonly Result[]): Record<Result["verdict"], number> {
  const count = (wanted: Result["verdict"]): number => results.filter(({ verdict }) => verdict === wanted).length;
  return { passed: count("passed"), failed: count("failed"), skipped: count("skipped") };
}

/** Blanks out users' names, the world's title and addresses, which Foundry's errors may hold. */
function anonymize(text: string): string {
  const names = [...game.users.map(({ name }) => name), game.world.title, location.host, location.hostname];
  const patterns = names
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  return text
    .replace(/\b\w+:\/\/\S+/g, "[address]")
    .replace(new RegExp(`(?<![\\p{L}\\d])(${patterns.join("|")})(?![\\p{L}\\d])`, "gu"), "[name]");
}

function line({ name, verdict, detail }: Result): string {
  const cause = detail && anonymize(detail).replace(/\s+/g, " ").slice(0, LONGEST_DETAIL);
  return `${MARKS[verdict]} ${name}${cause ? `\n        ${cause}` : ""}`;
}

/** Plain text, with the failures first. */
export function writeReport(results: readonly Result[]): string {
  const { passed, failed, skipped } = tally(results);
  const others = game.modules.filter(({ id, active }) => active && id !== MODULE);
  const order = ["failed", "skipped", "passed"];
  return [
    `Hit Locations ${game.modules.get(MODULE)?.version ?? ""}: ${passed} passed, ${failed} failed, ${skipped} not run`,
    `Foundry ${game.version}, ${game.system.id} ${game.system.version}, language ${game.i18n.lang}`,
    `Ruleset ${currentRuleset().id}, automation ${setting("automation")}`,
    `Other modules: ${others.map(({ id, version }) => `${id} ${version}`).join(", ") || "none"}`,
    `Browser: ${navigator.userAgent}`,
    "",
    ...results.toSorted((a, b) => order.indexOf(a.verdict) - order.indexOf(b.verdict)).map(line),
  ].join("\n");
}
