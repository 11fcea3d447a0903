// A hit can cause an event: a weapon explodes, or a flier falls. The event's damage gets a card of its own.

import { audienceOf } from "../../foundry/chat.ts";
import { type ActorDoc, combatantsOf, findToken, type TokenDoc } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import { altitudeOf } from "../../foundry/places.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { unitsOf } from "../../foundry/units.ts";
import type { ConditionOnPart } from "../../rules/conditions/condition.ts";
import { ifKnown } from "../../rules/values/field.ts";
import { RANDOM_PART } from "../../rules/body/body-plan.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { conditionById, rulesetById } from "../../rules/rulesets.ts";
import { text } from "../../rules/values/text.ts";
import { type Card, eventsOn, type FollowOn, hitsOf, isFollowed, isApplied, victimOf } from "../card/stored/card.ts";
import type { Origin } from "../card/building/draft.ts";
import { type OpenCard, openCard, unsettledCards } from "../card/stored/open.ts";
import type { Attack } from "../card/reading/read-attack.ts";
import { asAttack } from "../card/reading/read-hurt.ts";
import { followSheet } from "../conditions/healing.ts";
import { causesOf, stateOf } from "../creature/causes.ts";
import { conditionName } from "../creature/labels.ts";
import { asCreature } from "../creature/creature.ts";
import { inHandOf, weaponsOf } from "../creature/weapons.ts";
import { forEachSettled } from "../writer/failures.ts";
import { saveCard } from "../writer/messages.ts";
import { unfinishedOn } from "../writer/unfinished.ts";
import { followUp, makeCard } from "./make-card.ts";
import { withdraw } from "./second-chances.ts";

/** The blast of a weapon that the sheet does not know reaches only its wielder, until the GM widens it. */
const UNKNOWN_RADIUS = 1;

function explosion(ruleset: Ruleset, token: TokenDoc, name: string, id: string | undefined): Attack {
  const { actor } = token;
  const weapon = actor ? weaponsOf(ruleset, actor, inHandOf(actor)).find((each) => each.id === id) : undefined;
  const radius = weapon && ruleset.area.hurtOf(weapon.values)?.radius;
  // The dice of a gun are its bullet's, so the card asks for those of its blast.
  if (!radius) return asAttack(name, undefined, { radius: UNKNOWN_RADIUS }, [token.uuid]);
  return asAttack(weapon.name || name, weapon.charge, { radius }, [token.uuid]);
}

function fall(ruleset: Ruleset, token: TokenDoc, name: string): Attack {
  const height = Math.round(altitudeOf(token) * (token.parent ? unitsOf(token.parent, ruleset.unit) : 1));
  const { damage, part = RANDOM_PART } = ruleset.area.fall(height);
  return {
    ...asAttack(name, damage, { part, fallsFrom: token._source.elevation }, [token.uuid]),
    remarks: [{ about: "weapon", text: text("doubt.fall", { height }) }],
  };
}

/** The token that falls, if the card is for a fall. */
function fallerOn({ shots: [shot] }: Card): TokenDoc | undefined {
  return shot?.hurt?.fallsFrom === undefined ? undefined : findToken(shot.target?.token);
}

function waitingFalls(token: TokenDoc): OpenCard[] {
  return unsettledCards().filter(
    ({ card }) => !card.dismissed && fallerOn(card) === token && !hitsOf(card).some(({ hit }) => isApplied(hit)),
  );
}

function grounds({ condition }: ConditionOnPart): boolean {
  return conditionById(condition).grounds === true;
}

function isGrounded(token: TokenDoc | undefined): boolean {
  return causesOf(token?.actor ?? undefined).some(grounds);
}

/** Posts an event's card. A flier has one fall at a time, which always waits for the GM: a potion may yet save them. */
async function postEvent(
  { next: id, condition, weapon }: FollowOn,
  token: TokenDoc,
  origin: Omit<Origin, "roller">,
): Promise<void> {
  const isFall = conditionById(condition).hurts === "fall";
  if (game.messages.has(id) || (isFall && waitingFalls(token).length > 0)) return;
  const ruleset = rulesetById(origin.card.ruleset ?? "");
  const attack = (isFall ? fall : explosion)(ruleset, token, localize(conditionName({ condition })), weapon);
  await makeCard(id, [attack], { ...origin, roller: game.user, card: { ...origin.card, late: isFall } });
  await followUp(id);
}

/** Withdraws the cards whose event was undone. A fall stands for as long as any hit keeps its flier from flying. */
async function withdrawUndone(card: Card, due: readonly string[]): Promise<void> {
  const gone = card.follows.filter((id) => !due.includes(id) && game.messages.has(id)).map(openCard);
  const spared = hitsOf(card).flatMap((hitRef) =>
    hitRef.hit.undone && !isApplied(hitRef.hit) ? (findToken(victimOf(hitRef)?.token) ?? []) : [],
  );
  const falls = fallerOn(card)
    ? []
    : [...new Set(spared)].filter((token) => altitudeOf(token) > 0).flatMap(waitingFalls);
  for (const [id, next] of new Map([...gone, ...falls].map((open) => [open.id, open.card])))
    if (!isGrounded(fallerOn(next))) await withdraw(id, next);
}

/** Posts the cards that a card's events call for, and withdraws those whose event was undone. It can be repeated. */
export async function followEvents(id: string): Promise<void> {
  if (!game.messages.has(id)) return;
  const open = openCard(id);
  const { card, message } = open;
  if (card.operations.length > 0) return;
  const events = eventsOn(card);
  const due = events.map(({ next }) => next);
  await withdrawUndone(card, due);
  if (isFollowed(card)) return;

  const origin = { audience: audienceOf(message), card: { ruleset: card.ruleset, options: card.options } };
  for (const event of events.filter(({ next }) => !card.follows.includes(next))) {
    const token = findToken(victimOf(event.hitRef)?.token);
    if (token) await postEvent(event, token, origin);
  }
  await saveCard({ ...open, card: { ...card, follows: due } });
}

/** A card is unsettled until its events are followed, so that a new writer finds those that the last one left. */
export function catchUpOnEvents(): Promise<void> {
  const behind = unsettledCards().filter(({ card }) => !isFollowed(card));
  return forEachSettled(behind, ({ id }) => followEvents(id));
}

/**
 * An actor's tokens that are in a combat, or on the active or viewed scene. Others may be left over from an old scene.
 */
function tokensInPlay(actor: ActorDoc): TokenDoc[] {
  if (actor.token) return [actor.token];
  const fighting = game.combats.contents.flatMap((combat) => combatantsOf(combat, actor).map(({ token }) => token));
  return actor
    .getDependentTokens({ linked: true })
    .filter((token) => fighting.includes(token) || token.parent?.active === true || token.parent === canvas.scene);
}

/** Whether the sheet's numbers keep the actor from flying. Undefined while a number is lacking, or a hit is half written. */
function isGroundedBySheet(ruleset: Ruleset, actor: ActorDoc): boolean | undefined {
  if (stateOf(actor).isDead || unfinishedOn(actor).length > 0) return undefined;
  return ifKnown(() => ruleset.aftermath.derived(asCreature(ruleset, actor)))?.some(grounds);
}

/** An edit that grounds a flier brings a fall, and one that mends its wings in time withdraws it. */
async function followWings(actor: ActorDoc): Promise<void> {
  const ruleset = currentRuleset();
  const falling = ruleset.conditions.find(({ hurts }) => hurts === "fall");
  const wasGrounded = causesOf(actor).some(grounds);
  if (!falling) return;
  const isGroundedNow = isGroundedBySheet(ruleset, actor);
  if (isGroundedNow === undefined || isGroundedNow === wasGrounded) return;
  const token = tokensInPlay(actor).find((each) => altitudeOf(each) > 0);
  if (!token) return;
  const origin = { audience: { whisper: [], blind: false }, card: { ruleset: ruleset.id } };
  if (wasGrounded) for (const { id, card } of waitingFalls(token)) await withdraw(id, card);
  else await postEvent({ next: foundry.utils.randomID(), condition: falling.id }, token, origin);
}

/**
 * Follows an edit of a sheet, such as the game system's own damage. The fall comes first: once the conditions are
 * stored, nothing says which of them are new.
 */
export async function followEdit(actor: ActorDoc, wasEdited = true): Promise<void> {
  await followWings(actor);
  await followSheet(actor, wasEdited);
}
