import { findActor, findToken, requireToken } from "../../foundry/documents.ts";
import { typedWeapon } from "../../hosts/weapons.ts";
import { hiddenParts } from "../../rules/cover.ts";
import { checkValues, type Value } from "../../rules/field.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import type { BystanderRole } from "../../rules/shot.ts";
import { Refusal } from "../../rules/text.ts";
import { type Card, type CardShot, isTouched } from "../card/card.ts";
import { findShot, type OpenCard } from "../card/open.ts";
import { addParty, planOn } from "../card/parties.ts";
import type { RequestFor } from "../writer/request.ts";
import { rememberWeapon } from "./declared.ts";
import type { Edit } from "./revise.ts";
import { pointAt } from "./shots.ts";

type Amendment = RequestFor<"amend">;

/** A shot that is being corrected. `siblings` are the shots of its attack that are not applied, itself included. */
interface Amending {
  card: Card;
  shot: CardShot;
  siblings: CardShot[];
}

function placeBystander({ card, shot }: Amending, uuid: string, role: BystanderRole | ""): CardShot[] {
  const known = shot.bystanders.find(({ token }) => token === uuid);
  if (role === "") shot.bystanders = shot.bystanders.filter((each) => each !== known);
  else if (known) known.role = role;
  else shot.bystanders.push({ ...addParty(card, requireToken(uuid)), role });
  return [shot];
}

function retarget({ card, shot, siblings }: Amending, uuid: string): CardShot[] {
  const alike = siblings.filter((each) => each.place === shot.place && each.target?.token === shot.target?.token);
  for (const each of alike) {
    if (each.taken > 0 && findToken(each.target?.token)) throw new Refusal("refusal.taken");
    each.taken = 0;
    pointAt(card, each, requireToken(uuid));
  }
  return alike;
}

async function setFormula({ card, shot, siblings }: Amending, damage: string): Promise<CardShot[]> {
  if (damage && !Roll.validate(damage)) throw new Refusal("refusal.formula", { formula: damage });
  const attacker = findActor(shot.attacker.actor);
  if (attacker && shot.damage === undefined) await rememberWeapon(rulesetById(card.ruleset), attacker, { damage });
  for (const each of siblings) each.damage = damage;
  return [shot];
}

async function setField({ card, shot, siblings }: Amending, id: string, value: Value): Promise<CardShot[]> {
  const ruleset = rulesetById(card.ruleset);
  const attacker = findActor(shot.attacker.actor);
  const values = checkValues(ruleset.attackFields, { [id]: value });
  const wasMissing = shot.values[id] === undefined;
  // Only the GM's correction can tell the module the skill behind a plain roll in chat.
  const isPlainRoll = attacker && card.source !== null && shot.weapon === typedWeapon(ruleset, attacker).name;
  if (attacker && (wasMissing || (isPlainRoll && typeof value === "number")))
    await rememberWeapon(ruleset, attacker, { values });
  const changed = wasMissing ? siblings : [shot];
  for (const each of changed) Object.assign(each.values, values);
  return changed;
}

function amend(amending: Amending, request: Amendment): ReturnType<Edit> {
  const { card, shot, siblings } = amending;
  switch (request.what) {
    case "target":
      return retarget(amending, request.value);
    case "cover":
      shot.cover = hiddenParts(planOn(card, shot.target), request.value);
      return [shot];
    case "bystander":
      return placeBystander(amending, request.id, request.value);
    case "addBystander":
      return placeBystander(amending, request.value, "line");
    case "offer":
      for (const offer of siblings.flatMap(({ offers }) => offers))
        if (offer.id === request.id) offer.on = request.value;
      return siblings;
    case "formula":
      return setFormula(amending, request.value);
    case "field":
      return setField(amending, request.id, request.value);
  }
}

/** Corrects a fact about a shot: its target, cover, bystanders, dice or one of the ruleset's fields. */
export function amendShot({ card }: OpenCard, request: Amendment): ReturnType<Edit> {
  const shot = findShot(card, request.shot);
  if (shot.hits.some(isTouched)) throw new Refusal("refusal.applied");
  const siblings = card.shots.filter((each) => each.attack === shot.attack && !each.hits.some(isTouched));
  return amend({ card, shot, siblings }, request);
}
