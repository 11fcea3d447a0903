import { DEAD, MAIMED, STUNNED, UNCONSCIOUS } from "../../conditions/condition.ts";
import { numberOf } from "../../values/field.ts";
import type { Ruleset } from "../../ruleset.ts";
import { text } from "../../values/text.ts";
import { armourOver, BODY, RULESET_ID } from "./body.ts";
import { ATTACK_FIELDS, type AttackValues, type Options, OPTIONS } from "./fields.ts";
import { injure } from "./injure.ts";
import { odds } from "./odds.ts";
import { locateHits } from "./locate-hits.ts";
import { behindCover, CALLED_IN_2020, coverAgainst, dealsFullDamage, fireOf, roundsAt } from "./to-hit.ts";
import { describeWounds, saveOn } from "./wounds.ts";

const AUTO_TARGETS = 10;

/** The formula with every die at its highest face. */
function atMost(formula: string): string {
  return formula.replace(/(\d*)d(\d+)[\w<>=]*/gi, (_, count: string, faces: string) =>
    String(Number(count || 1) * Number(faces)),
  );
}

export const fuzionRuleset: Ruleset<AttackValues, Options> = {
  id: RULESET_ID,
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
  mainResource: "hits",
  turnSeconds: 6,
  turnUnit: "turns",
  trigger: "attackRoll",
  anatomy: "rules",
  unit: "m",
  saves: { formula: "1d10", direction: "under" },
  saveStats: ["body", "stun", "death"],
  saveOn,
  attackFields: ATTACK_FIELDS,
  conditions: [DEAD, UNCONSCIOUS, STUNNED, MAIMED],
  plans: [BODY],
  fitPlan: (plan, { edition }) =>
    edition === "2020"
      ? { ...plan, parts: plan.parts.map((part) => (part.aim === undefined ? part : { ...part, aim: CALLED_IN_2020 })) }
      : plan,

  volley: (values) => ({
    shots: fireOf(values) === "semi" ? numberOf(values, "shots") : 1,
    targets: fireOf(values) === "auto" ? Math.min(numberOf(values, "rounds"), AUTO_TARGETS) : 1,
  }),
  mostHits: (shot) => (fireOf(shot.values) === "auto" ? roundsAt(shot) : fireOf(shot.values) === "burst" ? 3 : 1),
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
  threats: ({ multiplier }) => (multiplier === 1 ? [] : [text("fuzion.threat", { multiplier })]),
  rollDamage: (shot, formula, dice) => dice("damage", dealsFullDamage(shot.values) ? atMost(formula) : formula),
  injure,
  statsFor: (_, part) => armourOver(part),
  derived: ({ stat, conditions }) =>
    stat("hits") <= 0 && !conditions.some(({ condition }) => condition === "dead")
      ? [{ condition: "unconscious" }]
      : [],
  healed: () => false,
  describe: describeWounds,
};
