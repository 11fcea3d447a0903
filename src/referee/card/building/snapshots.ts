import { type ActorDoc, findActor, findToken, type TokenDoc } from "../../../foundry/documents.ts";
import { altitudeOf } from "../../../foundry/places.ts";
import { type Appearance, appearanceOf, type Knowledge, knowledgeOf, type Viewer } from "../../../foundry/secrets.ts";
import { builtInPlans, fitted, optionsFor, planOf } from "../../../adapters/body.ts";
import { type BodyPlan, isOwnPlan } from "../../../rules/body/body-plan.ts";
import { shortened } from "../../../rules/values/limits.ts";
import type { CreatureSnapshot, Situation } from "../../../rules/ruleset.ts";
import { rulesetById } from "../../../rules/rulesets.ts";
import { stateOf } from "../../creature/causes.ts";
import { inHandOf } from "../../creature/weapons.ts";
import type { Card, CardShot, TokenSnapshot } from "../stored/card.ts";

/** Notes somebody on the card as they are now, with a copy of their plan if it is the GM's own. */
export function takeSnapshot(
  card: Pick<Card, "ruleset" | "plans">,
  token: TokenDoc | undefined,
  actor: ActorDoc | undefined = token?.actor ?? undefined,
): TokenSnapshot {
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

/** By uuid, how each token that this tab saw deleted last appeared. `saveDeletedTokens` stores that on the cards. */
export const deletedTokens = new Map<string, Appearance>();

/** What a viewer may know of somebody on a card. It follows their token for as long as there is one. */
export function knowledgeOfSnapshot(snapshot: Partial<TokenSnapshot> | undefined, viewer?: Viewer): Knowledge {
  const { token: uuid = "", actor, name = "", open = false, hidden } = snapshot ?? {};
  const token = findToken(uuid);
  const noted = deletedTokens.get(uuid) ?? { name, open, hidden };
  return knowledgeOf({ token, actor: token?.actor ?? findActor(actor), noted }, viewer);
}

export function isHidden(snapshot: TokenSnapshot | undefined): boolean {
  return !knowledgeOfSnapshot(snapshot, "everybody").isSeen;
}

/** The body plan that somebody has on a card. */
export function planOn(
  card: Pick<Card, "ruleset" | "plans" | "options">,
  snapshot: TokenSnapshot | undefined,
): BodyPlan {
  const ruleset = rulesetById(card.ruleset);
  const plan = [...card.plans, ...builtInPlans(ruleset)].find(({ id }) => id === snapshot?.plan) ?? ruleset.plans[0];
  return fitted(ruleset, plan, card.options);
}

/** A shot as the rules see it. */
export function situationOf(card: Card, shot: CardShot): Situation {
  const creature = (snapshot: TokenSnapshot | undefined): CreatureSnapshot => ({
    plan: planOn(card, snapshot),
    conditions: snapshot?.conditions ?? [],
    wasAloft: snapshot?.aloft,
  });
  // Once the GM has corrected a number that decides the hit, the game system's verdict no longer counts.
  const isOverruled = rulesetById(card.ruleset).attack.fields.some(
    ({ id, decisive }) => decisive && shot.corrections && shot.corrections.under[id] !== shot.values[id],
  );
  return {
    shot: isOverruled ? { ...shot, verdict: undefined } : shot,
    options: optionsFor(rulesetById(card.ruleset), findActor(shot.target?.actor), card.options),
    attacker: creature(shot.attacker),
    target: creature(shot.target),
    bystanders: shot.bystanders.map((snapshot) => ({
      ...creature(snapshot),
      role: snapshot.role,
      rank: snapshot.rank,
    })),
    situationalModifiers: shot.situationalModifiers,
  };
}
