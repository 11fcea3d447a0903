import type { MessageDoc } from "../../foundry/documents.ts";
import { host } from "../../hosts/current.ts";
import { findPart } from "../../rules/body-plan.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { Refusal } from "../../rules/text.ts";
import { actorHit, assess } from "../card/assess.ts";
import { type Card, type HitOnCard, hitsOf, isTouched, victimOf } from "../card/card.ts";
import { findHit, type OpenCard } from "../card/open.ts";
import { planOn } from "../card/parties.ts";
import { NO_WEAPON } from "../card/weapon-hit.ts";
import { weaponsOf } from "../victim/weapons.ts";
import { setStampState } from "../writer/messages.ts";
import type { RequestFor } from "../writer/request.ts";

function untouched(card: Card, id: string): HitOnCard {
  const placed = findHit(card, id);
  if (isTouched(placed.hit)) throw new Refusal("refusal.applied");
  return placed;
}

/** A player picks once, before they see the damage. */
export function bump({ card }: OpenCard, { hit, part }: RequestFor<"bump">): [] {
  const placed = findHit(card, hit);
  if (!placed.hit.strike.choices.includes(part)) throw new Refusal("refusal.outOfReach");
  if (placed.hit.pick !== part && assess(placed).state !== "choose") throw new Refusal("refusal.chosen");
  placed.hit.pick = part;
  return [];
}

function chooseWeapon(placed: HitOnCard, id: string): void {
  const actor = actorHit(placed);
  const weapons = actor ? weaponsOf(rulesetById(placed.card.ruleset), actor, victimOf(placed)?.inHand) : [];
  if (id !== NO_WEAPON && !weapons.some((weapon) => weapon.id === id)) throw new Refusal("refusal.noWeapon");
  placed.hit.weapon = id;
}

export function correctHit({ card }: OpenCard, request: RequestFor<"correct">): [] {
  const placed = untouched(card, request.hit);
  const { hit } = placed;
  if (request.what === "damage") hit.damage = request.value ?? undefined;
  else if (request.what === "skipped") hit.skipped = request.value;
  else if (request.what === "weapon") chooseWeapon(placed, request.value);
  else if (request.what === "layer")
    hit.ignored = [...hit.ignored.filter((id) => id !== request.id), ...(request.value ? [] : [request.id])];
  else if (request.value === "" || findPart(planOn(card, victimOf(placed)), request.value))
    Object.assign(hit, { part: request.value || undefined, lackedPart: undefined });
  else throw new Refusal("refusal.outOfReach");
  return [];
}

/** A dismissed card gives the game system its damage button back. */
export async function dismiss({ card }: OpenCard, dismissed: boolean): Promise<[]> {
  if (hitsOf(card).some(({ hit }) => isTouched(hit))) throw new Refusal("refusal.applied");
  const source = game.messages.get(card.source ?? "");
  if (source && card.dismissed && !dismissed) requireNoHostDamage(source);
  card.dismissed = dismissed;
  await setStampState(source, dismissed ? "released" : "handled");
  return [];
}

/** An attack that was left to the game system cannot be taken back once the system has its damage in hand. */
export function requireNoHostDamage(attack: MessageDoc): void {
  if (host().hasRolledDamage?.(attack)) throw new Refusal("refusal.hostDamage");
}
