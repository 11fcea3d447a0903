import type { EffectDoc, ItemDoc } from "../../foundry/documents.ts";
import { iconOnToken } from "../../foundry/generations.ts";
import type { ConditionLooks } from "../../adapters/adapter.ts";
import { knownAdapter } from "../../adapters/current.ts";
import type { ConditionDoc } from "./condition-documents.ts";

interface Looks extends Pick<ConditionLooks, "name" | "value" | "ongoing"> {
  disabled: boolean;
  /** For an effect that has no status of its own, as v13 draws it on the token only with one. */
  statuses: string[];
}

interface Copy {
  documentName: ConditionDoc["documentName"];
  data: { flags?: object };
}

/** The fields that tie a document to its old place, or that would end it before the module's clock does. */
const LEFT_BEHIND = new Set(["folder", "sort", "ownership", "origin", "duration", "start"]);

function dataOf(document: ConditionDoc): object {
  return Object.fromEntries(Object.entries(document.toObject()).filter(([field]) => !LEFT_BEHIND.has(field)));
}

function copyEffect(effect: EffectDoc, { name, disabled, statuses }: Looks): object {
  const own = [...effect.statuses];
  const shown = { statuses: own.length > 0 ? own : statuses, ...iconOnToken(true) };
  return { ...dataOf(effect), name, disabled, transfer: false, ...shown };
}

function copyItem(item: ItemDoc, { name, value, ongoing }: Looks): object {
  const items = knownAdapter()?.conditionItems;
  // The game system adds the value to the name of one of its own conditions.
  const data = { ...dataOf(item), ...(!items?.read(item) && { name }) };
  return items?.copy(data, value, ongoing) ?? data;
}

/** The data for an actor's copy of an Active Effect or an item. Undefined if that is gone. */
export async function copyOf(uuid: string, looks: Looks): Promise<Copy | undefined> {
  const linked = await fromUuid(uuid);
  if (linked?.documentName === "Item") return { documentName: "Item", data: copyItem(linked as ItemDoc, looks) };
  if (linked?.documentName !== "ActiveEffect") return undefined;
  return { documentName: "ActiveEffect", data: copyEffect(linked as EffectDoc, looks) };
}
