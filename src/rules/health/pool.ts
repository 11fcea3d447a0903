import type { Health } from "../ruleset.ts";
import { ifKnown } from "../values/field.ts";
import { text } from "../values/text.ts";
import { severityOf, type Wound } from "./health.ts";

/** The least share of the maximum that makes a wound serious, and grave: 10 and 25 of 50 Stamina. */
export const SEVERE_SHARES = { serious: 0.2, grave: 0.5 };

/** Healing leaves fractions, and 7.5 may have come out as 7.4999999. */
const rounded = (taken: number): number => Math.round(taken + 1e-7);

/** Health as one number that hits lower, such as hit points. */
export function pool(resource: string, maxStat: string): Health {
  return {
    resource,
    maxStat,
    woundsIn: "log",
    left: ({ stat }) => ifKnown(() => ({ now: stat(resource), max: stat(maxStat) })),
    wounds({ stat }, logged): Map<string, Wound> {
      const wounds = new Map<string, Wound>();
      const max = ifKnown(() => stat(maxStat));
      if (max === undefined) return wounds;
      const least = { serious: max * SEVERE_SHARES.serious, grave: max * SEVERE_SHARES.grave };
      for (const [part, taken] of Object.entries(logged())) {
        const amount = rounded(taken);
        if (amount > 0) wounds.set(part, { amount, severity: severityOf(amount, least) });
      }
      return wounds;
    },
    maximum: ({ stat }) => stat(maxStat),
    taken: ({ woundOn }, { id }) => rounded(woundOn?.(id) ?? 0),
    heal: (_patient, amount) => [{ resource, by: amount }],
    spreads: [["", text("heal.allAlike")]],
    canHeal: () => true,
  };
}
