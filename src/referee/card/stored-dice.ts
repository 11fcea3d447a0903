import type { Dice } from "../../rules/ruleset.ts";
import { Refusal } from "../../rules/text.ts";
import type { Card, CardShot } from "./card.ts";

/** A rule asked for a die that the card does not have yet. */
export class Unrolled extends Error {
  readonly key: string;
  readonly formula: string;

  constructor(key: string, formula: string) {
    super(`${formula} for ${key} has not been rolled`);
    this.key = key;
    this.formula = formula;
  }
}

/** Answers the rules from the card's stored dice. `owner` is the id of the shot or hit that is asking. */
export function storedDice(card: Card, shot: CardShot, owner: string): Dice {
  return (name, formula, shared) => {
    if (/^\d+$/.test(formula)) return Number(formula);
    const key = `${shared ? { attack: shot.attack, roll: `${shot.attack}-${shot.index}` }[shared] : owner}/${name}`;
    const die = card.dice.find((each) => each.key === key && each.formula === formula);
    if (!die) throw new Unrolled(key, formula);
    if (die.total === null) throw new Refusal("refusal.formula", { formula });
    return die.total;
  };
}
