import type { ActorDoc } from "../../../foundry/documents.ts";
import type { HitPoints } from "../../adapter.ts";
import { numberAt } from "../../reading/sheet.ts";
import type { Actor5e, Damage } from "./documents.ts";

export const HP = "system.attributes.hp.value";
export const TEMP_HP = "system.attributes.hp.temp";

/** It names no message and has no damage type, so it is never taken for a blow. */
async function apply(actor: ActorDoc, damages: Damage[]): Promise<void> {
  await (actor as Actor5e).applyDamage(damages, { ignore: true });
}

export const hitPoints: HitPoints = {
  change: (actor, by) => apply(actor, [{ value: 0 - by }]),
  restore(actor, changes) {
    const changeAt = (path: string): number => changes.find((each) => each.path === path)?.by ?? 0;
    const temp = numberAt(actor, TEMP_HP) ?? 0;
    // To take back 5 healing from somebody with 3 temporary hit points, 8 damage is dealt and the 3 are granted again.
    const damage = changeAt(HP) > 0 ? changeAt(HP) + temp : changeAt(HP);
    return apply(actor, [{ value: damage }, { value: temp - changeAt(TEMP_HP), type: "temphp" }]);
  },
};
