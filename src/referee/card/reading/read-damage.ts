import * as v from "valibot";
import { findActor, findToken, requireActor } from "../../../foundry/documents.ts";
import { currentRuleset } from "../../../foundry/settings.ts";
import type { DamageReport } from "../../../adapters/adapter.ts";
import { tokenOf } from "../../../adapters/token-bar.ts";
import { blankWeapon } from "../../../adapters/weapons.ts";
import { listOf, ShortText, whole } from "../../../rules/values/input.ts";
import { LIMITS, shortened } from "../../../rules/values/limits.ts";
import { aimOf } from "../../creature/aim.ts";
import type { Attack } from "./read-attack.ts";

export const DamageKey = v.pipe(ShortText, v.nonEmpty());

/** Checks a `DamageReport`, which may come from any client. */
export const ReportedDamage = v.object({
  key: DamageKey,
  victim: ShortText,
  amount: whole(0, LIMITS.number),
  attacker: v.optional(ShortText),
  weapon: v.optional(
    v.pipe(
      v.string(),
      v.transform((name) => shortened(name)),
    ),
  ),
  kind: v.picklist(["attack", "extra", "area", "ongoing", "unknown"]),
  overkill: v.optional(whole(0, LIMITS.number)),
  message: v.optional(ShortText),
  critical: v.boolean(),
  types: listOf(ShortText),
  whisper: v.optional(listOf(ShortText)),
}) satisfies v.GenericSchema<DamageReport>;

/** Reported damage as an attack that has hit. Gives undefined for damage that gets no location. */
export function readDamage(report: DamageReport): Attack | undefined {
  if (report.kind !== "attack" || report.amount === 0) return undefined;
  const victim = findToken(report.victim) ?? tokenOf(requireActor(report.victim));
  if (!victim) return undefined;

  // An attacker who has left the scene since the roll does not make the wound go away.
  const named = findToken(report.attacker);
  const actor = named?.actor ?? findActor(report.attacker);
  const aim = aimOf(actor);
  return {
    actor,
    token: named ?? (actor && tokenOf(actor)),
    weapon: { ...blankWeapon(currentRuleset(), actor), name: report.weapon ?? "", damageTypes: report.types },
    rolls: [{ roll: report.amount, damage: String(report.amount), targets: [victim.uuid] }],
    // Damage may be applied long after its roll, so an aim at somebody else is meant for a later attack.
    aim: aim?.target === victim.uuid ? aim : undefined,
    dealt: { critical: report.critical },
  };
}
