import { asCondition, type Clock, type ConditionCause } from "../../rules/conditions/cause.ts";
import { type Ending, secondsIn } from "../../rules/damage/injury.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { type Text, text } from "../../rules/values/text.ts";

export function durationText(count: number | string, unit: Clock["unit"]): Text {
  return text(`time.${unit}`, { count });
}

/** The time left in the unit that was rolled, or a smaller one near the end: "2 hours", and later "59 minutes". */
function timeLeftText({ left, unit }: Clock, ruleset: Ruleset): Text {
  const least = unit === "rounds" ? unit : ruleset.turnUnit;
  const units = ["days", "hours", "minutes", least] as const;
  const fitting =
    units.slice(units.findIndex((each) => each === unit)).find((each) => left >= secondsIn(each, ruleset)) ?? least;
  return durationText(Math.ceil(left / secondsIn(fitting, ruleset)), fitting);
}

export function endingText({ until }: Ending): Text {
  return text(`until.${until}`);
}

export function clockDetail(cause: ConditionCause): Text | undefined {
  const { clock, ruleset } = cause;
  const until = asCondition(cause)?.until;
  // Once its combat is over, the attacker's turn will not come, and the time left says more.
  if (until && clock?.combat !== null) return endingText({ until });
  if (!clock) return undefined;
  return text(clock.frozen ? "effect.frozen" : "effect.left", { time: timeLeftText(clock, rulesetById(ruleset)) });
}
