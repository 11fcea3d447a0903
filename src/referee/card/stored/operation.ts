import * as v from "valibot";
import { StoredCause } from "../../../rules/conditions/cause.ts";
import { LogWrite } from "../../../rules/health/log.ts";

export const ItemData = v.looseObject({ _id: v.string() });

/** Hit points that the game system is to have changed `by`, in all, for the entry `id`. It `was` asked for another amount before. */
const SystemChange = v.object({ id: v.string(), by: v.number(), was: v.number() });
export type SystemChange = v.InferOutput<typeof SystemChange>;

/** What one request does to one victim. It is stored on the card before its first write, so any writer can finish it. */
export const Operation = v.object({
  id: v.string(),
  actor: v.string(),
  /** To `amend` is to change what was applied before, or what the game system took. */
  verb: v.picklist(["apply", "undo", "amend"]),
  /** The ids of its hits or patients. */
  hits: v.array(v.string()),
  logWrites: v.array(LogWrite),
  systemChanges: v.optional(v.array(SystemChange)),
  addCauses: v.array(StoredCause),
  removeCauses: v.array(v.string()),
  addItems: v.array(ItemData),
  removeItems: v.array(v.string()),
});
export type Operation = v.InferOutput<typeof Operation>;
