import type { ActorDoc } from "../../../foundry/documents.ts";
import { currentRuleset, optionsOf } from "../../../foundry/settings.ts";
import { optionsFor } from "../../../adapters/body.ts";
import type { LocationResult } from "../../../rules/attack/shot.ts";
import { bareShot } from "../../../rules/bare.ts";
import type { BodyPlan, Part } from "../../../rules/body/body-plan.ts";
import { injuryOf } from "../../../rules/damage/hurt.ts";
import type { Injury } from "../../../rules/damage/injury.ts";
import { afterInjury } from "../../../rules/damage/part-effects.ts";
import { initialValues, MissingNumber } from "../../../rules/values/field.ts";
import { Refusal, text } from "../../../rules/values/text.ts";
import { statName } from "../../../foundry/language.ts";
import { roll } from "../../../foundry/dice.ts";
import { Unrolled } from "../../../rules/dice/unrolled.ts";
import type { Dice } from "../../../rules/ruleset.ts";
import type { Card } from "../stored/card.ts";
import { storedDice } from "../stored/stored-dice.ts";
import { unlessImmune } from "./assess.ts";
import { effectContext } from "./effect-context.ts";
import { Forecast } from "./forecast.ts";

/** A hit to try out on a plan that need not be saved. */
interface Trial {
  plan: BodyPlan;
  part: Part;
  actor: ActorDoc;
  attacker?: ActorDoc | undefined;
  damage: number;
  critical: boolean;
  aimed: boolean;
  damageType?: string | undefined;
}

/** Runs a rule with dice that no card keeps. */
async function withOwnDice<T>(rule: (dice: Dice) => T, dice: Card["dice"] = []): Promise<T> {
  try {
    return rule(storedDice({ dice }, { attack: 0, index: 0 }, "trial"));
  } catch (error) {
    if (!(error instanceof Unrolled)) throw error;
    const { key, formula } = error;
    const rolled = await roll(formula);
    return withOwnDice(rule, [...dice, { key, formula, total: rolled ? Math.floor(rolled.total) : null }]);
  }
}

/** What the rules would make of a hit now, and the health that it would leave. It writes nothing, and may throw a `Refusal`. */
export async function tryHit(trial: Trial): Promise<{ injury: Injury; left: number | undefined }> {
  const { plan, part, actor, attacker, damage, critical, aimed, damageType } = trial;
  const ruleset = currentRuleset();
  const shot = bareShot({
    values: initialValues(ruleset.attack.fields),
    damage: String(damage),
    damageTypes: damageType ? [damageType] : [],
    aim: aimed ? part.id : undefined,
    described: { critical },
  });
  const location: LocationResult = { key: "shot", outcome: "hit", choices: [part.id], notes: [], values: { critical } };
  const options = optionsFor(ruleset, actor, optionsOf(ruleset));
  try {
    const victim = new Forecast(ruleset, actor).creatureAt(undefined, plan);
    const context = { shot, location, part, damage, options, victim, ignored: [], ...effectContext(attacker) };
    const injury = await withOwnDice((dice) => injuryOf(ruleset, context, false, dice));
    const left = ruleset.health.left(afterInjury(ruleset, victim, injury))?.now;
    return { injury: { ...injury, consequences: injury.consequences.map((each) => unlessImmune(actor, each)) }, left };
  } catch (error) {
    if (!(error instanceof MissingNumber)) throw error;
    throw new Refusal(text("partEffect.lacks", { name: actor.name, stat: statName(error.id) }));
  }
}
