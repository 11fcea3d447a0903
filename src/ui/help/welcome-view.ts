import { localize } from "../../foundry/language.ts";
import {
  BAR_COUNTS,
  currentRuleset,
  optionHint,
  optionKey,
  optionsOf,
  setting,
  usableOptions,
} from "../../foundry/settings.ts";
import { watchesBars } from "../../adapters/bar-drops.ts";
import { adapter, damageSource, systemHitPoints } from "../../adapters/current.ts";
import { writesSheets } from "../../adapters/stats.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { RULESETS } from "../../rules/rulesets.ts";
import { type Text, text } from "../../rules/values/text.ts";
import type { NoticeView } from "../card/notice-types.ts";
import { type Control, fieldControl, select } from "../controls/control.ts";
import { howHitsStart, whatFollows } from "./how-to-play.ts";

/** Whether the sheets are used, where that does not go without saying. */
function sheetLines(ruleset: Ruleset): Text[] {
  const { readAttack, preset } = adapter();
  if (readAttack || ruleset.trigger === "damageRoll") return [];
  const key = writesSheets(ruleset) ? "sheets" : preset ? "preset" : "unknown";
  return [text(`welcome.${key}`, { system: game.system.title })];
}

function choices(ruleset: Ruleset): Control[] {
  const values = optionsOf(ruleset);
  const keeper = systemHitPoints(ruleset) ? "system" : "module";
  const controls: Control[] = usableOptions(ruleset)
    .filter(({ firstRun }) => firstRun === true || (firstRun === keeper && damageSource() !== "none"))
    .map((option) => ({
      ...fieldControl(option, values[option.id], { setting: optionKey(ruleset, option) }),
      hint: optionHint(option),
    }));
  // A game system that plays its own ruleset is not offered the other games.
  if (adapter().ruleset !== ruleset.id) {
    const rulesets = RULESETS.map(({ id }): [string, Text] => [id, text(`ruleset.${id}`)]);
    controls.unshift(select(text("setting.ruleset.name"), { setting: "ruleset" }, rulesets, ruleset.id));
  }
  if (watchesBars()) {
    const control = fieldControl(BAR_COUNTS, setting("barCounts"), { setting: "barCounts" });
    controls.push({ ...control, hint: optionHint(BAR_COUNTS) });
  }
  return controls;
}

export function welcomeView(): NoticeView & { offersHelp: true } {
  const ruleset = currentRuleset();
  const controls = choices(ruleset);
  return {
    watch: ["settings"],
    lines: [howHitsStart(), ...whatFollows(), ...sheetLines(ruleset)].map(localize),
    offersHelp: true,
    controls,
    command: ruleset.trigger === "damageRoll" && { id: "plans", label: localize(text("notice.welcome.command.plans")) },
  };
}
