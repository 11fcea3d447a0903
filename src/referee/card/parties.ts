import { type ActorDoc, findActor, findToken, type TokenDoc } from "../../foundry/documents.ts";
import { altitudeOf } from "../../foundry/places.ts";
import { type Appearance, appearanceOf, type Knowledge, knowledgeOf, type Viewer } from "../../foundry/secrets.ts";
import { fitted, optionsFor, planOf } from "../../hosts/body.ts";
import { type BodyPlan, isOwnPlan } from "../../rules/body-plan.ts";
import { shortened } from "../../rules/limits.ts";
import type { Figure, Situation } from "../../rules/ruleset.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { stateOf } from "../victim/causes.ts";
import { inHandOf } from "../victim/weapons.ts";
import type { Card, CardShot, Party } from "./card.ts";

/** Notes somebody on the card as they are now, with a copy of their plan if it is the GM's own. */
export function addParty(
  card: Pick<Card, "ruleset" | "plans">,
  token: TokenDoc | undefined,
  actor: ActorDoc | undefined = token?.actor ?? undefined,
): Party {
  const { plan } = planOf(rulesetById(card.ruleset), actor);
  if (isOwnPlan(plan) && !card.plans.some(({ id }) => id === plan.id)) card.plans.push(plan);
  const { name, open, hidden } = appearanceOf(token, actor);
  return {
    token: token?.uuid,
    actor: actor?.uuid,
    name: shortened(name),
    ...(hidden && { hidden }),
    open,
    ...(altitudeOf(token) > 0 && { aloft: true }),
    plan: plan.id,
    conditions: stateOf(actor).conditions,
    inHand: inHandOf(actor),
  };
}

/** By uuid, how the tokens that this tab saw deleted appeared at the last. The writer copies that to the chat log. */
export const departed = new Map<string, Appearance>();

/** What a viewer may know of somebody on a card. It follows their token for as long as there is one. */
export function knowledgeOfParty(party: Partial<Party> | undefined, viewer?: Viewer): Knowledge {
  const { token: uuid = "", actor, name = "", open = false, hidden } = party ?? {};
  const token = findToken(uuid);
  const noted = departed.get(uuid) ?? { name, open, hidden };
  return knowledgeOf({ token, actor: token?.actor ?? findActor(actor), noted }, viewer);
}

export function isHidden(party: Party | undefined): boolean {
  return !knowledgeOfParty(party, "everybody").isSeen;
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
    wasAloft: party?.aloft,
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
    })),
    offers: shot.offers,
  };
}
