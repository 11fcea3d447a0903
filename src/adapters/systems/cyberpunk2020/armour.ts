import type { ActorDoc, ItemDoc } from "../../../foundry/documents.ts";
import type { Part } from "../../../rules/body/body-plan.ts";
import type { NameQuestion } from "../../../rules/values/name-question.ts";
import { kindOf } from "../../item-kinds.ts";
import { at, itemsOf, numberAt, textAt } from "../../reading/sheet.ts";

const ZONES = ["Head", "Torso", "rArm", "lArm", "rLeg", "lLeg"];

const PROTECTIVE = /armou?r|plating|skin ?weave/i;

/** 1.0.3 gives cyberware no stopping power, so only its name tells. Later releases add it to each location's. */
function cyberwareQuestion(item: ItemDoc): NameQuestion<"protective" | "cyberware"> | undefined {
  if (at(item, "system.CyberWorkType") !== undefined) return undefined;
  const guess = PROTECTIVE.test(item.name) ? "protective" : "cyberware";
  return { id: "cyberware", name: item.name, kinds: ["protective", "cyberware"], guess };
}

function isProtective(item: ItemDoc): boolean {
  const question = cyberwareQuestion(item);
  return question !== undefined && kindOf(question) === "protective";
}

export function nameQuestions(actor: ActorDoc): NameQuestion[] {
  return itemsOf(actor, "cyberware").flatMap((item) => cyberwareQuestion(item) ?? []);
}

function zonesOver({ region, side }: Part): string[] {
  if (region !== "arm" && region !== "leg") return [region === "head" ? "Head" : "Torso"];
  const limb = region === "arm" ? "Arm" : "Leg";
  return (side ? [side.charAt(0)] : ["r", "l"]).map((letter) => letter + limb);
}

function covers(item: ItemDoc, zone: string): boolean {
  const path = `system.coverage.${zone}.stoppingPower`;
  return (numberAt(item, path) ?? textAt(item, path).length) !== 0;
}

/** One stopping power that is not a number spoils the system's sum, and so hides every layer of that zone. */
export function unreadArmour(actor: ActorDoc, part: Part): { id: string; name: string }[] {
  const spoilt = zonesOver(part).filter((zone) => Number.isNaN(at(actor, `system.hitLocations.${zone}.stoppingPower`)));
  const isUnread = (item: ItemDoc): boolean =>
    textAt(item, "type") === "cyberware"
      ? isProtective(item)
      : !ZONES.some((zone) => covers(item, zone)) || spoilt.some((zone) => covers(item, zone));
  return itemsOf(actor, "armor", "cyberware")
    .filter((item) => at(item, "system.equipped") === true && isUnread(item))
    .flatMap(({ id, name }) => (id ? [{ id, name }] : []));
}
