import { outsideCondition } from "../rules/conditions/condition.ts";
import { lookUp, valueAt } from "./documents.ts";

/** The uuid of the Active Effect, item or RollTable that a condition stands for. */
export function linkedUuid(condition: string): string | undefined {
  const { link, table } = outsideCondition(condition);
  return link ?? table;
}

/** The kind and name of a document of the world or of a compendium, which is fetched if need be. */
export async function fetchLinked(uuid: string): Promise<{ kind: unknown; name: string }> {
  const document: object = (await fromUuid(uuid)) ?? {};
  const name = valueAt(document, "name");
  return { kind: valueAt(document, "documentName"), name: typeof name === "string" ? name : "" };
}

/** The present name or image of what a condition links to. A compendium's index has both. */
export function linkedField(condition: string, field: "name" | "img"): string | undefined {
  const uuid = linkedUuid(condition);
  const value = uuid && valueAt(lookUp(uuid) ?? {}, field);
  return typeof value === "string" ? value : undefined;
}

/** Whether a condition links to something that has been deleted, or whose compendium is no longer there. */
export function isLinkGone(condition: string): boolean {
  const uuid = linkedUuid(condition);
  // A compendium's index lists an item, and not the effects on it.
  return uuid !== undefined && !lookUp(uuid.replace(/^(Compendium(?:\.[^.]+){4})\..+/, "$1"));
}
