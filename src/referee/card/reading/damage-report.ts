import * as v from "valibot";
import type { DamageReport } from "../../../adapters/adapter.ts";
import { listOf, ShortText, whole } from "../../../rules/values/input.ts";
import { LIMITS, shortened } from "../../../rules/values/limits.ts";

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
  appliedFrom: v.optional(ShortText),
  critical: v.boolean(),
  types: listOf(ShortText),
  whisper: v.optional(listOf(ShortText)),
}) satisfies v.GenericSchema<DamageReport>;
