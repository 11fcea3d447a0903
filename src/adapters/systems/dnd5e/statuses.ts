import type { EffectDoc } from "../../../foundry/documents.ts";
import { hasFlag, newFlags } from "../../../foundry/flags.ts";
import { at, listAt } from "../../reading/sheet.ts";

/** What a status brings: more `statuses` on its own effect, or `riders`, which the system adds as effects of their own. */
export function broughtBy(status: string, key: "statuses" | "riders"): string[] {
  return ["conditionTypes", "statusEffects"].flatMap((list) =>
    listAt(CONFIG, `DND5E.${list}.${status}.${key}`).map(String),
  );
}

/** Notes which of the module's effects has brought a rider, so that the Undo of Unconscious takes Prone with it. */
export function noteRider(rider: EffectDoc): void {
  if (rider.parent?.documentName !== "Actor" || hasFlag(rider, "causes") || at(rider, "origin")) return;
  const bringsIt = (status: string): boolean => broughtBy(status, "riders").some((id) => rider.statuses.has(id));
  const source = rider.parent.effects.find((each) => hasFlag(each, "causes") && [...each.statuses].some(bringsIt));
  if (source) rider.updateSource({ flags: newFlags({ grantedBy: source.id }) });
}
