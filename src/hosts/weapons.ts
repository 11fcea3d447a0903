import * as v from "valibot";
import type { ActorDoc } from "../foundry/documents.ts";
import { readFlag } from "../foundry/flags.ts";
import { type AttackField, fits, initialValues, Values } from "../rules/field.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { host } from "./current.ts";
import type { Weapon } from "./host.ts";
import { cellOf, readCell } from "./stats.ts";

const Remembered = v.object({
  name: v.optional(v.string(), ""),
  damage: v.optional(v.string()),
  values: v.optional(Values, {}),
});

function sheetValues(ruleset: Ruleset, actor: ActorDoc): Values {
  return Object.fromEntries(
    ruleset.attackFields.flatMap(({ id, stat }) => {
      const value = stat === undefined ? undefined : readCell(actor, cellOf(actor, stat));
      return value === undefined ? [] : [[id, value]];
    }),
  );
}

/** The attack fields that are remembered from one attack to the next. */
export function lastingFields(ruleset: Ruleset): AttackField[] {
  return ruleset.attackFields.filter(({ oneOff, gmOnly }) => !oneOff && !gmOnly);
}

/** The attack that was last typed for this actor, or a blank one. */
export function typedWeapon(ruleset: Ruleset, actor: ActorDoc | undefined): Weapon {
  const typed = actor && readFlag(actor, "attacks", v.record(v.string(), Remembered))?.[ruleset.id];
  // Its owner can edit the flag.
  const kept = Object.entries(typed?.values ?? {}).filter(([id, value]) =>
    lastingFields(ruleset).some((field) => field.id === id && fits(field, value)),
  );
  const values = {
    ...initialValues(ruleset.attackFields),
    ...Object.fromEntries(kept),
    ...(actor && sheetValues(ruleset, actor)),
  };
  return { name: typed?.name ?? "", damage: typed?.damage, damageTypes: [], values };
}

export function sheetWeapons(ruleset: Ruleset, actor: ActorDoc): Weapon[] {
  const usual = { ...initialValues(ruleset.attackFields), ...sheetValues(ruleset, actor) };
  return (host().weapons?.(actor) ?? []).map((weapon) => ({ ...weapon, values: { ...usual, ...weapon.values } }));
}
