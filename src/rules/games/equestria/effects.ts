import { numberOf } from "../../values/field.ts";
import type { InflictedCondition, Consequence, Duration, Save } from "../../damage/injury.ts";
import { text, type Text } from "../../values/text.ts";
import type { DamageContext } from "./fields.ts";
import { FUMBLE, MFD } from "./mfd.ts";
import { woundResource } from "./own-parts.ts";
import { save } from "./saves.ts";
import { aimSteps } from "./to-hit.ts";
import { isLevitated, weaponInHand } from "./weapons.ts";
import { BLINDING_WOUNDS, cripples, disabled, maims, poolOf, suffers } from "./wounds.ts";

const DISARM_PERCENT_A_WOUND = 5;

const turns = (count: number | string): Duration => ({ formula: String(count), unit: "turns" });
const minutes = (count: number): Duration => ({ formula: String(count), unit: "minutes" });

/** A consequence whose key is the first condition that it brings. */
export function bring(reason: Text, brings: [InflictedCondition, ...InflictedCondition[]], save?: Save): Consequence {
  return { key: brings[0].condition, reason, brings, ...(save && { save }) };
}

/** What a hit of so many wounds does to each kind of part, besides what follows from the wounds' total. */
export const EFFECTS: Partial<Record<string, (context: DamageContext, wounds: number) => (Consequence | false)[]>> = {
  arm(context, wounds) {
    const percent = Math.min(100, DISARM_PERCENT_A_WOUND * wounds);
    const grip = { stat: "grip", chance: 100 - percent };
    return [
      wounds > 0 &&
        weaponInHand(context) !== undefined &&
        bring(text("equestria.reason.arm", { percent }), [{ condition: "disarmed" }], grip),
    ];
  },

  horn(context, wounds) {
    const { victim, part } = context;
    const isLost = wounds > 0 && maims(victim, part, victim.stat(woundResource(victim.plan, part)) + wounds);
    return [
      bring(text("equestria.reason.horn"), [{ condition: "spell-disrupted" }]),
      isLost &&
        isLevitated(weaponInHand(context)?.values ?? {}) &&
        bring(text("equestria.refusal.horn"), [{ condition: "disarmed" }]),
    ];
  },

  wing: ({ shot, victim, part, isAloft }, wounds) => [
    (isAloft === true || shot.values.wings === "flying") &&
      wounds > 0 &&
      disabled(victim, "wing") === 0 &&
      cripples(victim, part, victim.stat(woundResource(victim.plan, part)) + wounds) &&
      bring(text("equestria.reason.wing"), [{ condition: "falling" }]),
  ],

  eye: ({ victim, part }, wounds) => [
    wounds >= BLINDING_WOUNDS &&
      bring(text("equestria.reason.eye", { wounds }), [
        { condition: "blinded", duration: minutes(30), sequel: { condition: "lost-eye" } },
        { condition: "crippled", part: poolOf(victim.plan, part).id },
        { condition: "incapacitated" },
        {
          condition: "agony",
          duration: turns(2),
          sequel: { condition: "unconscious", save: save(victim, "endurance", MFD.half) },
        },
      ]),
  ],

  ear({ victim, location, part, shot }) {
    const steps = numberOf(location.values ?? {}, "steps", aimSteps(part, shot.values));
    const condition = suffers(victim, "hard-of-hearing", "deaf") ? "deaf" : "hard-of-hearing";
    const duration = turns("1d4");
    const disoriented = { condition: "disoriented", duration };
    return [
      {
        ...bring(
          text("equestria.reason.ear"),
          [{ condition, duration }, disoriented],
          save(victim, "endurance", steps),
        ),
        // Applying this hit may change `condition`, and the key has to outlast that.
        key: "ear",
        fumble: { from: FUMBLE, brings: [{ condition }, disoriented] },
      },
    ];
  },

  heart({ victim, part }, wounds) {
    const arrest = (duration: Duration): [InflictedCondition, InflictedCondition] => [
      {
        condition: "cardiac-arrest",
        duration,
        ...(duration.unit === "turns" && { byRounds: true }),
        sequel: { condition: "dead" },
      },
      { condition: "unconscious" },
    ];
    return [
      cripples(victim, part, wounds) && {
        ...bring(
          text("equestria.reason.heart", { wounds }),
          arrest(minutes(2)),
          save(victim, "endurance", MFD.quarter),
        ),
        fumble: { from: FUMBLE, brings: arrest(turns(1)) },
      },
    ];
  },

  genitals({ victim, part }, wounds) {
    const stunned = { condition: "stunned", duration: turns(wounds) };
    if (maims(victim, part, wounds)) {
      return [bring(text("equestria.reason.maims", { wounds }), [{ condition: "maimed", part: part.id }, stunned])];
    }
    return [
      wounds > 0 && bring(text("equestria.reason.genitals"), [stunned], save(victim, "endurance", MFD.half)),
      cripples(victim, part, wounds) &&
        bring(text("equestria.reason.cripples", { wounds }), [{ condition: "reeling", duration: turns(1) }]),
    ];
  },

  "cutie-mark": ({ victim, part }, wounds) => [
    maims(victim, part, wounds) &&
      bring(text("equestria.reason.maims", { wounds }), [{ condition: "maimed", part: part.id }]),
  ],
};
