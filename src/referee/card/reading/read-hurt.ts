import * as v from "valibot";
import { checkFormula } from "../../../foundry/dice.ts";
import { type ActorDoc, nameOf, oneForEachActor, requireToken } from "../../../foundry/documents.ts";
import { localize } from "../../../foundry/language.ts";
import { currentRuleset } from "../../../foundry/settings.ts";
import { planOf } from "../../../adapters/body.ts";
import { type Part, partOrdered, RANDOM_PART } from "../../../rules/body/body-plan.ts";
import { defenceAgainst } from "../../../rules/damage/damage-types.ts";
import { type Values, valuesForRole } from "../../../rules/values/field.ts";
import { requireCondition } from "../../../rules/damage/hurt.ts";
import { listOf, ShortText } from "../../../rules/values/input.ts";
import { LIMITS, requireWhole, shortened } from "../../../rules/values/limits.ts";
import type { Ruleset } from "../../../rules/ruleset.ts";
import type { Hurt } from "../../../rules/attack/shot.ts";
import { Refusal, text } from "../../../rules/values/text.ts";
import type { Attack } from "./read-attack.ts";

const Formula = v.pipe(
  v.union([ShortText, v.number()]),
  v.transform((formula) => String(formula).trim()),
);

export const GivenCondition = v.object({ id: ShortText, turns: v.optional(Formula), damage: v.optional(Formula) });

/** Direct damage from the Hurt window or a macro. */
export const HurtOrder = v.object({
  targets: listOf(ShortText, "targets"),
  name: v.optional(v.pipe(ShortText, v.trim()), ""),
  damage: v.optional(Formula, ""),
  damageKind: v.optional(ShortText),
  part: v.optional(ShortText, RANDOM_PART),
  radius: v.optional(v.number()),
  save: v.optional(v.object({ stat: ShortText, success: v.picklist(["half", "none"]) })),
  condition: v.optional(GivenCondition),
});
export type HurtOrder = v.InferOutput<typeof HurtOrder>;

export const HealOrder = v.object({
  /** The uuids of tokens, or of actors. */
  targets: listOf(ShortText, "targets"),
  amount: Formula,
  part: v.optional(ShortText),
  name: v.optional(ShortText, ""),
});
export type HealOrder = v.InferOutput<typeof HealOrder>;

export const MOST_RADIUS = 1000;

export function requirePart(ruleset: Ruleset, actor: ActorDoc, part: string): Part {
  const found = partOrdered(planOf(ruleset, actor).plan, part);
  if (!found) throw new Refusal("hurt.noPart", { name: nameOf(actor), part });
  return found;
}

/** Refuses turns that cannot be rolled, or that are a number below 1. */
export function checkTurns(turns: string | undefined): void {
  if (turns && !Number.isNaN(Number(turns))) requireWhole(text("hurt.turns"), Number(turns), 1, LIMITS.number);
  checkFormula(turns);
}

export function checkDamage(formula = ""): void {
  checkFormula(formula);
  if (Number(formula) < 0) throw new Refusal("hurt.negative", { formula });
}

/** Direct damage as an attack with no attacker. `damage` is undefined where the card must ask for it. */
export function asAttack(
  name: string,
  damage: string | undefined,
  hurt: Hurt,
  targets: string[],
  values: Values = {},
): Attack {
  const weapon = { name: shortened(name) || localize(text("hurt.unnamed")), damage, damageTypes: [], values };
  return { actor: undefined, token: undefined, aim: undefined, weapon, hurt, rolls: [{ targets }] };
}

/** Reads direct damage. A part, stat or kind of damage that the ruleset or a target lacks is refused by name. */
export function readHurt({ name, damage, damageKind, part, radius, save, condition, ...order }: HurtOrder): Attack {
  const ruleset = currentRuleset();
  const targets = oneForEachActor([...new Set(order.targets)].map(requireToken)).map(({ uuid }) => uuid);
  if (targets.length === 0) throw new Refusal("hurt.nobody");
  for (const token of targets.map(requireToken)) {
    if (!token.actor) throw new Refusal("refusal.noActor", { name: token.name });
    if (part !== RANDOM_PART) requirePart(ruleset, token.actor, part);
  }

  if (!damage && !condition) throw new Refusal("hurt.nothing");
  checkDamage(damage);
  if (radius !== undefined) requireWhole(text("field.blast"), radius, 0, MOST_RADIUS);
  if (radius && targets.length > 1) throw new Refusal("hurt.oneCentre");
  if (condition) requireCondition(condition.id);
  checkTurns(condition?.turns);
  checkDamage(condition?.damage);
  if (save && !ruleset.saves.stats.includes(save.stat))
    throw new Refusal("hurt.noStat", { stat: save.stat, stats: ruleset.saves.stats.join(", ") });
  const kind = damageKind && defenceAgainst(damageKind);
  if (kind && !ruleset.damage.kinds.includes(kind))
    throw new Refusal("refusal.value", { field: text("field.damageKind"), value: kind });

  const values = kind ? valuesForRole(ruleset.attack.fields, "damageKind", kind) : {};
  return asAttack(name, damage, { part, radius, save, condition }, targets, values);
}
