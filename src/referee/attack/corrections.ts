import type { MessageDoc } from "../../foundry/documents.ts";
import { adapter } from "../../adapters/current.ts";
import { findPart } from "../../rules/body/body-plan.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { Refusal } from "../../rules/values/text.ts";
import { actorHit, assess } from "../card/results/assess.ts";
import { type Card, type HitOnCard, hitsOf, isApplied, isTakenBack, victimOf } from "../card/stored/card.ts";
import { findHit, type OpenCard } from "../card/stored/open.ts";
import { planOn } from "../card/building/snapshots.ts";
import { NO_WEAPON } from "../card/results/weapon-hit.ts";
import { weaponsOf } from "../creature/weapons.ts";
import { setAttackState } from "../writer/messages.ts";
import type { RequestFor } from "../writer/request.ts";

function findUnappliedHit(card: Card, id: string): HitOnCard {
  const hitRef = findHit(card, id);
  if (isApplied(hitRef.hit)) throw new Refusal("refusal.applied");
  return hitRef;
}

/** Stores the part that the attacker picked. They pick once, before they see the damage. */
export function bump({ card }: OpenCard, { hit, part }: RequestFor<"bump">): [] {
  const hitRef = findHit(card, hit);
  if (!hitRef.hit.location.choices.includes(part)) throw new Refusal("refusal.outOfReach");
  if (hitRef.hit.pick !== part && assess(hitRef).state !== "choose") throw new Refusal("refusal.chosen");
  hitRef.hit.pick = part;
  return [];
}

function chooseWeapon(hitRef: HitOnCard, id: string): void {
  const actor = actorHit(hitRef);
  const weapons = actor ? weaponsOf(rulesetById(hitRef.card.ruleset), actor, victimOf(hitRef)?.inHand) : [];
  if (id !== NO_WEAPON && !weapons.some((weapon) => weapon.id === id)) throw new Refusal("refusal.noWeapon");
  hitRef.hit.weapon = id;
}

export function correctHit({ card }: OpenCard, request: RequestFor<"correct">): [] {
  const hitRef = findUnappliedHit(card, request.hit);
  const { hit } = hitRef;
  if (request.what === "damage") hit.damage = request.value ?? undefined;
  else if (request.what === "skipped") hit.skipped = request.value;
  else if (request.what === "weapon") chooseWeapon(hitRef, request.value);
  else if (request.what === "layer")
    hit.ignored = [...hit.ignored.filter((id) => id !== request.id), ...(request.value ? [] : [request.id])];
  else if (request.value === "" || findPart(planOn(card, victimOf(hitRef)), request.value))
    hit.part = request.value || undefined;
  else throw new Refusal("refusal.outOfReach");
  return [];
}

/** Dismisses a card, which gives the game system its damage button back, or restores it. */
export async function dismiss({ card }: OpenCard, dismissed: boolean): Promise<[]> {
  if (hitsOf(card).some(({ hit }) => isApplied(hit))) throw new Refusal("refusal.applied");
  if (!dismissed && isTakenBack(card)) throw new Refusal("card.takenBack");
  const source = game.messages.get(card.source ?? "");
  if (source && card.dismissed && !dismissed) requireNoSystemDamage(source);
  card.dismissed = dismissed;
  await setAttackState(source, dismissed ? "released" : "handled");
  return [];
}

/** Refuses to take an attack back from the game system once that has rolled its damage. */
export function requireNoSystemDamage(attack: MessageDoc): void {
  if (adapter().hasRolledDamage?.(attack)) throw new Refusal("refusal.hostDamage");
}
