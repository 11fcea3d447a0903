import { type Centre, centreAt, centreOf } from "../../foundry/blast.ts";
import { checkFormula } from "../../foundry/dice.ts";
import { findActor, findToken, requireToken } from "../../foundry/documents.ts";
import { sheetWeapons, stickingValues } from "../../adapters/weapons.ts";
import { hiddenParts } from "../../rules/attack/cover.ts";
import { checkValues, type Value } from "../../rules/values/field.ts";
import { hurtOf } from "../../rules/damage/hurt.ts";
import { requireWithin } from "../../rules/values/limits.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import type { BystanderRole, Hurt } from "../../rules/attack/shot.ts";
import { Refusal } from "../../rules/values/text.ts";
import { radiusOf } from "../card/building/blast.ts";
import { type Card, type CardShot, isApplied } from "../card/stored/card.ts";
import { findShot, type OpenCard } from "../card/stored/open.ts";
import { takeSnapshot, planOn } from "../card/building/snapshots.ts";
import { checkTurns } from "../card/reading/read-hurt.ts";
import { mostHits } from "../card/building/add-shots.ts";
import { changeValues, pointAt } from "../card/building/shots.ts";
import type { RequestFor } from "../writer/request.ts";
import { judgeEffects } from "./judge-effects.ts";
import { rememberWeaponUse, rememberWeapon } from "./remember-weapon.ts";
import type { Edit } from "./revise.ts";

type Amendment = RequestFor<"amend">;

/** A shot that is being corrected. `siblings` are the shots of its attack that are not applied, itself included. */
interface Amending {
  card: Card;
  shot: CardShot;
  siblings: CardShot[];
}

function setBystander({ card, shot }: Amending, uuid: string, role: BystanderRole | ""): CardShot[] {
  const known = shot.bystanders.find(({ token }) => token === uuid);
  if (uuid === shot.target?.token) throw new Refusal("refusal.isTarget");
  const chosen = { role: role || undefined, setByGM: true };
  if (known) Object.assign(known, chosen);
  else shot.bystanders.push({ ...takeSnapshot(card, requireToken(uuid)), ...chosen });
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
  checkFormula(damage);
  const attacker = findActor(shot.attacker.actor);
  if (attacker && shot.damage === undefined)
    await rememberWeapon(rulesetById(card.ruleset), attacker, { name: shot.weapon, damage });
  for (const each of siblings) each.damage = damage;
  return [shot];
}

/** Corrects one of the ruleset's attack fields. A null `value` takes the correction back. */
async function setField({ card, shot, siblings }: Amending, id: string, value: Value | null): Promise<CardShot[]> {
  const ruleset = rulesetById(card.ruleset);
  const attacker = findActor(shot.attacker.actor);
  const values = value === null ? {} : checkValues(ruleset.attack.fields, { [id]: value });
  const wasMissing = shot.values[id] === undefined;
  const changed = wasMissing ? siblings : [shot];
  for (const each of changed) {
    changeValues(card, each, () => {
      // A field that changes the blast also takes back the GM's own radius and duration.
      const before = JSON.stringify(ruleset.area.hurtOf(each.values));
      const after = JSON.stringify(ruleset.area.hurtOf({ ...each.values, ...values }));
      if (each.kind === "attack" && before !== after) each.hurt = undefined;
      const { values: earlier = {}, under = each.values } = each.corrections ?? {};
      const kept = Object.fromEntries(Object.entries(earlier).filter(([other]) => other !== id));
      each.corrections = { values: { ...kept, ...values }, under };
    });
  }
  requireWithin("hits", mostHits(card));

  if (attacker && Object.keys(stickingValues(ruleset, values)).length > 0)
    await rememberWeaponUse(ruleset, attacker, { name: shot.weapon, values: shot.values });
  const isTyped = attacker && !sheetWeapons(ruleset, attacker).some(({ name }) => name === shot.weapon);
  // Only the GM's correction can tell the module the skill behind a plain roll in chat.
  const isPlainRoll = isTyped && card.source !== null;
  if (attacker && value !== null && (wasMissing || (isPlainRoll && typeof value === "number")))
    await rememberWeapon(ruleset, attacker, { values, ...(isPlainRoll && { name: shot.weapon }) });
  return changed;
}

/** Moves a blast onto a token or a spot. Its victims are those who stand there now. */
function moveBlast({ card, shot }: Amending, to: string | Omit<Centre, "elevation">): CardShot[] {
  const near = shot.blast?.centre ?? centreOf(findToken(shot.attacker.token));
  const { unit } = rulesetById(card.ruleset);
  const centre =
    typeof to === "string" ? centreOf(requireToken(to)) : centreAt(to, radiusOf(card, shot), unit, near?.elevation);
  if (near && centre?.scene !== near.scene) throw new Refusal("blast.otherScene");
  changeValues(card, shot, () => (shot.blast = { outside: false, ...shot.blast, centre, setByGM: true }));
  return [shot];
}

/** Corrects a blast's radius or a condition's duration. Direct damage changes for all its targets at once. */
function changeHurt({ card, shot, siblings }: Amending, change: (hurt: Hurt) => Hurt): CardShot[] {
  const hurt = hurtOf(rulesetById(card.ruleset), shot);
  if (!hurt) throw new Refusal("refusal.noHit");
  const changed = shot.kind === "damage" ? siblings : [shot];
  for (const each of changed) changeValues(card, each, () => (each.hurt = change(hurt)));
  return changed;
}

function amend(amending: Amending, request: Exclude<Amendment, { what: "described" }>): ReturnType<Edit> {
  const { card, shot, siblings } = amending;
  switch (request.what) {
    case "target":
      return retarget(amending, request.value);
    case "cover":
      shot.cover = hiddenParts(planOn(card, shot.target), request.value);
      return [shot];
    case "bystander":
      return setBystander(amending, request.id, request.value);
    case "addBystander":
      return setBystander(amending, request.value, radiusOf(card, shot) > 0 ? "area" : "line");
    case "centre":
      return moveBlast(amending, request.value);
    case "radius":
      return changeHurt(amending, (hurt) => ({ ...hurt, radius: request.value }));
    case "turns":
      checkTurns(request.value);
      return changeHurt(amending, (hurt) => ({
        ...hurt,
        condition: hurt.condition && { ...hurt.condition, turns: request.value },
      }));
    case "offer":
      for (const modifier of siblings.flatMap(({ situationalModifiers }) => situationalModifiers))
        if (modifier.id === request.id && !modifier.counted) modifier.on = request.value;
      return siblings;
    case "formula":
      return setFormula(amending, request.value);
    case "field":
      return setField(amending, request.id, request.value);
  }
}

/** Notes what the game system could not tell. It only bears on the plan's effects, so the hit may have been applied. */
async function describe(open: OpenCard, shot: CardShot, { id, value }: Amendment & { what: "described" }): Promise<[]> {
  const said = id === "critical" ? { critical: value === true } : { damageType: String(value) };
  shot.described = { ...shot.described, ...said };
  for (const hit of shot.hits) await judgeEffects(open, { card: open.card, shot, hit });
  return [];
}

/** Corrects a fact about a shot: its target, cover, bystanders, dice or one of the ruleset's fields. */
export function amendShot(open: OpenCard, request: Amendment): ReturnType<Edit> {
  const { card } = open;
  const shot = findShot(card, request.shot);
  if (request.what === "described") return describe(open, shot, request);
  if (shot.hits.some(isApplied)) throw new Refusal("refusal.applied");
  const siblings = card.shots.filter((each) => each.attack === shot.attack && !each.hits.some(isApplied));
  return amend({ card, shot, siblings }, request);
}
