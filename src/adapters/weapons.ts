import * as v from "valibot";
import type { ActorDoc } from "../foundry/documents.ts";
import { readFlag, readFlagOrSkip } from "../foundry/flags.ts";
import { type AttackField, fittingValues, initialValues, type Values } from "../rules/values/field.ts";
import { shortened } from "../rules/values/limits.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { adapter } from "./current.ts";
import type { Weapon } from "./adapter.ts";
import { itemsOf, textAt } from "./reading/sheet.ts";
import { attributeOf, readAttribute } from "./stats.ts";

const Remembered = v.object({
  name: v.optional(v.string(), ""),
  damage: v.nullish(v.string()),
  values: v.optional(v.record(v.string(), v.unknown()), {}),
});

function sheetValues(ruleset: Ruleset, actor: ActorDoc): Values {
  return Object.fromEntries(
    ruleset.attack.fields.flatMap(({ id, stat }) => {
      const value = stat === undefined ? undefined : readAttribute(actor, attributeOf(actor, stat));
      return value === undefined ? [] : [[id, value]];
    }),
  );
}

/** The attack fields that are remembered from one attack to the next. */
export function lastingFields(ruleset: Ruleset): AttackField[] {
  return ruleset.attack.fields.filter(({ oneOff, gmOnly }) => !oneOff && !gmOnly);
}

export function blankWeapon(ruleset: Ruleset, actor: ActorDoc | undefined): Weapon {
  const values = { ...initialValues(ruleset.attack.fields), ...(actor && sheetValues(ruleset, actor)) };
  return { name: "", damageTypes: [], values };
}

/** The attack that was last typed for this actor, or a blank one. */
export function typedWeapon(ruleset: Ruleset, actor: ActorDoc | undefined): Weapon {
  const typed = actor && readFlag(actor, "attacks", v.record(v.string(), Remembered))?.[ruleset.id];
  const values = {
    ...initialValues(ruleset.attack.fields),
    // Its owner can edit the flag.
    ...fittingValues(lastingFields(ruleset), typed?.values ?? {}),
    ...(actor && sheetValues(ruleset, actor)),
  };
  return { name: shortened(typed?.name ?? ""), damage: typed?.damage ?? undefined, damageTypes: [], values };
}

const Habits = v.array(v.object({ weapon: v.string(), values: v.record(v.string(), v.unknown()) }));

/** How this actor last used each of its sheet's weapons, such as the grip. */
export function habitsOf(actor: ActorDoc): v.InferOutput<typeof Habits> {
  return readFlagOrSkip(actor, "habits", Habits) ?? [];
}

export function stickingValues(ruleset: Ruleset, values: Record<string, unknown>): Values {
  return fittingValues(
    ruleset.attack.fields.filter(({ sticks }) => sticks),
    values,
  );
}

export function withHabit(ruleset: Ruleset, actor: ActorDoc, weapon: Weapon): Weapon {
  const habit = habitsOf(actor).find((each) => each.weapon === weapon.name);
  return { ...weapon, values: { ...weapon.values, ...stickingValues(ruleset, habit?.values ?? {}) } };
}

export function sheetWeapons(ruleset: Ruleset, actor: ActorDoc): Weapon[] {
  const usual = blankWeapon(ruleset, actor).values;
  return (adapter().weapons?.(actor) ?? []).map((weapon) =>
    withHabit(ruleset, actor, { ...weapon, values: { ...usual, ...weapon.values } }),
  );
}

/** The sheet's weapons or, where no adapter reads them, the names of the items that the game system calls weapons. */
export function weaponItems(ruleset: Ruleset, actor: ActorDoc): Weapon[] {
  if (adapter().weapons) return sheetWeapons(ruleset, actor);
  return itemsOf(actor, "weapon").map((item) => ({
    ...blankWeapon(ruleset, actor),
    name: item.name,
    item: item.id,
    unheld: textAt(item, "system.type.value") === "natural",
  }));
}
