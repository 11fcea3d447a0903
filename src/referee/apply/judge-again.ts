import { actorHit, assess } from "../card/results/assess.ts";
import { forecasts } from "../card/results/forecast.ts";
import type { HitOnCard } from "../card/stored/card.ts";
import type { OpenCard } from "../card/stored/open.ts";
import { saveCard } from "../writer/messages.ts";
import { prepareVictim, startOperations } from "./operation.ts";
import { Plan } from "./plan.ts";

/** Saves a card on which a hit's damage has changed. An applied hit keeps its part, and the effects that it still reaches. */
export async function judgeAgain(open: OpenCard, hitRef: HitOnCard): Promise<void> {
  const { card, hit } = hitRef;
  const { wound } = hit;
  const actor = actorHit(hitRef);
  if (!wound || !actor) return saveCard(open);
  await prepareVictim(actor, card);
  const plan = new Plan(forecasts(card));
  plan.changeHit(hitRef, actor, "amend", () => {
    hit.wound = undefined;
    const now = assess(hitRef, plan.forecastOf);
    const { rolled, injury, resourceChanges } = now.state === "ready" ? now : wound;
    hit.wound = { ...wound, rolled, injury, resourceChanges };
    hit.outcomes = hit.outcomes.filter(({ consequence }) =>
      injury.consequences.some(({ key }) => key === consequence.key),
    );
    return [];
  });
  await startOperations(open, plan.operations);
}
