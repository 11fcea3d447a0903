import { MODULE } from "../../foundry/flags.ts";
import { localize } from "../../foundry/language.ts";
import { secondsIn } from "../../rules/injury.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { type Phrase, signed, text, type Text } from "../../rules/text.ts";
import { type Clock, type Mark, markedPart } from "./mark.ts";

export function conditionIcon(condition: string): string {
  return `modules/${MODULE}/icons/${condition}.svg`;
}

export function durationText(count: number | string, unit: Clock["unit"]): Text {
  return text(`time.${unit}`, { count });
}

/** Counts in the unit that was rolled, and in smaller ones near the end. */
function timeLeftText({ left, unit }: Clock, ruleset: Ruleset): Text {
  const units = ["hours", "minutes", "turns"] as const;
  const fitting = units.slice(units.indexOf(unit)).find((each) => left >= secondsIn(each, ruleset)) ?? "turns";
  return durationText(Math.ceil(left / secondsIn(fitting, ruleset)), fitting);
}

export function conditionName(mark: Pick<Mark, "condition" | "part" | "partName">): Text {
  const condition = text(`condition.${mark.condition}.name`);
  const part = markedPart(mark);
  return part === undefined ? condition : text("effect.ofPart", { condition, part });
}

export function markDetail({ clock, penalty, ruleset }: Mark): Phrase | undefined {
  if (clock)
    return text(clock.frozen ? "effect.frozen" : "effect.left", { time: timeLeftText(clock, rulesetById(ruleset)) });
  return penalty === undefined ? undefined : signed(penalty);
}

export function effectName(mark: Mark): string {
  const detail = markDetail(mark);
  return localize(
    detail === undefined ? conditionName(mark) : text("effect.detailed", { name: conditionName(mark), detail }),
  );
}
