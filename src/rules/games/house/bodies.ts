import { BodyPlan } from "../../body/body-plan.ts";
import { type PartEffect, USUAL_SAVE } from "../../damage/effects.ts";
import { robot, starter } from "../../body/starters.ts";

export const RULESET_ID = "house";

type Effects = Record<"head" | "trunk" | "arm" | "leg", PartEffect[]>;

/** The example effects: a heavy hit or a critical brings a condition, unless the victim saves. */
function effects(save: PartEffect["save"]): Effects {
  const round = { formula: "1", unit: "rounds" } as const;
  const heavy = { from: 25, orCritical: true } as const;
  return {
    head: [
      { threshold: heavy, save, condition: "stunned", duration: round },
      { threshold: { from: 50 }, save, condition: "unconscious", duration: { formula: "1d10", unit: "minutes" } },
    ],
    trunk: [{ threshold: { ...heavy, from: 40 }, save, condition: "winded", duration: round }],
    arm: [{ threshold: heavy, save, condition: "dropped" }],
    leg: [{ threshold: heavy, save, condition: "prone" }],
  };
}

const D20 = effects({ formula: `1d20 + ${USUAL_SAVE}`, direction: "over", against: 11 });
const D100 = effects({ formula: "1d100", direction: "under", against: 50 });

// prettier-ignore
export const PLANS: [BodyPlan, ...BodyPlan[]] = [
  starter(RULESET_ID, "d20-humanoid", 1, [
    ["left-leg", "leg", "leg", 2, -2, ...D20.leg],
    ["right-leg", "leg", "leg", 4, -2, ...D20.leg],
    ["abdomen", "abdomen", "abdomen", 8, -2, ...D20.trunk],
    ["chest", "chest", "chest", 14, -1, ...D20.trunk],
    ["left-arm", "arm", "arm", 16, -3, ...D20.arm],
    ["right-arm", "arm", "arm", 18, -3, ...D20.arm],
    ["head", "head", "head", 20, -5, ...D20.head],
  ]),
  starter(RULESET_ID, "d100-humanoid", 1, [
    ["head", "head", "head", 9, -25, ...D100.head],
    ["chest", "chest", "chest", 38, -5, ...D100.trunk],
    ["abdomen", "abdomen", "abdomen", 56, -10, ...D100.trunk],
    ["right-arm", "arm", "arm", 64, -15, ...D100.arm],
    ["right-hand", "hand", "arm", 66, -30, ...D100.arm],
    ["left-arm", "arm", "arm", 74, -15, ...D100.arm],
    ["left-hand", "hand", "arm", 76, -30, ...D100.arm],
    ["right-leg", "leg", "leg", 88, -10, ...D100.leg],
    ["left-leg", "leg", "leg", 100, -10, ...D100.leg],
  ], "human"),
  starter(RULESET_ID, "beast", 1, [
    ["tail", "tail", "abdomen", 1, -4],
    ["left-hindleg", "leg", "leg", 3, -2, ...D20.leg],
    ["right-hindleg", "leg", "leg", 5, -2, ...D20.leg],
    ["torso", "torso", "chest", 13, -1, ...D20.trunk],
    ["left-foreleg", "leg", "leg", 15, -2, ...D20.leg],
    ["right-foreleg", "leg", "leg", 17, -2, ...D20.leg],
    ["head", "head", "head", 20, -4, ...D20.head],
  ], "beast"),
  robot(RULESET_ID, 1, [2, 10, 12, 14, 16, 18, 20], 2, "rounds"),
];
