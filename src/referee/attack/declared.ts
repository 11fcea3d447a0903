import { type ActorDoc, baseActor, findActor, findToken, type UserDoc } from "../../foundry/documents.ts";
import { requireOwner } from "../../foundry/permission.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import type { Weapon } from "../../hosts/host.ts";
import { lastingFields, sheetWeapons, typedWeapon } from "../../hosts/weapons.ts";
import { checkValues } from "../../rules/field.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { Refusal } from "../../rules/text.ts";
import type { Declaration } from "../card/stamp.ts";
import { aimOf } from "../victim/aim.ts";
import { updateFlags } from "../writer/writes.ts";
import { makeCard, type Origin } from "./make-card.ts";
import { type Attack, checkTargets } from "./shots.ts";

/** Keeps what was typed on the base actor, so that its copies share it. */
export async function rememberWeapon(
  ruleset: Ruleset,
  actor: ActorDoc,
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
  await updateFlags(base, { [`attacks.${ruleset.id}`]: next });
}

/** What a declaration leaves out comes from the sheet's weapon of that name, or from the last typed attack. */
function readDeclaration(declaration: Declaration, sender: UserDoc): Attack & { actor: ActorDoc; isTyped: boolean } {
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

/** Rolls attacks from the Attack window or a macro onto one card. */
export async function declare(id: string, declarations: readonly Declaration[], origin: Origin): Promise<void> {
  const attacks = declarations.map((declaration) => readDeclaration(declaration, origin.roller));
  await makeCard(id, attacks, origin);
  if (!game.messages.has(id)) return;
  for (const { actor, weapon, isTyped } of attacks) if (isTyped) await rememberWeapon(currentRuleset(), actor, weapon);
}
