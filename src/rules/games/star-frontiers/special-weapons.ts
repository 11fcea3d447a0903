import { WHOLE_BODY } from "../../body/body-plan.ts";
import type { Hurt } from "../../attack/shot.ts";
import type { AttackValues } from "./fields.ts";

const GRENADE = { part: WHOLE_BODY, radius: 3 };
const KNOCKS_OUT = {
  damage: "",
  save: { stat: "stamina", success: "none" },
  condition: { id: "unconscious", turns: "1d100" },
} as const;

/** The sources give a tangler no duration, so it lasts until it is ended or the GM gives it one. */
// prettier-ignore
const SPECIAL_WEAPONS: Record<NonNullable<AttackValues["special"]>, (Hurt & { damage?: string }) | undefined> = {
  none: undefined,
  fragmentation: { ...GRENADE, damage: "8d10", save: { stat: "rs", success: "half" } },
  doze: { ...GRENADE, ...KNOCKS_OUT },
  tangler: { ...GRENADE, damage: "", save: { stat: "rs", success: "none" }, condition: { id: "entangled" } },
  grenade: GRENADE,
  stunner: KNOCKS_OUT,
};

export function specialOf({ special = "none" }: AttackValues): (Hurt & { damage?: string }) | undefined {
  return SPECIAL_WEAPONS[special];
}

export function isGrenade(values: AttackValues): boolean {
  return specialOf(values)?.radius !== undefined;
}
