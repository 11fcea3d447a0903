import { findActor, findToken, type Pawn, type Player } from "../foundry/documents.ts";
import { announce } from "../foundry/hooks.ts";
import { typedWeapon } from "../hosts/arsenal.ts";
import { findPart } from "../rules/body-plan.ts";
import { hiddenParts } from "../rules/cover.ts";
import { checkValues } from "../rules/field.ts";
import { rulesetById } from "../rules/rulesets.ts";
import { Refusal } from "../rules/text.ts";
import { applyIfAutomatic, report } from "./apply.ts";
import { assess, assessCard, partOf } from "./assess.ts";
import { rememberWeapon } from "./attack.ts";
import { type Card, type CardShot, hitsOf, isTouched, type Placed, victimOf } from "./card.ts";
import { findHit, type OpenCard, openCard, restrike, rollAhead, saveCard } from "./card-store.ts";
import { setStampState } from "./noticed.ts";
import { finish } from "./operation.ts";
import { enlist, planOn } from "./parties.ts";
import { requireGM, requireOwner } from "./permission.ts";
import type { RequestFor } from "./request.ts";
import { pointAt } from "./shots.ts";

export function needToken(uuid: string): Pawn {
  const token = findToken(uuid);
  if (!token) throw new Refusal("refusal.noToken");
  return token;
}

/** Changes a card, then works it out again with the dice that it already has. */
export async function editCard(id: string, edit?: (open: OpenCard) => Promise<void> | void): Promise<void> {
  const open = openCard(id);
  await finish(open);
  const before = new Map(hitsOf(open.card).map((placed) => [placed.hit.id, partOf(placed)?.id]));
  await edit?.(open);
  await rollAhead(open.card);
  await saveCard(open);
  for (const assessed of assessCard(open.card)) {
    if (assessed.part && assessed.part.id !== before.get(assessed.hit.id)) announce("locate", report(id, assessed));
  }
  await applyIfAutomatic(id);
}

function untouched(card: Card, id: string): Placed {
  const placed = findHit(card, id);
  if (isTouched(placed.hit)) throw new Refusal("refusal.applied");
  return placed;
}

/** A player picks once, before they see the damage. */
export function bump({ card }: OpenCard, { hit, part }: RequestFor<"bump">, sender: Player): void {
  const placed = findHit(card, hit);
  if (sender.id !== card.chooser) requireGM(sender);
  if (!placed.hit.strike.choices.includes(part)) throw new Refusal("refusal.outOfReach");
  if (placed.hit.pick === part) return;
  if (assess(placed).state !== "choose") throw new Refusal("refusal.chosen");
  placed.hit.pick = part;
}

export function correctHit({ card }: OpenCard, request: RequestFor<"correct">): void {
  const placed = untouched(card, request.hit);
  const { hit } = placed;
  if (request.what === "damage") hit.damage = request.value ?? undefined;
  else if (request.what === "skipped") hit.skipped = request.value;
  else if (request.what === "layer")
    hit.ignored = [...hit.ignored.filter((id) => id !== request.id), ...(request.value ? [] : [request.id])];
  else if (request.value === "" || findPart(planOn(card, victimOf(placed)), request.value))
    hit.part = request.value || undefined;
  else throw new Refusal("refusal.outOfReach");
}

function retarget(card: Card, shot: CardShot, uuid: string): void {
  if (shot.taken > 0 && findToken(shot.target?.token)) throw new Refusal("refusal.taken");
  shot.taken = 0;
  pointAt(card, shot, needToken(uuid));
}

function placeBystander(
  card: Card,
  shot: CardShot,
  uuid: string,
  role: CardShot["bystanders"][number]["role"] | "",
): void {
  const others = shot.bystanders.filter(({ token }) => token !== uuid);
  const known = shot.bystanders.find(({ token }) => token === uuid);
  if (role === "") shot.bystanders = others;
  else if (known) known.role = role;
  else shot.bystanders.push({ ...enlist(card, needToken(uuid)), role });
}

export async function amendShot({ card }: OpenCard, request: RequestFor<"amend">, sender: Player): Promise<void> {
  const ruleset = rulesetById(card.ruleset);
  const shot = card.shots.find(({ id }) => id === request.shot);
  if (!shot) throw new Refusal("refusal.noHit");
  const attacker = findActor(shot.attacker.actor);
  // A player may own up to an old injury, which can only hurt their shot.
  if (request.what === "offer" && request.value && sender.id === card.chooser) requireOwner(sender, attacker);
  else requireGM(sender);
  if (shot.hits.some(isTouched)) throw new Refusal("refusal.applied");

  // The other shots of the attack, unless they are settled.
  const attack = card.shots.filter((each) => each.attack === shot.attack && !each.hits.some(isTouched));
  let changed = [shot];
  if (request.what === "target") {
    changed = attack.filter((each) => each.place === shot.place && each.target?.token === shot.target?.token);
    for (const each of changed) retarget(card, each, request.value);
  } else if (request.what === "cover") shot.cover = hiddenParts(planOn(card, shot.target), request.value);
  else if (request.what === "bystander") placeBystander(card, shot, request.id, request.value);
  else if (request.what === "addBystander") placeBystander(card, shot, request.value, "line");
  else if (request.what === "offer") {
    for (const offer of (changed = attack).flatMap(({ offers }) => offers))
      if (offer.id === request.id) offer.on = request.value;
  } else if (request.what === "formula") {
    if (request.value && !Roll.validate(request.value))
      throw new Refusal("refusal.formula", { formula: request.value });
    if (attacker && shot.damage === undefined) await rememberWeapon(ruleset, attacker, { damage: request.value });
    for (const each of attack) each.damage = request.value;
  } else {
    const values = checkValues(ruleset.attackFields, { [request.id]: request.value });
    const wasMissing = shot.values[request.id] === undefined;
    // Nothing else tells the module the skill behind a roll in chat.
    const isTypedNumber =
      attacker &&
      typeof request.value === "number" &&
      card.source !== null &&
      shot.weapon === typedWeapon(ruleset, attacker).name;
    if (attacker && (wasMissing || isTypedNumber)) await rememberWeapon(ruleset, attacker, { values });
    for (const each of (changed = wasMissing ? attack : changed)) Object.assign(each.values, values);
  }
  for (const each of changed) await restrike(card, each);
}

/** A dismissed card gives the game system its damage button back. */
export async function dismiss({ card }: OpenCard, dismissed: boolean): Promise<void> {
  if (hitsOf(card).some(({ hit }) => isTouched(hit))) throw new Refusal("refusal.applied");
  card.dismissed = dismissed;
  await setStampState(game.messages.get(card.source ?? ""), dismissed ? "released" : "handled");
}
