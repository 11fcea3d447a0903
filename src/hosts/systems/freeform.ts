import type { Host } from "../host.ts";
import { itemsOf } from "./sheet.ts";
import { asGear, stackCell } from "./stacks.ts";

const SCORES = "str dex rs ref cool strength perception endurance charisma intelligence agility luck".split(" ");

interface Sheet {
  health: string;
  maxHealth: string;
  score: (name: string) => string;
  itemType: string;
  quantity: string;
}

/** A system whose sheets the GM designs. Even its health may mean anything, so no stat is used until it is mapped. */
function freeform(id: string, { health, maxHealth, score, itemType, quantity }: Sheet): Host {
  return {
    id,
    preset: {
      stamina: health,
      maxStamina: maxHealth,
      hits: health,
      maxHits: maxHealth,
      ...Object.fromEntries(SCORES.map((name) => [name, score(name)])),
    },
    cell: (actor, stat) => stackCell(actor, stat, quantity),
    gear: (actor) => asGear(itemsOf(actor, itemType), quantity),
  };
}

export const worldbuilding = freeform("worldbuilding", {
  health: "system.health.value",
  maxHealth: "system.health.max",
  score: (name) => `system.attributes.${name}.value`,
  itemType: "item",
  quantity: "system.quantity",
});

export const customSystemBuilder = freeform("custom-system-builder", {
  health: "system.props.health",
  maxHealth: "system.props.maxHealth",
  score: (name) => `system.props.${name}`,
  itemType: "equippableItem",
  quantity: "system.props.quantity",
});
