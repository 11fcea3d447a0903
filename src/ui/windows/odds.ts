import type { ActorDoc } from "../../foundry/documents.ts";
import { optionsOf } from "../../foundry/settings.ts";
import { planOf } from "../../hosts/body.ts";
import { stateOf } from "../../referee/read.ts";
import { bareSituation } from "../../rules/bare.ts";
import type { BodyPlan } from "../../rules/body-plan.ts";
import { checkValues, fits, type Value, type Values } from "../../rules/field.ts";
import type { Figure, Odds, Ruleset } from "../../rules/ruleset.ts";

/** The values with one field changed. An invalid value, such as a half-typed number, is ignored. */
export function withEdit(ruleset: Ruleset, values: Values, id: string, value: Value | null): Values {
  const field = ruleset.attackFields.find((each) => each.id === id);
  return field && fits(field, value) ? { ...values, ...checkValues([field], { [id]: value }) } : values;
}

export function figureOf(ruleset: Ruleset, actor: ActorDoc | undefined): Figure {
  return { plan: planOf(ruleset, actor).plan, conditions: stateOf(actor).conditions };
}

export function oddsAgainst(
  ruleset: Ruleset,
  plan: BodyPlan,
  values: Values,
  cover: string[],
  figures?: { attacker: Figure; target: Figure },
): Odds {
  return ruleset.odds({ ...bareSituation(plan, { values, cover }, optionsOf(ruleset)), ...figures });
}

/** The share of hits that the cover takes. */
export function shareStopped(ruleset: Ruleset, plan: BodyPlan, values: Values, cover: string[]): number {
  const inTheOpen = oddsAgainst(ruleset, plan, values, []).hit;
  return inTheOpen === 0 ? 0 : Math.max(0, 1 - oddsAgainst(ruleset, plan, values, cover).hit / inTheOpen);
}
