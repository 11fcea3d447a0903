import { isNamedOpenly } from "../../foundry/battlefield.ts";
import { type ActorDoc, findActor, findToken, type TokenDoc } from "../../foundry/documents.ts";
import { fitted, optionsFor, planOf } from "../../hosts/body.ts";
import { type BodyPlan, isOwnPlan } from "../../rules/body-plan.ts";
import { shortened } from "../../rules/limits.ts";
import type { Figure, Situation } from "../../rules/ruleset.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { stateOf } from "../victim/causes.ts";
import type { Card, CardShot, Party } from "./card.ts";

/** Notes somebody on the card as they are now, with a copy of their plan if it is the GM's own. */
export function addParty(
  card: Pick<Card, "ruleset" | "plans">,
  token: TokenDoc | undefined,
  actor: ActorDoc | undefined = token?.actor ?? undefined,
): Party {
  const { plan } = planOf(rulesetById(card.ruleset), actor);
  if (isOwnPlan(plan) && !card.plans.some(({ id }) => id === plan.id)) card.plans.push(plan);
  return {
    token: token?.uuid,
    actor: actor?.uuid,
    name: shortened(token?.name ?? actor?.name ?? ""),
    ...(token?.hidden && { hidden: true }),
    open: token ? isNamedOpenly(token) : actor?.hasPlayerOwner === true,
    plan: plan.id,
    conditions: stateOf(actor).conditions,
  };
}

/** Whether their token is hidden now, or was before it was deleted. */
export function isHidden(party: Party | undefined): boolean {
  return findToken(party?.token)?.hidden ?? party?.hidden === true;
}

export function planOn(card: Pick<Card, "ruleset" | "plans" | "options">, party: Party | undefined): BodyPlan {
  const ruleset = rulesetById(card.ruleset);
  const plan = [...card.plans, ...ruleset.plans].find(({ id }) => id === party?.plan) ?? ruleset.plans[0];
  return fitted(ruleset, plan, card.options);
}

export function situationOf(card: Card, shot: CardShot): Situation {
  const figure = (party: Party | undefined): Figure => ({
    plan: planOn(card, party),
    conditions: party?.conditions ?? [],
  });
  const isOverruled = rulesetById(card.ruleset).attackFields.some(
    ({ id, decisive }) => decisive && shot.corrections && shot.corrections.under[id] !== shot.values[id],
  );
  return {
    shot: isOverruled ? { ...shot, verdict: undefined } : shot,
    options: optionsFor(rulesetById(card.ruleset), findActor(shot.target?.actor), card.options),
    attacker: figure(shot.attacker),
    target: figure(shot.target),
    bystanders: shot.bystanders.map((party) => ({
      ...figure(party),
      role: party.role,
      rank: party.rank,
      name: party.open && !isHidden(party) ? party.name : undefined,
    })),
    offers: shot.offers,
  };
}
