import { bareSituation } from "../../../../src/rules/bare.ts";
import { initialValues } from "../../../../src/rules/values/field.ts";
import { fuzionRuleset } from "../../../../src/rules/games/fuzion/ruleset.ts";

export const rules = fuzionRuleset;
export const [body] = rules.plans;

/** A shooter with a base of 12 and COOL 6, against difficulty 15. */
export function situation({ values, options, plan = body, ...shot } = {}) {
  const all = { ...initialValues(rules.attack.fields), ref: 7, skill: 4, accuracy: 1, cool: 6, ...values };
  return bareSituation(plan, { ...shot, values: all }, { ...initialValues(rules.options), ...options });
}

/** A GM's own plan on a d4, whose tentacles have no side. */
export const blob = {
  id: "blob",
  ruleset: "fuzion",
  races: [],
  parts: [
    { id: "eye", like: "head", region: "head", rolls: [1, 1], aim: -8, multiplier: 1.15 },
    { id: "mass", like: "chest", region: "chest", rolls: [2, 3], multiplier: 1 },
    ...[1, 2, 3].map((n) => ({
      id: `tentacle-${n}`,
      like: "arm",
      region: "arm",
      rolls: [4, 4],
      aim: -2,
      multiplier: 1,
    })),
    { id: "core", like: "vitals", region: "abdomen", aim: -9, multiplier: 3 },
  ],
};
