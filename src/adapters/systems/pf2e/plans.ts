import type { PartEffect } from "../../../rules/damage/effects.ts";
import { ATTACKERS_TURN, creaturePlans, ONE_ROUND, systemSave, UNTIL_HEALED, when } from "../creature-plans.ts";

// After a change here, run `npm run simulate` and put its figures in docs/dev/effect-rates.md.

/** The adapter reads 11 as the ordinary DC for the victim's level. */
const HARD = 13;
const FORTITUDE = systemSave("fortitude", HARD);
const REFLEX = systemSave("reflex", HARD);

/** Criticals are common in this game, so only one that takes a quarter of the maximum counts. */
const HEAVY_CRITICAL = { ...when("critical"), threshold: { from: 25 } };

/** One condition by degrees: from a called shot, from a heavy critical, and from the critical that fells. */
function impairs(slug: string): PartEffect[] {
  const condition = `status:${slug}`;
  return [
    { ...when("aimed"), condition, value: 1, duration: ATTACKERS_TURN },
    { ...HEAVY_CRITICAL, save: FORTITUDE, condition, value: 2, duration: ONE_ROUND },
    { ...when("critical", "fells"), condition, value: 1, duration: UNTIL_HEALED },
  ];
}

const CALLED_CRITICAL = when("aimed", "critical");
const OFF_GUARD = { ...HEAVY_CRITICAL, condition: "status:off-guard", duration: ONE_ROUND };

// Nothing here bleeds: persistent damage on somebody who is dying would kill them.
export const PF2E_PLANS = creaturePlans({
  head: {
    aim: -4,
    effects: [
      ...impairs("stupefied"),
      { ...CALLED_CRITICAL, save: FORTITUDE, condition: "status:slowed", value: 1, duration: ONE_ROUND },
    ],
  },
  chest: { effects: [OFF_GUARD] },
  abdomen: { aim: -4, effects: impairs("sickened") },
  frame: { effects: [OFF_GUARD] },
  arm: { aim: -2, effects: [...impairs("enfeebled"), { ...CALLED_CRITICAL, save: REFLEX, condition: "dropped" }] },
  leg: { aim: -2, effects: [...impairs("clumsy"), { ...CALLED_CRITICAL, save: REFLEX, condition: "prone" }] },
  limb: { aim: -2, effects: impairs("enfeebled") },
});
