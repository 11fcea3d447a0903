import { RULESETS } from "../../rules/rulesets.ts";
import type { SystemAdapter } from "../adapter.ts";
import { itemsOf } from "../reading/sheet.ts";
import { asGear, stackAttribute } from "../reading/stacks.ts";

/** The numbers that a GM would otherwise have to type. */
const STATS = RULESETS.flatMap(({ stats, attack }) => [
  ...stats.flatMap(({ id, initial, rare }) => (initial === undefined && !rare ? id : [])),
  ...attack.fields.flatMap(({ stat }) => stat ?? []),
]);

function healthPaths(health: string): [stat: string, path: string][] {
  return RULESETS.flatMap(({ stats }) => stats).flatMap(({ id, resource }): [string, string][] =>
    resource?.max === undefined
      ? []
      : [
          [id, `${health}.value`],
          [resource.max, `${health}.max`],
        ],
  );
}

interface Sheet {
  /** Where the system itself keeps health, if it does. */
  health?: string;
  named: (name: string) => string;
  itemType: string;
  quantity: string;
}

/** A system whose sheets the GM designs. Even its health may mean anything, so no stat is used until it is mapped. */
function freeform(id: string, { health, named, itemType, quantity }: Sheet): SystemAdapter {
  return {
    id,
    preset: {
      ...Object.fromEntries(STATS.map((stat) => [stat, named(stat)])),
      ...Object.fromEntries(health ? healthPaths(health) : []),
    },
    cell: (actor, stat) => stackAttribute(actor, stat, quantity),
    gear: (actor) => asGear(itemsOf(actor, itemType), quantity),
  };
}

export const worldbuilding = freeform("worldbuilding", {
  health: "system.health",
  named: (name) => `system.attributes.${name}.value`,
  itemType: "item",
  quantity: "system.quantity",
});

export const customSystemBuilder = freeform("custom-system-builder", {
  named: (name) => `system.props.${name}`,
  itemType: "equippableItem",
  quantity: "system.props.quantity",
});
