import type { ActorDoc } from "../../foundry/documents.ts";
import { hasFlag } from "../../foundry/flags.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { attributeOf, holderOf } from "../../adapters/stats.ts";
import type { BodyPlan } from "../../rules/body/body-plan.ts";
import { ifKnown } from "../../rules/values/field.ts";
import type { Wound } from "../../rules/health/health.ts";
import type { Creature } from "../../rules/ruleset.ts";
import { asCreature } from "../creature/creature.ts";
import { historyOf } from "./sheet.ts";

/** A replay of part of the log, to be read in place of the sheet. */
interface Replayed {
  victim: Creature;
  wounds: Record<string, number>;
}

/** An actor's hurt parts, by id. */
export function woundsOf(actor: ActorDoc, plan?: BodyPlan, replayed?: Replayed): Map<string, Wound> {
  const ruleset = currentRuleset();
  const logged = (): Record<string, number> => {
    const holder = holderOf(actor, attributeOf(actor, ruleset.health.resource));
    if (!holder || !hasFlag(holder, "log")) return {};
    return replayed?.wounds ?? historyOf(ruleset, actor).end.wounds;
  };
  const creature = replayed?.victim ?? asCreature(ruleset, actor, plan);
  return ruleset.health.wounds(creature, () => ifKnown(logged) ?? {});
}
