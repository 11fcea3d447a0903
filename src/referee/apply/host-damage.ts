import { type ActorDoc, findToken } from "../../foundry/documents.ts";
import { groupBy } from "../../rules/group-by.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { mainTrack } from "../card/assess.ts";
import type { Card, CardShot, Operation } from "../card/card.ts";
import { Forecast } from "../card/forecast.ts";
import { cardsTakenByHost, shotsTakenFrom } from "../card/host-damage.ts";
import type { OpenCard } from "../card/open.ts";
import { planChange } from "../card/planned-change.ts";
import { saveCard } from "../writer/messages.ts";
import { blankOperation, finishEarlier, operate } from "./operation.ts";

/** Begins an operation that gives back what the game system took for these shots, and notes that on them. */
export function refunding(card: Card, actor: ActorDoc, shots: readonly CardShot[]): Operation & { hits: string[] } {
  const forecast = new Forecast(rulesetById(card.ruleset), actor);
  const moves = forecast.refund(shots);
  for (const shot of shots) Object.assign(shot, { refunded: shot.taken, healed: forecast.healed.get(shot), taken: 0 });
  return { ...blankOperation(actor), moves };
}

/** Gives back what the game system took from an actor for the hits that wait on other cards. */
export async function refundOthers(actor: ActorDoc, except: OpenCard): Promise<void> {
  for (const open of cardsTakenByHost()) {
    const shots = open.id === except.id ? [] : shotsTakenFrom(open.card, actor);
    if (shots.length > 0) await operate(open, [refunding(open.card, actor, shots)]);
  }
}

/** A dismissed card's damage is the game system's again, so what was given back is taken again. */
function retaking(card: Card, actor: ActorDoc, shots: readonly CardShot[]): Operation {
  const by = -shots.reduce((sum, { refunded = 0, healed = 0 }) => sum + refunded - healed, 0);
  const moves = [planChange(rulesetById(card.ruleset), actor, { track: mainTrack(card), by })];
  for (const shot of shots) Object.assign(shot, { taken: shot.refunded, refunded: 0, healed: undefined });
  return { ...blankOperation(actor), moves };
}

/** After a revision: a skipped hit costs nothing, and a dismissed card costs what the game system took. */
export async function settleWithHost(open: OpenCard): Promise<void> {
  const { card } = open;
  const due = card.shots.filter(({ taken, refunded = 0, hits: [hit] }) =>
    card.dismissed ? refunded > 0 && !hit?.skipped : taken > 0 && hit?.skipped && !hit.wound,
  );
  const operations: Operation[] = [];
  for (const [actor, shots] of groupBy(due, ({ target }) => findToken(target?.token)?.actor)) {
    if (!actor) continue;
    await finishEarlier(actor, open);
    operations.push((card.dismissed ? retaking : refunding)(card, actor, shots));
  }
  await (operations.length > 0 ? operate(open, operations) : saveCard(open));
}
