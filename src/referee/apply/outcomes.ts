import type { ActorDoc } from "../../foundry/documents.ts";
import { FLAGS } from "../../foundry/flags.ts";
import { planOf } from "../../hosts/body.ts";
import { listAt, textAt } from "../../hosts/reading/sheet.ts";
import { isOnSheet } from "../../hosts/stats.ts";
import { findPart } from "../../rules/body-plan.ts";
import { DEAD } from "../../rules/condition.ts";
import type { Consequence } from "../../rules/injury.ts";
import type { Victim } from "../../rules/ruleset.ts";
import { conditionById, rulesetById } from "../../rules/rulesets.ts";
import { Refusal } from "../../rules/text.ts";
import type { Assessed } from "../card/assess.ts";
import { type HitOnCard, isCard, type Operation, type Outcome, victimOf } from "../card/card.ts";
import { planChange } from "../card/planned-change.ts";
import { rollSave } from "../card/saves.ts";
import { storedDice } from "../card/stored-dice.ts";
import { weaponIn } from "../victim/attacker.ts";
import { startClock } from "../victim/clock.ts";
import type { Cause } from "../victim/mark.ts";
import { ifKnown, standingCauses } from "../victim/victim.ts";

const RECENT_MESSAGES = 100;

/** The name of the weapon on this actor's latest card. */
function lastWeapon({ uuid }: ActorDoc): string | undefined {
  const shots = game.messages.contents
    .slice(-RECENT_MESSAGES)
    .filter(isCard)
    .flatMap((message) => listAt(message, `${FLAGS}.card.shots`));
  return textAt(
    shots.findLast((shot) => textAt(shot, "attacker.actor") === uuid),
    "weapon",
  );
}

/** Rolls a consequence's save and durations. `spared` is the GM's word in place of the save. */
export function resolve(
  { card, shot, hit }: HitOnCard,
  actor: ActorDoc,
  consequence: Consequence,
  spared?: boolean,
): Outcome {
  const { key, save, fumble, loses } = consequence;
  const dice = storedDice(card, shot, hit.id);
  const { roll, passed = false } = save ? rollSave(card.ruleset, save, (formula) => dice(`${key}-save`, formula)) : {};
  const isSpared = spared ?? passed;
  const brings = fumble && roll !== undefined && roll >= fumble.from ? fumble.brings : consequence.brings;
  const brought = (isSpared ? [] : brings).map((affliction) => {
    const formula = affliction.duration?.formula ?? affliction.amount;
    const { event, drops, hurts } = conditionById(affliction.condition);
    const effect = event && !drops ? undefined : foundry.utils.randomID();
    const ruleset = rulesetById(card.ruleset);
    const part = findPart(planOf(ruleset, actor).plan, affliction.part);
    const item = affliction.item ?? (drops ? weaponIn(ruleset, actor, part, lastWeapon(actor)) : undefined);
    return {
      ...affliction,
      effect,
      item,
      card: hurts && foundry.utils.randomID(),
      rolled: formula === undefined ? undefined : dice(`${key}-length`, formula),
    };
  });
  // Another card may have taken the same item since this one picked it.
  if (loses && !isOnSheet(actor, loses)) throw new Refusal("refusal.itemGone", { item: loses.name });
  const moves = loses?.track ? [planChange(rulesetById(card.ruleset), actor, { track: loses.track, by: -1 })] : [];
  const source = loses && !loses.track && actor.items.get(loses.id)?.toObject();
  const item = source ? { ...source, _id: loses.id } : undefined;
  return { consequence, roll, spared: isSpared, overruled: isSpared !== passed, brought, moves, item };
}

/** The causes that outcomes bring. `after` is the victim once the hit's damage is taken. */
export function causesFrom(placed: HitOnCard, actor: ActorDoc, outcomes: readonly Outcome[], after: Victim): Cause[] {
  const { ruleset } = placed.card;
  const token = victimOf(placed)?.token;
  return outcomes.flatMap(({ brought }) =>
    brought.flatMap(({ effect: id, condition, part, duration, byRounds, rolled = 0, sequel, item }) => {
      if (id === undefined) return [];
      const clock = duration && startClock(actor, { token, ruleset }, rolled, duration.unit, byRounds);
      const outright =
        condition === DEAD.id ? ifKnown(() => rulesetById(ruleset).healed(after, { condition })) : undefined;
      const group = brought[0]?.effect ?? id;
      return {
        id,
        group,
        condition,
        part,
        partName: findPart(after.plan, part)?.name,
        ruleset,
        token,
        clock,
        sequel,
        outright,
        item,
      };
    }),
  );
}

/** What damage brings without a button. `held` are the standing causes before it, and `after` the victim after it. */
export function causesOfWound(assessed: Assessed, actor: ActorDoc, held: readonly Cause[], after: Victim): Cause[] {
  const ruleset = rulesetById(assessed.card.ruleset);
  const fresh = (): string => foundry.utils.randomID();
  if ("killsAgain" in assessed && assessed.killsAgain && ruleset.diesOfWounds?.(after))
    return [{ id: fresh(), condition: DEAD.id, ruleset: ruleset.id, onCorpse: true }];
  // The body that the card shows may have been deleted since, and then nothing would follow from its wounds.
  const { plan } = planOf(ruleset, actor);
  if (plan.id === after.plan.id) return [];
  const follows = standingCauses(ruleset, { ...after, plan }) ?? [];
  return (standingCauses(ruleset, after) ?? [])
    .filter(({ id, part }) => part !== undefined && !held.some((each) => each.id === id))
    .filter(({ condition }) => !follows.some((each) => each.condition === condition))
    .map((cause) => ({ ...cause, id: fresh(), standing: false }));
}

export function asStored(causes: readonly Cause[]): Operation["addEffects"] {
  return causes.map(({ id, ...mark }) => ({ id, mark }));
}
