import { type ActorDoc, baseActor } from "../../foundry/documents.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import type { Weapon } from "../../adapters/adapter.ts";
import { habitsOf, lastingFields, sheetWeapons, stickingValues, typedWeapon } from "../../adapters/weapons.ts";
import { checkValues } from "../../rules/values/field.ts";
import { LIMITS, requireWithin } from "../../rules/values/limits.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { draftCard, type Origin } from "../card/building/draft.ts";
import { readDeclaration } from "../card/reading/read-attack.ts";
import type { Declaration } from "../card/stored/attack-flag.ts";
import { updateFlags } from "../writer/writes.ts";
import { makeCard } from "./make-card.ts";
import { changeGrip, noteWeaponInHand } from "./take-up.ts";

/** Keeps what was typed on the base actor, so that its copies share it. */
export async function rememberWeapon(
  ruleset: Ruleset,
  actor: ActorDoc,
  typed: Partial<Pick<Weapon, "name" | "damage" | "values">>,
): Promise<void> {
  const base = baseActor(actor);
  const values = checkValues(lastingFields(ruleset), typed.values ?? {});
  const known = typedWeapon(ruleset, base);
  const { name = known.name } = typed;
  const isSame = name === known.name;
  const damage = typed.damage ?? (isSame ? known.damage : undefined);
  if (isSame && damage === known.damage && Object.keys(values).every((id) => values[id] === known.values[id])) return;
  // Foundry merges objects, so what belonged to the last weapon must be emptied.
  const emptied = isSame
    ? {}
    : Object.fromEntries(lastingFields(ruleset).flatMap(({ id, stat }) => (stat ? [] : [[id, null]])));
  await updateFlags(base, {
    [`attacks.${ruleset.id}`]: { name, damage: damage ?? null, values: { ...emptied, ...values } },
  });
}

/** Keeps how a weapon on the sheet was used, such as its grip, where that has changed. */
export async function rememberWeaponUse(
  ruleset: Ruleset,
  actor: ActorDoc,
  { name, values }: Pick<Weapon, "name" | "values">,
): Promise<void> {
  await changeGrip(ruleset, actor, { name, values });
  const known = sheetWeapons(ruleset, actor).find((weapon) => weapon.name === name);
  const habit = { weapon: name, values: stickingValues(ruleset, values) };
  if (!known || Object.entries(habit.values).every(([id, value]) => known.values[id] === value)) return;
  const base = baseActor(actor);
  await updateFlags(base, {
    habits: [...habitsOf(base).filter(({ weapon }) => weapon !== name), habit].slice(-LIMITS.list),
  });
}

/** Refuses now what a GM would refuse later, for attacks that must wait for one. */
export function checkDeclarations(declarations: readonly Declaration[], origin: Origin): void {
  requireWithin("attacks", declarations.length);
  draftCard(
    "preview",
    declarations.map((declaration) => readDeclaration(declaration, origin.roller)),
    origin,
  );
}

/** Rolls attacks from the Attack window or a macro onto one card. */
export async function declare(id: string, declarations: readonly Declaration[], origin: Origin): Promise<void> {
  const attacks = declarations.map((declaration) => readDeclaration(declaration, origin.roller));
  await makeCard(id, attacks, origin);
  if (!game.messages.has(id)) return;
  const lastWeapons = new Map(attacks.map(({ actor, weapon }) => [actor, weapon]));
  await Promise.all([...lastWeapons].map(([actor, weapon]) => noteWeaponInHand(currentRuleset(), actor, weapon)));
  for (const [index, { actor, weapon, isTyped }] of attacks.entries()) {
    if (!declarations[index]?.remember) continue;
    await (isTyped
      ? rememberWeapon(currentRuleset(), actor, weapon)
      : rememberWeaponUse(currentRuleset(), actor, weapon));
  }
}
