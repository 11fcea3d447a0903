import type { Consequence } from "../../rules/damage/injury.ts";
import { ROW_KEY, TOTAL_KEY } from "../../rules/damage/part-effects.ts";
import { applyHits } from "../apply/apply.ts";
import { prepareVictim, startOperations } from "../apply/operation.ts";
import { Plan } from "../apply/plan.ts";
import { actorHit, assess, type Assessed, requireDice } from "../card/results/assess.ts";
import { forecasts } from "../card/results/forecast.ts";
import type { HitOnCard } from "../card/stored/card.ts";
import type { OpenCard } from "../card/stored/open.ts";
import { rollMissingDice } from "../writer/roll-dice.ts";

/** Works an applied hit out as if it were waiting at its place in the log, and rolls any dice that this needs. */
export function assessAnew({ card, shot, hit }: HitOnCard, forecastOf = forecasts(card)): Promise<Assessed> {
  // The copy takes the hit's place in its shot, by which its entry in the log is named.
  const copy = { ...hit, wound: undefined };
  const unapplied = { card, shot: { ...shot, hits: shot.hits.map((each) => (each === hit ? copy : each)) }, hit: copy };
  return rollMissingDice(card, () => requireDice(assess(unapplied, forecastOf)));
}

/**
 * Asks again which of its body plan's effects an applied hit meets, of those whose keys begin with one of the
 * `prefixes`. Its damage stays, and so do the numbers and the save of an effect that it still meets.
 */
export async function judgeEffects(open: OpenCard, hitRef: HitOnCard, prefixes = [ROW_KEY, TOTAL_KEY]): Promise<void> {
  const { card, hit } = hitRef;
  const { wound } = hit;
  const actor = actorHit(hitRef);
  if (!wound || !actor) return;
  await prepareVictim(actor, card);
  const plan = new Plan(forecasts(card));
  const now = await assessAnew(hitRef, plan.forecastOf);
  if (now.state !== "ready") return;

  const isAsked = ({ key }: Consequence): boolean => prefixes.some((prefix) => key.startsWith(prefix));
  const onlyIn = (these: Consequence[], others: Consequence[]): Consequence[] =>
    these.filter((each) => isAsked(each) && !others.some(({ key }) => key === each.key));
  const had = wound.injury.consequences;
  const gained = onlyIn(now.injury.consequences, had);
  const lost = onlyIn(had, now.injury.consequences).map(({ key }) => key);
  const { skipped } = now.injury;
  if (gained.length + lost.length === 0 && skipped?.length === wound.injury.skipped?.length) return;
  plan.changeHit(hitRef, actor, "amend", () => {
    const consequences = [...had.filter(({ key }) => !lost.includes(key)), ...gained];
    hit.wound = { ...wound, corpse: now.corpse, injury: { ...wound.injury, consequences, skipped } };
    hit.outcomes = hit.outcomes.filter(({ consequence }) => !lost.includes(consequence.key));
    return [];
  });
  await startOperations(open, plan.operations);
  for (const { key } of gained.filter(({ save }) => !save)) await applyHits(open, [hitRef], key);
}
