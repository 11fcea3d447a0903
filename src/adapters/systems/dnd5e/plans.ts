import type { PartEffect } from "../../../rules/damage/effects.ts";
import { ATTACKERS_TURN, creaturePlans, ONE_ROUND, systemSave, UNTIL_HEALED, when } from "../creature-plans.ts";

// After a change here, run `npm run simulate` and put its figures in docs/dev/effect-rates.md.

const ATTACKERS_DC = "8 + @attacker.prof + max(@attacker.abilities.str.mod, @attacker.abilities.dex.mod)";
/** The cap keeps a save within everybody's reach at high levels. */
const DAMAGE_DC = "min(18, 10 + floor(@damage / 4))";

type Brings = Omit<PartEffect, "threshold">;

const calledShot = (ability: string, brings: Brings): PartEffect => ({
  ...when("aimed"),
  save: systemSave(ability, ATTACKERS_DC),
  ...brings,
});

const critical = (brings: Brings): PartEffect => ({ ...when("critical"), ...brings });

/** It has no save, or the GM would roll one for a monster that is already dead. */
const lingering = (brings: Brings): PartEffect => ({ ...when("critical", "fells"), ...brings });

const CONSTITUTION = systemSave("con", DAMAGE_DC);

/** To somebody who can shrug off the critical, 1d4 is not worth a save. */
const BLEEDS: PartEffect = {
  threshold: { from: 25 },
  requires: [{ kind: "critical" }, { kind: "damageType", anyOf: ["piercing", "slashing"] }],
  save: CONSTITUTION,
  condition: "bleeding",
  ongoing: { formula: "1d4" },
  duration: { formula: "2", unit: "rounds" },
};

const LAMED = lingering({ condition: "numbed", duration: UNTIL_HEALED });
const NUMBED = critical({ condition: "numbed", duration: ONE_ROUND });
const SICK = lingering({ condition: "status:poisoned", duration: UNTIL_HEALED });

export const DND5E_PLANS = creaturePlans(
  {
    head: {
      aim: -2,
      effects: [
        calledShot("con", { condition: "status:blinded", duration: ATTACKERS_TURN }),
        critical({ save: CONSTITUTION, condition: "stunned", duration: ONE_ROUND }),
        lingering({ condition: "status:deafened", duration: { until: "longRest" } }),
      ],
    },
    chest: { effects: [BLEEDS] },
    abdomen: {
      aim: 0,
      effects: [calledShot("con", { condition: "status:poisoned", duration: ONE_ROUND }), BLEEDS, SICK],
    },
    frame: { effects: [critical({ save: systemSave("str", DAMAGE_DC), condition: "prone" })] },
    arm: { aim: 0, effects: [calledShot("str", { condition: "dropped" }), NUMBED, LAMED] },
    leg: { aim: 0, effects: [calledShot("dex", { condition: "prone" }), critical({ condition: "prone" }), LAMED] },
    limb: { aim: 0, effects: [calledShot("con", { condition: "numbed", duration: ATTACKERS_TURN }), NUMBED, LAMED] },
  },
  { aimsWithDisadvantage: true },
);
