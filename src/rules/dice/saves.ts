import type { Save, SaveDice } from "../damage/injury.ts";
import { rulesetById } from "../rulesets.ts";
import { Refusal } from "../values/text.ts";

export function saveDice(ruleset: string, { dice }: Save): SaveDice {
  const saves = dice ?? rulesetById(ruleset).saves.dice;
  if (!saves) throw new Refusal("refusal.noSave");
  return saves;
}

/** Rolls a save and judges it. `die` rolls a formula, or gives what it rolled before. */
export function rollSave(
  ruleset: string,
  save: Save,
  die: (formula: string) => number,
): { roll: number; passed: boolean } {
  const { formula, direction } = saveDice(ruleset, save);
  const roll = die(formula);
  return { roll, passed: direction === "under" ? roll <= save.chance : roll >= save.chance };
}
