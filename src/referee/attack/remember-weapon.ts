import { type ActorDoc, baseActor } from "../../foundry/documents.ts";
import type { Weapon } from "../../adapters/adapter.ts";
import { habitsOf, lastingFields, sheetWeapons, stickingValues, typedWeapon } from "../../adapters/weapons.ts";
import { checkValues } from "../../rules/values/field.ts";
import { LIMITS } from "../../rules/values/limits.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { updateFlags } from "../writer/writes.ts";
import { changeGrip } from "./take-up.ts";

/** Saves a weapon that was typed in, for the next attack. It goes on the base actor, so that its tokens share it. */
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
  const hasSameValues = Object.keys(values).every((id) => values[id] === known.values[id]);
  if (isSame && damage === known.damage && hasSameValues) return;
  // Foundry merges objects, so what belonged to the last weapon must be emptied.
  const weaponFields = lastingFields(ruleset).filter(({ stat }) => !stat);
  const emptied = isSame ? {} : Object.fromEntries(weaponFields.map(({ id }) => [id, null]));
  await updateFlags(base, {
    [`attacks.${ruleset.id}`]: { name, damage: damage ?? null, values: { ...emptied, ...values } },
  });
}

/** Saves how a weapon on the sheet was used, such as in two hands, in the actor's flag `habits`. */
export async function rememberWeaponUse(
  ruleset: Ruleset,
  actor: ActorDoc,
  { name, values }: Pick<Weapon, "name" | "values">,
): Promise<void> {
  await changeGrip(ruleset, actor, { name, values });
  const known = sheetWeapons(ruleset, actor).find((weapon) => weapon.name === name);
  // Only what was changed, so that the rest still follows the sheet and the GM's item kinds.
  const changed = Object.entries(stickingValues(ruleset, values)).filter(([id, value]) => known?.values[id] !== value);
  if (!known || changed.length === 0) return;
  const base = baseActor(actor);
  const before = habitsOf(base).find(({ weapon }) => weapon === name)?.values;
  const habit = { weapon: name, values: { ...before, ...Object.fromEntries(changed) } };
  await updateFlags(base, {
    habits: [...habitsOf(base).filter(({ weapon }) => weapon !== name), habit].slice(-LIMITS.list),
  });
}
