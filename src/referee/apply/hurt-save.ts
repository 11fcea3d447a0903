import { rollSave } from "../../rules/dice/saves.ts";
import { assessCard, type Assessed, dueSave } from "../card/results/assess.ts";
import { HURT_SAVE } from "../card/results/buttons.ts";
import { type HitOnCard, victimOf } from "../card/stored/card.ts";
import { storedDice } from "../card/stored/stored-dice.ts";
import { rollMissingDice } from "../writer/roll-dice.ts";

/** Rolls a victim's save against direct damage, such as a blast, if one is due. Passing may halve the damage. */
export async function rollDueSave(assessed: Assessed): Promise<void> {
  const { card, shot, hit } = assessed;
  const due = dueSave(assessed);
  if (!due) return;
  const die = (formula: string): number => storedDice(card, shot, hit.id)(`${HURT_SAVE}-save`, formula);
  const rolled = await rollMissingDice(card, () => rollSave(card.ruleset, due, die));
  shot.saves.push({ ...due, ...rolled, token: victimOf(assessed)?.token ?? "", overruled: false });
}

/**
 * Rolls that save before Apply. One save covers all the parts that a shot hit, so the first hit that needs it rolls.
 */
export async function rollSaveAhead(hitRef: HitOnCard): Promise<void> {
  const own = assessCard(hitRef.card).filter(
    (each) => each.shot === hitRef.shot && victimOf(each) === victimOf(hitRef),
  );
  const first = own.find(dueSave);
  if (first) await rollDueSave(first);
}
