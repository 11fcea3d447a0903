import * as v from "valibot";
import { bareShot, bareSituation, bareCreature } from "../../bare.ts";
import { findPart, partsAt } from "../../body/body-plan.ts";
import { injuryOf } from "../../damage/hurt.ts";
import { Duration, stepFrom, woundOf, timed } from "../../damage/injury.ts";
import { checkInput, whole } from "../../values/input.ts";
import { rulesetById } from "../../rulesets.ts";
import { HUMAN, PLANS, RULESET_ID, YAZIRIAN } from "./bodies.ts";
import { digitOf, inReach } from "./bump.ts";
import { odds } from "./odds.ts";
import { starFrontiersRuleset } from "./ruleset.ts";

export interface LocateOptions {
  /** Which digit of the roll names the area. The default is the tens. */
  digit?: "tens" | "ones";
  /** Whether a bump may pass between areas 9 and 0. */
  wrap?: boolean;
}

export interface StarFrontiersConsequence {
  condition: string;
  save?: { stat: string; chance: number };
  duration?: Duration;
}

export interface StarFrontiersRules {
  /** `choices` are in reach and exposed, in the order of the areas; empty when cover takes the shot. */
  locate(
    shot: { roll: number; skill: number; exposed?: readonly string[] },
    options?: LocateOptions,
  ): { rolled: string; choices: string[] };
  /** `damage` is what armour left; the `stamina` returned is what the target has left. */
  injure(
    hit: {
      part: string;
      damage: number;
      bodyPlan?: string;
      target: { stamina: number; maxStamina: number; str: number; dex: number; rs: number };
    },
    options?: { criticals?: boolean },
  ): { stamina: number; consequences: StarFrontiersConsequence[] };
  /** Exact, from 0 to 1: that the body is hit, and that the shooter can pick each part. */
  odds(
    shot: { chance: number; skill: number; exposed?: readonly string[]; aim?: string; steady?: boolean },
    options?: LocateOptions,
  ): { hit: number; parts: Record<string, number> };
}

const PartId = v.picklist(YAZIRIAN.parts.map(({ id }) => id));
const Options = v.object({
  digit: v.optional(v.picklist(["tens", "ones"]), "tens"),
  wrap: v.optional(v.boolean(), false),
});
const reach = { skill: whole(0), exposed: v.optional(v.array(PartId)) };
const Located = v.object({ roll: whole(0, 100), ...reach });
const Chanced = v.object({
  chance: whole(),
  ...reach,
  aim: v.optional(PartId),
  steady: v.optional(v.boolean(), false),
});
const Hit = v.object({
  part: v.string(),
  damage: whole(0),
  bodyPlan: v.optional(v.picklist(PLANS.map(({ id }) => id)), HUMAN.id),
  target: v.object({ stamina: whole(), maxStamina: whole(1), str: whole(0), dex: whole(0), rs: whole(0) }),
});

export const starFrontiers: StarFrontiersRules = {
  locate(input, settings = {}) {
    const { roll, skill, exposed } = checkInput("starFrontiers.locate", Located, input);
    const options = checkInput("starFrontiers.locate", Options, settings);
    const area = digitOf(roll, options);
    const reached = inReach(HUMAN, area, skill, options).map(({ id }) => id);
    return {
      rolled: partsAt(HUMAN, area)[0]?.id ?? "",
      choices: reached.filter((id) => exposed?.includes(id) ?? true),
    };
  },

  injure(input, settings = {}) {
    const { bodyPlan, damage, target, part: id } = checkInput("starFrontiers.injure", Hit, input);
    const options = checkInput(
      "starFrontiers.injure",
      v.object({ criticals: v.optional(v.boolean(), false) }),
      settings,
    );
    const plan = PLANS.find((each) => each.id === bodyPlan) ?? HUMAN;
    const part = findPart(plan, id);
    if (!part) throw new TypeError(`starFrontiers.injure: part: a ${bodyPlan} has no "${id}"`);

    const location = { key: "shot", outcome: "hit" as const, choices: [id], notes: [] };
    const context = {
      shot: bareShot(),
      location,
      part,
      damage,
      options,
      victim: bareCreature(plan, target),
      ignored: [],
    };
    const injury = injuryOf(rulesetById(RULESET_ID), context, false, () => {
      throw new Error("A bare shot needs no dice");
    });
    const wound = woundOf(injury);
    const stamina = wound ? stepFrom(target.stamina, wound) : target.stamina;
    const brought = injury.consequences.flatMap(({ save, brings }) =>
      brings
        .map(timed)
        .map(({ condition, duration }) => ({ condition, ...(save && { save }), ...(duration && { duration }) })),
    );
    const after = { ...bareCreature(plan, { stamina }), conditions: brought };
    const derived = stamina < target.stamina ? starFrontiersRuleset.aftermath.derived(after) : [];
    return { stamina, consequences: [...brought, ...derived] };
  },

  odds(input, settings = {}) {
    const { chance, skill, exposed, aim, steady } = checkInput("starFrontiers.odds", Chanced, input);
    const options = checkInput("starFrontiers.odds", Options, settings);
    const plan = aim === undefined || findPart(HUMAN, aim) ? HUMAN : YAZIRIAN;
    const cover = plan.parts.map(({ id }) => id).filter((id) => exposed && !exposed.includes(id));
    const chart = odds(bareSituation(plan, { values: { chance, skill, steady }, cover }, options));
    const hit = aim === undefined ? chart.hit : chart.parts[aim]?.aimed;
    if (hit === undefined) throw new TypeError(`starFrontiers.odds: aim: "${String(aim)}" is not exposed`);
    const pick = (id: string, unaimed: number): number => (aim === undefined ? unaimed : id === aim ? hit : 0);
    return {
      hit,
      parts: Object.fromEntries(Object.entries(chart.parts).map(([id, { unaimed }]) => [id, pick(id, unaimed)])),
    };
  },
};
