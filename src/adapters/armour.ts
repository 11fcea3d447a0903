import type { ActorDoc } from "../foundry/documents.ts";
import { type ArmourAnswer, armourAnswers } from "../foundry/settings.ts";
import type { Part } from "../rules/body/body-plan.ts";
import { shortened } from "../rules/values/limits.ts";
import type { Defence } from "../rules/ruleset.ts";
import { adapter } from "./current.ts";

export interface UnreadArmour {
  id: string;
  name: string;
  answer: ArmourAnswer | undefined;
}

/** An answer goes by the armour's name, so that it holds for every wearer. */
export function isAbout(answer: ArmourAnswer, name: string): boolean {
  return answer.name.toLowerCase() === name.toLowerCase();
}

/** The worn armour that the sheet does not explain, each with what the GM has said of it. */
export function unreadArmour(actor: ActorDoc, part: Part): UnreadArmour[] {
  return (adapter().unreadArmour?.(actor, part) ?? []).map(({ id, name: whole }) => {
    const name = shortened(whole.trim());
    return { id, name, answer: armourAnswers().find((answer) => isAbout(answer, name)) };
  });
}

export function describedArmour(actor: ActorDoc, part: Part): Defence[] {
  return unreadArmour(actor, part).flatMap(({ id, name, answer }) =>
    answer?.stops ? [{ id, name, stops: answer.stops, against: answer.against }] : [],
  );
}
