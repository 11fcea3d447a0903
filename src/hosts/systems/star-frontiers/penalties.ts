import type { ActorDoc } from "../../../foundry/documents.ts";
import { addingChanges, iconOnToken, isStatus } from "../../../foundry/generations.ts";
import type { Host } from "../../host.ts";
import { at } from "../../reading/sheet.ts";
import { isReleased, weaponItems } from "./weapons.ts";

const WRONG_HAND = "sf-wrong-hand";

/** The system's authors name `combatProfile` for effects. Release 0.1.2 does not read it, and has no safe modifier. */
export const penalties: NonNullable<Host["penalties"]> = {
  type: "ActiveEffect",
  of(actor, _figure, offers) {
    const carried = offers.filter(({ id, part, on }) => on && (id === "wrongHand" || part !== undefined));
    const isRead = at(actor, "system.combatProfile") !== undefined && !weaponItems(actor).some(isReleased);
    if (!isRead || carried.length === 0) return undefined;
    // A status counts once, even if somebody sets it by hand as well.
    const byStatus = carried.filter(({ id }) => id === "wrongHand" && isStatus(WRONG_HAND));
    const amount = carried.reduce((sum, offer) => sum + (byStatus.includes(offer) ? 0 : offer.amount), 0);
    const changes = addingChanges({
      "system.combatProfile.rangedBonus": amount,
      "system.combatProfile.meleeBonus": amount,
    });
    const data = { ...changes, ...iconOnToken(false), statuses: byStatus.map(() => WRONG_HAND) };
    return { data, amount, counted: carried.map(({ id }) => id) };
  },
};

/** The versions that keep their attack in a flag read statuses and Stamina themselves, the latter only at range. */
export function countedByFlaggedAttack(attacker: ActorDoc, isMelee: boolean): string[] {
  return [
    "prone",
    "stunned",
    ...(isMelee ? [] : ["halfStamina"]),
    ...(attacker.statuses.has(WRONG_HAND) ? ["wrongHand"] : []),
  ];
}
