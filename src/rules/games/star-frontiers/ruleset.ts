import { bareSituation } from "../../bare.ts";
import { isMachine } from "../../body/body-plan.ts";
import {
  BLEEDING,
  DAZED,
  DEAD,
  DROPPED,
  ENTANGLED,
  INCAPACITATED,
  NUMBED,
  PRONE,
  UNCONSCIOUS,
  WINDED,
} from "../../conditions/condition.ts";
import { given, numberOf } from "../../values/field.ts";
import { PERCENTILE_SAVES, readPercentile } from "../../dice/percentile.ts";
import {
  DEFAULT_AFTERMATH,
  DEFAULT_AREA,
  DEFAULT_ATTACK,
  DEFAULT_BODY,
  DEFAULT_DAMAGE,
  DEFAULT_SAVES,
} from "../../defaults.ts";
import { pool } from "../../health/pool.ts";
import type { Ruleset } from "../../ruleset.ts";
import { type Text, text } from "../../values/text.ts";
import { HUMAN, PLANS, RULESET_ID } from "./bodies.ts";
import { handInUse, movement, situationalModifiers } from "./circumstances.ts";
import { effectsOn, NOT_LETHAL, type TableEffect } from "./effects.ts";
import { ATTACK_FIELDS, type AttackValues, DAMAGE_KINDS, type Options, OPTIONS } from "./fields.ts";
import { hasEightLegs, injure, rollDamage, wingBehind } from "./injure.ts";
import { odds } from "./odds.ts";
import { isGrenade, specialOf } from "./special-weapons.ts";
import { locateHits } from "./locate-hits.ts";
import { coverAgainst } from "./to-hit.ts";

const BURST_TARGETS = 5;

/** The percentage of an unskilled shooter's hits that land on the head or torso. */
function lethalShare(digit: "tens" | "ones", chance: number): number {
  const { hit, parts } = odds(bareSituation(HUMAN, { values: { chance } }, { digit }));
  const lethal = HUMAN.parts.filter(({ like }) => !NOT_LETHAL.includes(like));
  return Math.round((100 * lethal.reduce((sum, { id }) => sum + (parts[id]?.unaimed ?? 0), 0)) / hit);
}

function lethalShares(): Record<string, number> {
  return {
    tens35: lethalShare("tens", 35),
    ones35: lethalShare("ones", 35),
    tens70: lethalShare("tens", 70),
    ones70: lethalShare("ones", 70),
  };
}

/** An effect with the kind of hit that brings it, in terms of the victim's Stamina and without its number. */
function threatText(condition: string, threshold: TableEffect["threshold"]): Text {
  const name = text(`condition.${condition}.name`);
  if (typeof threshold === "string") return text(`starFrontiers.threat.${threshold}`, { name });
  return "over" in threshold
    ? text("starFrontiers.threat.over", { name, percent: threshold.over })
    : text("starFrontiers.threat.from", { name, percent: threshold.from });
}

export const starFrontiersRuleset: Ruleset<AttackValues, Options, typeof RULESET_ID> = {
  id: RULESET_ID,
  trigger: "attackRoll",
  turnUnit: "turns",
  turnSeconds: 6,
  unit: "m",
  options: OPTIONS.map((option) => (option.id === "digit" ? { ...option, figures: lethalShares } : option)),
  stats: [
    { id: "stamina", resource: { max: "maxStamina" } },
    { id: "maxStamina" },
    { id: "str" },
    { id: "dex" },
    { id: "rs" },
  ],
  conditions: [
    DEAD,
    UNCONSCIOUS,
    INCAPACITATED,
    DAZED,
    WINDED,
    PRONE,
    {
      id: "coma",
      status: "unconscious",
      resembles: true,
      remedy: "treat",
      stops: true,
      forbids: ["stand-up", "pick-up", "wake"],
      pausedBy: "freeze-field",
    },
    NUMBED,
    ENTANGLED,
    { id: "cannot-glide" },
    { id: "knocked-back", event: true },
    DROPPED,
    { id: "badly-hurt", quiet: true },
    { id: "lasting-injury", quiet: true },
    BLEEDING,
  ],
  plans: PLANS,

  body: {
    ...DEFAULT_BODY,
    examplePlan: "sathar",
    threats(part, options) {
      // A lasting injury is decided after the fight, and is no reason to pick a part.
      const effects = effectsOn(part, options).filter(({ option }) => option !== "lastingInjuries");
      const names = effects.map(({ condition, threshold }) => threatText(condition, threshold));
      return NOT_LETHAL.includes(part.like) ? names : [text("starFrontiers.lethal"), ...names];
    },
    disarming: ["hand", "arm"],
  },
  attack: {
    ...DEFAULT_ATTACK,
    fields: ATTACK_FIELDS,
    volley: (values) =>
      values.burst === true
        ? { shots: 1, targets: BURST_TARGETS }
        : { shots: numberOf(values, "shots", 1), targets: 1 },
    readRoll(plain) {
      const { roll, chance } = readPercentile(plain) ?? {};
      return roll === undefined ? undefined : { roll, values: given({ chance, isBare: chance === undefined }) };
    },
    situationalModifiers,
    handInUse,
    // A grenade that was thrown has left the hand.
    isHeld: (values) => !isGrenade(values),
    isMelee: ({ melee }) => melee === true,
    coverAgainst,
    odds,
    locateHits,
    rollNotes: ["starFrontiers.roll", "starFrontiers.modifiedRoll"],
    switches(shot, plan, part) {
      const matters = {
        itemPenalty: shot.values.atItem === true,
        flanked: shot.cover.length > 0 && shot.values.melee !== true,
        wing: part && wingBehind(plan, part),
        fromBehind: part && hasEightLegs(plan, part),
      };
      return Object.entries(matters).flatMap(([id, yes]) => (yes ? [id] : []));
    },
  },
  damage: {
    ...DEFAULT_DAMAGE,
    kinds: DAMAGE_KINDS,
    roll: rollDamage,
    afflictsAnyway: ({ values }) => values.knockout === true,
    injure,
  },
  area: { ...DEFAULT_AREA, hurtOf: specialOf },
  saves: { ...DEFAULT_SAVES, dice: PERCENTILE_SAVES, stats: ["rs", "stamina", "maxStamina", "str", "dex"] },
  health: pool("stamina", "maxStamina"),
  aftermath: {
    ...DEFAULT_AFTERMATH,
    derived({ plan, stat, conditions }) {
      const spared = isMachine(plan) || conditions.some(({ condition }) => condition === "dead");
      return !spared && stat("stamina") <= 0 ? [{ condition: "unconscious" }] : [];
    },
    diesOfWounds: ({ plan, stat }) => stat("stamina") < (isMachine(plan) ? 1 : 0),
    healed({ stat }, { condition }, before) {
      if (before && stat("stamina") <= before.stat("stamina")) return false;
      if (condition === "dead") return stat("stamina") > 0;
      return ["incapacitated", "cannot-glide"].includes(condition) && stat("stamina") >= stat("maxStamina");
    },
    cures: [
      { id: "biocort", amount: "10" },
      { id: "surgery", amount: "20" },
      { id: "rest", amount: "1" },
      { id: "hospital", amount: "20" },
    ],
    movement,
    lasting: {
      from: "badly-hurt",
      to: "lasting-injury",
      formula: "1d10",
      upTo: 1,
      penalty: -5,
      amputates: ({ stat }, penalty) => -2 * penalty > stat("maxStamina"),
    },
  },
};
