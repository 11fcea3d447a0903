import type { ActorDoc } from "../../foundry/documents.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { planOf } from "../../adapters/body.ts";
import { conditionName } from "../../referee/read.ts";
import { BodyPlan, findPart, orderFor, Part, partName, wholeBody } from "../../rules/body/body-plan.ts";
import type { Phrase } from "../../rules/values/text.ts";
import type { Control } from "../controls/control.ts";

/** For the `order` template, which the Hurt and Heal windows share. */
export interface OrderView {
  controls: Control[];
  presets?: { index: number; label: string }[];
  targets: Control[];
  warning?: string | false;
  submit: string;
}

/** The parts that all of these actors have. */
export function sharedParts(
  actors: readonly (ActorDoc | null)[],
  isWanted: (plan: BodyPlan, part: Part) => boolean = (): boolean => true,
): [string, Phrase][] {
  const plans = actors.map((actor) => planOf(currentRuleset(), actor ?? undefined).plan);
  const parts =
    plans[0]?.parts.filter((part) =>
      plans.every((plan) => part.id !== wholeBody(plan).id && findPart(plan, part.id) && isWanted(plan, part)),
    ) ?? [];
  return parts.map((part) => [orderFor(part), partName(part)]);
}

/** The conditions that the GM can give by hand. */
export function conditionChoices(): [string, Phrase][] {
  return currentRuleset().conditions.flatMap(({ id, event, quiet }) =>
    event || quiet ? [] : [[id, conditionName({ condition: id })]],
  );
}
