import * as v from "valibot";
import { Refusal } from "../rules/values/text.ts";

const Dragged = v.pipe(v.string(), v.parseJson(), v.object({ type: v.string(), uuid: v.string() }));

/** The uuid of the document that Foundry put into a drag's plain text. */
export function draggedUuid(data: string): string | undefined {
  const dragged = v.safeParse(Dragged, data);
  return dragged.success ? dragged.output.uuid : undefined;
}

/** A RollTable of the world or of a compendium, as its export would be. */
export async function rollTableJson(uuid: string): Promise<string> {
  const table = await fromUuid(uuid);
  if (table?.documentName !== "RollTable") throw new Refusal("tableImport.notRollTable");
  return JSON.stringify(table.toObject());
}
