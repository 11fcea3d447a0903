import type { ActorDoc, ItemDoc } from "../../../foundry/documents.ts";
import { given } from "../../../rules/values/field.ts";
import type { NameQuestion } from "../../../rules/values/name-question.ts";
import { text } from "../../../rules/values/text.ts";
import type { Weapon } from "../../adapter.ts";
import { itemsOf, numberAt, textAt } from "../../reading/sheet.ts";
import { asNamed, GRENADES, HAND_WEAPONS, specialQuestion } from "../special-weapons.ts";

/** The system's own bands: how many times the weapon's range each reaches, and its modifier. */
const BANDS = [
  ["pointBlank", 0.25, 10],
  ["short", 1, 0],
  ["medium", 2, -10],
  ["long", 3, -20],
  ["extreme", 4, -40],
] as const;

/** Nothing but its name marks a grenade or a stunner. */
const KINDS = [...HAND_WEAPONS, ...GRENADES];

function plainWeapon(actor: ActorDoc, item: ItemDoc): Weapon<"star-frontiers"> {
  const linked = textAt(item, "system.skill").toLowerCase();
  const learnt = itemsOf(actor, "skill").find(({ name }) => linked && name.toLowerCase() === linked);
  const skill = (learnt ? numberAt(learnt, "system.level") : numberAt(item, "system.skillLevel")) ?? 0;
  const melee = textAt(item, "system.weaponType") !== "ranged";
  const score = numberAt(actor, melee ? "system.str.total" : "system.dex.total");
  const range = melee ? undefined : numberAt(item, "system.range");
  // The system falls back on a score of 50. The module asks instead.
  const chance = score === undefined ? undefined : score + 10 * skill;
  // It takes a band's penalty off 100 at the most.
  const excess = Math.max((chance ?? 0) - 100, 0);
  return {
    name: item.name,
    item: item.id,
    damage: textAt(item, "system.damage") || undefined,
    damageTypes: [],
    ranges: range
      ? BANDS.map(([key, times, amount]) => ({
          upTo: range * times,
          name: text(`range.${key}`),
          amount: amount < 0 ? amount - excess : amount,
        }))
      : [],
    values: given({ skill, melee, chance }),
  };
}

export function nameQuestions(actor: ActorDoc): NameQuestion[] {
  return itemsOf(actor, "weapon").map((item) => specialQuestion(plainWeapon(actor, item), KINDS));
}

export function readWeapon(actor: ActorDoc, item: ItemDoc): Weapon<"star-frontiers"> {
  const read = asNamed(plainWeapon(actor, item), KINDS);
  // The system rolls 1d10 for a weapon that has no dice.
  return [undefined, "grenade"].includes(read.values.special) ? { ...read, damage: read.damage ?? "1d10" } : read;
}
