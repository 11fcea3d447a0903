import { requireWithin } from "../../../rules/values/limits.ts";
import type { Dice } from "../../../rules/ruleset.ts";
import { Refusal } from "../../../rules/values/text.ts";
import { Unrolled } from "../../../rules/dice/unrolled.ts";
import type { Card, CardShot } from "./card.ts";
import type { ActorDoc } from "../../../foundry/documents.ts";

const indexes = new WeakMap<Card["dice"], Map<string, Card["dice"][number]>>();

/** A formula that Foundry cannot roll. The card asks for another. */
export class BadFormula extends Refusal {}

/** Looks a die up through an index. A card's dice are only ever added to, so only the new ones need indexing. */
function findDie({ dice }: Pick<Card, "dice">, key: string, formula: string): Card["dice"][number] | undefined {
  const index = indexes.get(dice) ?? new Map<string, Card["dice"][number]>();
  indexes.set(dice, index);
  for (const die of dice.slice(index.size)) index.set(`${die.key} ${die.formula}`, die);
  return index.get(`${key} ${formula}`);
}

function bounded(total: number): number {
  requireWithin("number", total);
  return total;
}

/** Answers the rules from the card's stored dice. `owner` is the id of the shot or hit that is asking. */
export function storedDice(card: Pick<Card, "dice">, shot: Pick<CardShot, "attack" | "index">, owner: string): Dice {
  return (name, formula, shared) => {
    if (/^\d+$/.test(formula)) return bounded(Number(formula));
    // A shared die is rolled once for the whole attack, or once for all the targets of one attack roll.
    const scopes = { attack: shot.attack, roll: `${shot.attack}-${shot.index}` };
    const key = `${shared ? scopes[shared] : owner}/${name}`;
    const die = findDie(card, key, formula);
    if (!die) throw new Unrolled(key, formula);
    if (die.total === null) throw new BadFormula("refusal.formula", { formula });
    return bounded(die.total);
  };
}

/** A save that the game system has yet to roll. */
export class UnrolledSave extends Unrolled {
  readonly save: { actor: ActorDoc; id: string; difficulty: number };

  constructor(key: string, save: UnrolledSave["save"]) {
    super(key, `@save.${save.id} ${save.difficulty}`);
    this.save = save;
  }
}

/** A save that the game system rolled, from the card's stored dice. */
export function storedSave(
  card: Pick<Card, "dice">,
  key: string,
  save: UnrolledSave["save"],
): { roll: number; passed: boolean } {
  const wanted = new UnrolledSave(key, save);
  const die = findDie(card, key, wanted.formula);
  if (!die) throw wanted;
  return { roll: die.total ?? 0, passed: die.passed === true };
}
