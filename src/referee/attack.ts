import type { Audience } from "../foundry/chat.ts";
import { baseActor, type Character, findActor, findToken, patch, type Player } from "../foundry/documents.ts";
import { flagPatch } from "../foundry/flags.ts";
import { announce, mayProceed } from "../foundry/hooks.ts";
import { currentRuleset } from "../foundry/settings.ts";
import { lastingFields, sheetWeapons, typedWeapon } from "../hosts/arsenal.ts";
import type { Weapon } from "../hosts/host.ts";
import { checkValues, type Values } from "../rules/field.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { Refusal } from "../rules/text.ts";
import { aimOf } from "./aim.ts";
import { applyIfAutomatic, report } from "./apply.ts";
import { assessCard } from "./assess.ts";
import type { Card } from "./card.ts";
import { openCard, postCard, restrike, rollAhead } from "./card-store.ts";
import { removeEffects } from "./effects.ts";
import { requireOwner } from "./permission.ts";
import { addShots, type Attack, blankCard } from "./shots.ts";
import type { Declaration } from "./stamp.ts";
import { stillWriter } from "./writer.ts";

/** Keeps what was typed on the base actor, so that its copies share it. */
export async function rememberWeapon(
  ruleset: Ruleset,
  actor: Character,
  typed: Partial<Pick<Weapon, "name" | "damage" | "values">>,
): Promise<void> {
  const base = baseActor(actor);
  const values = checkValues(lastingFields(ruleset), typed.values ?? {});
  const known = typedWeapon(ruleset, base);
  const next = { name: typed.name ?? known.name, damage: typed.damage ?? known.damage, values };
  const isKnown =
    next.name === known.name &&
    next.damage === known.damage &&
    Object.keys(values).every((id) => values[id] === known.values[id]);
  if (isKnown) return;
  stillWriter();
  await patch(base, flagPatch(base, { [`attacks.${ruleset.id}`]: next }));
}

export function checkTargets(ruleset: Ruleset, values: Values, uuids: readonly string[]): string[] {
  const targets = [...new Set(uuids)];
  const most = ruleset.volley(values).targets;
  if (targets.length > most) throw new Refusal("refusal.targets", { count: targets.length, most });
  return targets;
}

/** What a declaration leaves out comes from the sheet's weapon of that name, or from the last typed attack. */
export function readDeclaration(
  declaration: Declaration,
  sender: Player,
): Attack & { actor: Character; isTyped: boolean } {
  const ruleset = currentRuleset();
  const token = findToken(declaration.attacker);
  const actor = token?.actor ?? findActor(declaration.attacker);
  if (!actor) throw new Refusal("refusal.noAttacker");
  requireOwner(sender, actor);

  const typed = typedWeapon(ruleset, actor);
  const isBlank = declaration.weapon === "" && (declaration.damage ?? typed.damage) === undefined;
  const onSheet = sheetWeapons(ruleset, actor).find(({ name }) => isBlank || name === declaration.weapon);
  const usual = onSheet ?? typed;
  const fields = ruleset.attackFields.filter(({ gmOnly }) => sender.isGM || !gmOnly);
  const values = { ...usual.values, ...checkValues(fields, declaration.values) };
  const damage = declaration.damage ?? usual.damage;
  if (damage && !Roll.validate(damage)) throw new Refusal("refusal.formula", { formula: damage });

  const targets = checkTargets(ruleset, values, declaration.targets);
  if (!targets.every(findToken)) throw new Refusal("refusal.noToken");
  const weapon = { ...usual, name: declaration.weapon || usual.name, damage, values };
  const rolls = Array.from({ length: ruleset.volley(values).shots }, () => ({ targets }));
  return {
    actor,
    token,
    weapon,
    rolls,
    aim: aimOf(actor),
    injuries: declaration.injuries,
    isTyped: !onSheet && declaration.remember === true,
  };
}

/** Strikes every shot of the attacks. Says false when another module cancels, and gives the dice for all to see. */
export async function locate(id: string, card: Card, attacks: readonly Attack[]): Promise<Roll[] | false> {
  for (const attack of attacks) addShots(card, attack);
  const shots = card.shots.map(({ attacker, target, weapon, roll, aim }) => ({
    attacker: attacker.token ?? attacker.actor,
    target: target?.token,
    ...{ weapon, roll, aim },
  }));
  if (!mayProceed("preLocate", { card: id, ruleset: card.ruleset, shots })) return false;
  const rolls: Roll[] = [];
  for (const shot of card.shots) await restrike(card, shot, rolls);
  return rolls;
}

export async function publish(
  id: string,
  card: Card,
  audience: Audience,
  roller: Player,
  rolls: Roll[],
): Promise<void> {
  await rollAhead(card);
  await postCard(id, card, audience, roller, rolls);
  for (const assessed of assessCard(card)) announce("locate", report(id, assessed));
}

/** What follows a new card. It can be repeated, in case the last writer stopped just after posting. */
export async function followUp(id: string): Promise<void> {
  if (!game.messages.has(id)) return;
  for (const { attacker, aimEffect } of openCard(id).card.shots) {
    const actor = aimEffect === undefined ? undefined : findActor(attacker.actor);
    if (actor && aimEffect) await removeEffects(actor, [aimEffect]);
  }
  await applyIfAutomatic(id);
}

/** Rolls declared attacks onto one card. An attack that the rules refuse is not made at all. */
export async function declare(
  id: string,
  declarations: readonly Declaration[],
  sender: Player,
  audience: Audience,
  late = false,
): Promise<void> {
  const attacks = declarations.map((declaration) => readDeclaration(declaration, sender));
  const card = blankCard(sender, audience.blind, null, late);
  const rolls = await locate(id, card, attacks);
  if (!rolls) return;
  for (const { refusal } of card.shots) if (refusal) throw new Refusal(refusal.key, refusal.data);
  await publish(id, card, audience, sender, rolls);
  for (const { actor, weapon, isTyped } of attacks) if (isTyped) await rememberWeapon(currentRuleset(), actor, weapon);
}
