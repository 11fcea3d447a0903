import { BLEEDING, DEAD, MAIMED, STUNNED, UNCONSCIOUS } from "../../conditions/condition.ts";
import { numberOf } from "../../values/field.ts";
import { DEFAULT_AFTERMATH, DEFAULT_AREA, DEFAULT_ATTACK, DEFAULT_BODY, DEFAULT_DAMAGE } from "../../defaults.ts";
import { pool } from "../../health/pool.ts";
import type { Ruleset } from "../../ruleset.ts";
import { armourOver, BODY, RULESET_ID } from "./body.ts";
import { ATTACK_FIELDS, type AttackValues, type Options, OPTIONS } from "./fields.ts";
import { injure } from "./injure.ts";
import { odds } from "./odds.ts";
import { locateHits } from "./locate-hits.ts";
import { behindCover, CALLED_IN_2020, coverAgainst, dealsFullDamage, fireOf, roundsAt } from "./to-hit.ts";
import { describeWounds, DYING, isStabilised, saveOn, turnSave } from "./wounds.ts";

const AUTO_TARGETS = 10;

/** The formula with every die at its highest face. */
function atMost(formula: string): string {
  return formula.replace(/(\d*)d(\d+)[\w<>=]*/gi, (_, count: string, faces: string) =>
    String(Number(count || 1) * Number(faces)),
  );
}

export const fuzionRuleset: Ruleset<AttackValues, Options, typeof RULESET_ID> = {
  id: RULESET_ID,
  trigger: "attackRoll",
  turnUnit: "turns",
  turnSeconds: 6,
  unit: "m",
  options: OPTIONS,
  stats: [
    { id: "hits", resource: { max: "maxHits" } },
    { id: "maxHits" },
    { id: "bodyModifier", initial: 0 },
    { id: "body", rare: true },
    ...["head", "torso", "right-arm", "left-arm", "right-leg", "left-leg"].map((zone) => ({
      id: `armour-${zone}`,
      initial: 0,
      part: zone,
    })),
  ],
  conditions: [DEAD, UNCONSCIOUS, STUNNED, MAIMED, BLEEDING, DYING],
  plans: [BODY],

  body: {
    ...DEFAULT_BODY,
    fitPlan: (plan, { edition }) =>
      edition === "2020"
        ? {
            ...plan,
            parts: plan.parts.map((part) => (part.aim === undefined ? part : { ...part, aim: CALLED_IN_2020 })),
          }
        : plan,
    statsFor: (_, part) => armourOver(part),
  },
  attack: {
    ...DEFAULT_ATTACK,
    fields: ATTACK_FIELDS,
    volley: (values) => ({
      shots: fireOf(values) === "semi" ? numberOf(values, "shots") : 1,
      targets: fireOf(values) === "auto" ? Math.min(numberOf(values, "rounds"), AUTO_TARGETS) : 1,
    }),
    mostHits(shot) {
      const fire = fireOf(shot.values);
      if (fire === "auto") return roundsAt(shot);
      return fire === "burst" ? 3 : 1;
    },
    readRoll({ total, dice }) {
      const [die] = dice;
      if (dice.length !== 1 || !die) return undefined;
      const { faces, results } = die;
      // A d10 has more results only where it exploded.
      const isD10 = faces === 10 && results.slice(0, -1).every((result) => result === 10);
      if (!isD10 && !(faces === 6 && results.length === 3)) return undefined;
      const roll = results.reduce((sum, result) => sum + result, 0);
      // It is one shot, unless an aim that was kept says that it is one of several.
      const fired = { fire: "semi", shots: 1 } as const;
      // Whatever the formula adds is the whole base, so the sheet's numbers must not count again.
      return { roll, values: { ...fired, ...(total !== roll && { ref: total - roll, skill: 0, accuracy: 0 }) } };
    },
    isMelee: ({ melee }) => melee === true,
    coverAgainst,
    odds,
    locateHits,
    rollNotes: ["fuzion.roll"],
    switches: (shot, plan, part) =>
      (part ? [part] : plan.parts).some((each) => behindCover(shot, each)) ? ["coverPower"] : [],
  },
  damage: {
    ...DEFAULT_DAMAGE,
    roll: (shot, formula, dice) => dice("damage", dealsFullDamage(shot.values) ? atMost(formula) : formula),
    injure,
  },
  area: DEFAULT_AREA,
  saves: {
    dice: { formula: "1d10", direction: "under" },
    stats: ["body", "stun", "death"],
    on: saveOn,
  },
  health: pool("hits", "maxHits"),
  aftermath: {
    ...DEFAULT_AFTERMATH,
    derived: ({ stat, conditions }) =>
      stat("hits") <= 0 && !conditions.some(({ condition }) => condition === "dead")
        ? [{ condition: "unconscious" }]
        : [],
    describe: describeWounds,
    healed: (victim, { condition }, before) => condition === DYING.id && isStabilised(victim, before),
    turnSave,
  },
};
