import type { ActorDoc } from "../../foundry/documents.ts";
import { hasFlag } from "../../foundry/flags.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { planOf } from "../../adapters/body.ts";
import { attributeOf, holderOf } from "../../adapters/stats.ts";
import type { BodyPlan } from "../../rules/body/body-plan.ts";
import { ifKnown } from "../../rules/values/field.ts";
import type { Creature, WoundCount } from "../../rules/ruleset.ts";
import { countedWounds, mainResourceOf } from "../creature/health.ts";
import { historyOf } from "./sheet.ts";

export interface Wound {
  amount: number;
  severity: "light" | "serious" | "grave";
  /** Present where the rules count each part's wounds. */
  counted?: WoundCount;
}

/** A replay of part of the log, to be read in place of the sheet. */
interface Replayed {
  victim: Creature;
  wounds: Record<string, number>;
}

/** The least share of the main track's maximum that makes a wound serious, and grave. */
export const SEVERE_SHARES = { serious: 0.2, grave: 0.5 };

/** Stands in for the wounds that cripple, while a number for that is lacking. */
const USUAL_CRIPPLE = 4;

/** The hurt parts by id. Where the rules count wounds by part, those tracks are the truth, and otherwise the log is. */
export function woundsOf(actor: ActorDoc, plan?: BodyPlan, replayed?: Replayed): Map<string, Wound> {
  const ruleset = currentRuleset();
  const wounds = new Map<string, Wound>();
  const note = (part: string, amount: number, serious: number, grave: number, counted?: WoundCount): void => {
    const severity = amount >= grave ? "grave" : amount >= serious ? "serious" : "light";
    if (amount > 0) wounds.set(part, { amount, severity, ...(counted && { counted }) });
  };
  if (ruleset.woundCount) {
    for (const [part, counted] of countedWounds(
      ruleset,
      actor,
      plan ?? planOf(ruleset, actor).plan,
      replayed?.victim,
    )) {
      const { count, cripple = USUAL_CRIPPLE } = counted;
      note(part, count, Math.max(2, cripple / 2), cripple, counted);
    }
    return wounds;
  }
  const holder = ifKnown(() => holderOf(actor, attributeOf(actor, ruleset.mainResource)));
  const max = holder && hasFlag(holder, "log") ? mainResourceOf(ruleset, actor)?.max : undefined;
  if (max === undefined) return wounds;
  // Healing leaves fractions, and 7.5 may have come out as 7.4999999.
  const taken = replayed?.wounds ?? ifKnown(() => historyOf(ruleset, actor).end.wounds);
  for (const [part, amount] of Object.entries(taken ?? {}))
    note(part, Math.round(amount + 1e-7), max * SEVERE_SHARES.serious, max * SEVERE_SHARES.grave);
  return wounds;
}
