import type { ActorDoc, ItemDoc } from "../../foundry/documents.ts";
import type { Stack } from "../../rules/damage/injury.ts";
import type { AttributePath } from "../adapter.ts";
import { numberAt } from "./sheet.ts";

const TRACK = "stack-";

/** The items that are not used up. One with a number at `quantity` is counted down instead of deleted. */
export function asGear(items: readonly ItemDoc[], quantity: string): Stack[] {
  return items.flatMap((item) => {
    const { id, name } = item;
    const count = numberAt(item, quantity);
    if (!id || (count ?? 1) < 1) return [];
    return [{ id, name, ...(count !== undefined && { resource: TRACK + id, count: Math.floor(count) }) }];
  });
}

export function stackAttribute(actor: ActorDoc, resource: string, quantity: string): AttributePath | undefined {
  const item = resource.slice(TRACK.length);
  return resource.startsWith(TRACK) && actor.items.get(item) ? { item, path: quantity, min: 0 } : undefined;
}
