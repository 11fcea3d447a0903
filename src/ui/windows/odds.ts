import { optionsOf } from "../../foundry/settings.ts";
import { bareSituation } from "../../rules/bare.ts";
import type { BodyPlan } from "../../rules/body/body-plan.ts";
import { checkValues, fits, type Value, type Values } from "../../rules/values/field.ts";
import type { Odds, Ruleset } from "../../rules/ruleset.ts";

/** The values with one field changed. An invalid value, such as a half-typed number, is ignored. */
export function withEdit(ruleset: Ruleset, values: Values, id: string, value: Value | null): Values {
  const field = ruleset.attack.fields.find((each) => each.id === id);
  return field && fits(field, value) ? { ...values, ...checkValues([field], { [id]: value }) } : values;
}

export function oddsAgainst(ruleset: Ruleset, plan: BodyPlan, values: Values, cover: string[]): Odds {
  return ruleset.attack.odds(bareSituation(plan, { values, cover }, optionsOf(ruleset)));
}

/** The share of hits that the cover takes. */
export function shareStopped(ruleset: Ruleset, plan: BodyPlan, values: Values, cover: string[]): number {
  const inTheOpen = oddsAgainst(ruleset, plan, values, []).hit;
  return inTheOpen === 0 ? 0 : Math.max(0, 1 - oddsAgainst(ruleset, plan, values, cover).hit / inTheOpen);
}
