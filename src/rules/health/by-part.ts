import { type Part, WHOLE_BODY } from "../body/body-plan.ts";
import type { Creature, Health } from "../ruleset.ts";
import { ifKnown } from "../values/field.ts";
import { text } from "../values/text.ts";
import { type HealthLeft, severityOf, type Wound, type WoundCount } from "./health.ts";

/** Stands in for the wounds that cripple, while a number for that is lacking. */
const USUAL_CRIPPLE = 4;

interface Counting extends Pick<Health, "resource" | "maximum" | "taken" | "heal" | "canHeal"> {
  /** Undefined for a part that has no count of its own. */
  count: (victim: Creature, part: Part) => WoundCount | undefined;
}

/** Health as a count of wounds on each part, which hits raise. */
export function countsByPart({ count: countOn, ...rules }: Counting): Health {
  const countsOf = (creature: Creature): { part: string; counted: WoundCount }[] =>
    creature.plan.parts.flatMap((part) => {
      const counted = ifKnown(() => countOn(creature, part));
      return counted ? { part: part.id, counted } : [];
    });

  return {
    ...rules,
    maxStat: undefined,
    woundsIn: "resources",
    left(creature): HealthLeft | undefined {
      const vitals = countsOf(creature).flatMap(({ part, counted: { count, maim, isVital } }) =>
        isVital && maim ? { part, now: maim - count, max: maim } : [],
      );
      return vitals.sort((a, b) => a.now / a.max - b.now / b.max)[0];
    },
    wounds(creature): Map<string, Wound> {
      const wounds = new Map<string, Wound>();
      for (const { part, counted } of countsOf(creature)) {
        const { count, cripple = USUAL_CRIPPLE } = counted;
        // Where 6 wounds cripple, 3 are serious and 6 are grave. A single wound is never serious.
        const severity = severityOf(count, { serious: Math.max(2, cripple / 2), grave: cripple });
        if (count > 0) wounds.set(part, { amount: count, severity, counted });
      }
      return wounds;
    },
    spreads: [
      ["", text("heal.worst")],
      [WHOLE_BODY, text("heal.each")],
    ],
  };
}
