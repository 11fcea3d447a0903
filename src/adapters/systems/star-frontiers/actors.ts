import type { ActorDoc } from "../../../foundry/documents.ts";
import { isStatus } from "../../../foundry/generations.ts";
import { type Hand, HANDS, type Speed } from "../../../rules/ruleset.ts";
import type { AttributePath } from "../../adapter.ts";
import { at, attributeAt, itemsOf, numberAt, textAt } from "../../reading/sheet.ts";

const HEALTH: Record<string, string> = {
  character: "system.stamina",
  npc: "system.stamina",
  creature: "system.abilities.sta",
  robot: "system.structuralPoints",
  vehicle: "system.structuralPoints",
};

/** The version that keeps its attacks in a flag. */
export function hasStatuses(): boolean {
  return isStatus("sf-dying");
}

/** The versions that have statuses of their own keep a robot's structure here as well. */
const ROBOT_STAMINA = "system.abilities.sta";

export function attribute(actor: ActorDoc, stat: string): AttributePath | undefined {
  const type: string = actor.type;
  const health = HEALTH[type];
  if (!health) return undefined;
  const reactionSpeed = attributeAt(actor, "system.reactionSpeed");
  switch (stat) {
    case "stamina":
      // A vehicle without a stored maximum is refilled from its template whenever it is prepared.
      if (type === "vehicle" && !at(actor._source, `${health}.max`)) return undefined;
      if (type === "robot" && attributeAt(actor, `${ROBOT_STAMINA}.value`) && hasStatuses())
        return attributeAt(actor, `${health}.value`, { mirror: `${ROBOT_STAMINA}.value` });
      // Creatures gained their floor and their Reaction Speed together.
      return attributeAt(actor, `${health}.value`, reactionSpeed && { min: 0 });
    case "maxStamina":
      return at(actor, `${health}.max`) ? { path: `${health}.max` } : undefined;
    case "str":
    case "dex":
      return attributeAt(actor, `system.abilities.${stat}.value`);
    case "rs":
      return reactionSpeed ?? attributeAt(actor, "system.abilities.rs.value");
    default:
      return undefined;
  }
}

export function race(actor: ActorDoc): string | undefined {
  if (["creature", "robot", "vehicle"].includes(actor.type)) return actor.type;
  const typed = textAt(actor, "system.race");
  const races = itemsOf(actor, "race");
  const item = races.find(({ id, name }) => id === typed || name === typed) ?? races[0];
  return item ? `${item.name} ${textAt(item, "system.key")}`.trim() : typed || undefined;
}

export function hand(actor: ActorDoc): Hand | undefined {
  const kind = textAt(actor, "system.handedness.kind");
  return kind === "ambi" ? "both" : HANDS.find((each) => each === kind);
}

export function speed(actor: ActorDoc): Speed | undefined {
  const walk = numberAt(actor, "system.derived.walking");
  return walk === undefined ? undefined : { walk, run: numberAt(actor, "system.derived.running") };
}
