import { addingChanges, iconOnToken, isStatus } from "../../../foundry/generations.ts";
import type { SystemAdapter } from "../../adapter.ts";
import { at } from "../../reading/sheet.ts";
import { isReleased, weaponItems } from "./weapons.ts";

const WRONG_HAND = "sf-wrong-hand";

/** The system's authors name `combatProfile` for effects. Release 0.1.2 does not read it, and has no safe modifier. */
export const penalties: NonNullable<SystemAdapter["penalties"]> = {
  type: "ActiveEffect",
  of(actor, _figure, situationalModifiers) {
    const carried = situationalModifiers.filter(({ id, part, on }) => on && (id === "wrongHand" || part !== undefined));
    const isRead = at(actor, "system.combatProfile") !== undefined && !weaponItems(actor).some(isReleased);
    if (!isRead || carried.length === 0) return undefined;
    // A status counts once, even if somebody sets it by hand as well. Each card says whether it did.
    const byStatus = carried.filter(({ id }) => id === "wrongHand" && isStatus(WRONG_HAND));
    const byProfile = carried.filter((modifier) => !byStatus.includes(modifier));
    const amount = byProfile.reduce((sum, modifier) => sum + modifier.amount, 0);
    const changes = addingChanges({
      "system.combatProfile.rangedBonus": amount,
      "system.combatProfile.meleeBonus": amount,
    });
    const data = { ...changes, ...iconOnToken(false), statuses: byStatus.map(() => WRONG_HAND) };
    return { data, amount, counted: byProfile.map(({ id }) => id) };
  },
};
