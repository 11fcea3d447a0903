import type { Save, SaveDice } from "../../rules/injury.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { Refusal } from "../../rules/text.ts";

export function saveDice(ruleset: string): SaveDice {
  const { saves } = rulesetById(ruleset);
  if (!saves) throw new Refusal("refusal.noSave");
  return saves;
}

/** `die` rolls a formula, or gives what it rolled before. */
export function rollSave(
  ruleset: string,
  { chance }: Save,
  die: (formula: string) => number,
): { roll: number; passed: boolean } {
  const { formula, direction } = saveDice(ruleset);
  const roll = die(formula);
  return { roll, passed: direction === "under" ? roll <= chance : roll >= chance };
}
