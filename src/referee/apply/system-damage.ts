import { findToken } from "../../foundry/documents.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import type { Card } from "../card/stored/card.ts";
import { systemEntry } from "../card/results/entries.ts";
import { claimSystemDamage, forecasts } from "../card/results/forecast.ts";
import type { OpenCard } from "../card/stored/open.ts";
import { historyOf } from "../health/sheet.ts";
import { saveLog } from "../writer/logs.ts";
import { saveCard } from "../writer/messages.ts";
import { startOperations, prepareVictim } from "./operation.ts";
import { Plan } from "./plan.ts";

// Some game systems subtract a hit's damage as it is rolled. The health log holds that as a `system` entry, which Apply
// replaces with the hit.

/** Adds to each target's health log the damage that the game system took for a card. It can be repeated. */
export async function noteSystemDamage(card: Card): Promise<void> {
  const shots = card.shots.filter((shot) => systemEntry(card, shot));
  for (const actor of new Set(shots.flatMap(({ target }) => findToken(target?.token)?.actor ?? []))) {
    await prepareVictim(actor, card);
    const history = historyOf(rulesetById(card.ruleset), actor);
    claimSystemDamage(card, history);
    if (history.isChanged) await saveLog(history);
  }
}

/**
 * Saves a card that the GM has corrected. Skipping a hit gives back what the game system took for it, and restoring the
 * hit takes that again.
 */
export async function saveRevised(open: OpenCard, before: Card): Promise<void> {
  const { card } = open;
  const plan = new Plan(forecasts(before));
  for (const [index, shot] of card.shots.entries()) {
    const old = before.shots[index];
    if (!old || shot.taken <= 0 || old.taken !== shot.taken) continue;
    const actor = findToken(shot.target?.token)?.actor;
    const [was, now] = [systemEntry(before, old), systemEntry(card, shot)];
    if (!actor || Boolean(was) === Boolean(now)) continue;
    await prepareVictim(actor, card);
    const forecast = plan.forecastOf(actor);
    plan.replace(plan.operationOn(actor, "amend"), forecast, forecast.inMainLog(was), forecast.inMainLog(now));
  }
  await (plan.operations.length > 0 ? startOperations(open, plan.operations) : saveCard(open));
  await noteSystemDamage(card);
}
