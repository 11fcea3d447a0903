import type { SystemAdapter } from "../../adapter.ts";
import { at, attributeAt, itemsOf, namedApart, numberAt, textAt } from "../../reading/sheet.ts";
import { readAttack } from "./attack.ts";
import { nameQuestions, readWeapon } from "./weapons.ts";

const PATHS: Record<string, string> = {
  stamina: "system.stamina.current",
  // `stamina.max` is only the average of Strength and Dexterity.
  maxStamina: "system.stamina.value",
  str: "system.str.total",
  dex: "system.dex.total",
  rs: "system.rs",
};

export const adapter: SystemAdapter<"star-frontiers"> = {
  id: "starfrontiers",
  ruleset: "star-frontiers",

  isAttack: (message) => message.content.includes('<div class="sf-attack-card"'),
  readAttack,
  takesDamage: true,
  ignoresRollMode: true,
  damageButtons: ".sf-apply-damage",

  cell: (actor, stat) => attributeAt(actor, PATHS[stat], stat === "stamina" ? { min: 0 } : {}),
  race: (actor) => itemsOf(actor, "race")[0]?.name ?? (textAt(actor, "system.race") || undefined),
  kind: (actor) => textAt(actor, "system.type"),
  weapons: (actor) => namedApart(itemsOf(actor, "weapon").map((item) => readWeapon(actor, item))),
  defences: (actor) =>
    itemsOf(actor, "armor").flatMap((item) => {
      const { id, name } = item;
      const stops = numberAt(item, "system.defense");
      return id && stops && at(item, "system.equipped") ? [{ id, name, stops }] : [];
    }),
  // New armour has a defence of 0 until somebody enters one.
  nameQuestions,
  unreadArmour: (actor) =>
    itemsOf(actor, "armor")
      .filter((item) => at(item, "system.equipped") && !numberAt(item, "system.defense"))
      .map(({ id, name }) => ({ id: id ?? "", name })),
};
