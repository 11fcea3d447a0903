import type { ActorDoc, ItemDoc } from "../../../foundry/documents.ts";
import { given } from "../../../rules/field.ts";
import type { Weapon } from "../../host.ts";
import { itemsOf, numberAt, textAt } from "../../reading/sheet.ts";

export function readWeapon(actor: ActorDoc, item: ItemDoc): Weapon<"star-frontiers"> {
  const linked = textAt(item, "system.skill").toLowerCase();
  const learnt = itemsOf(actor, "skill").find(({ name }) => linked && name.toLowerCase() === linked);
  const skill = (learnt ? numberAt(learnt, "system.level") : numberAt(item, "system.skillLevel")) ?? 0;
  const melee = textAt(item, "system.weaponType") !== "ranged";
  const score = numberAt(actor, melee ? "system.str.total" : "system.dex.total");
  // The system falls back on a score of 50 and on 1d10. The module asks instead.
  return {
    name: item.name,
    damage: textAt(item, "system.damage") || undefined,
    damageTypes: [],
    values: given({ skill, melee, chance: score === undefined ? undefined : score + 10 * skill }),
  };
}
