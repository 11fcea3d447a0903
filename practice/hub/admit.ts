import { type DocumentName, DOOR, DOOR_STATE, type Source } from "../shared/fields.ts";
import { isGM, levelOf, LEVELS, maySaveSettings } from "../shared/ownership.ts";
import type { DocumentWrite, Write } from "../shared/protocol.ts";
import { pathOf, type Store } from "../shared/store.ts";

const HTML_FIELDS: Partial<Record<DocumentName, string[]>> = {
  ChatMessage: ["content", "flavor"],
  ActiveEffect: ["description"],
};

export interface Server {
  store: Store;
  sanitise(html: string): string;
  randomID(): string;
}

function playerMay(store: Store, userId: string, { action, type, parent }: DocumentWrite, entry: Source): boolean {
  const owns = (uuid: string): boolean => levelOf(store, userId, uuid) === LEVELS.OWNER;
  if (type === "Item" || type === "ActiveEffect") return owns(parent ?? "");
  if (type === "ChatMessage" && "author" in entry && entry.author !== userId) return false;
  if (action === "create") return type === "ChatMessage";
  if (action === "delete" && type !== "ChatMessage") return false;
  if (type === "Wall") {
    const { door, ds } = store.read(`${pathOf(parent, type)}.${entry._id}`) as Source;
    const swings = Object.keys(entry).every((key) => ["_id", "ds"].includes(key));
    return swings && door === DOOR.plain && ![ds, entry.ds].includes(DOOR_STATE.locked);
  }
  if (type === "Combat") return Object.keys(entry).every((key) => ["_id", "round", "turn"].includes(key));
  return !("role" in entry || "ownership" in entry) && owns(`${pathOf(parent, type)}.${entry._id}`);
}

/** The write as the server would store it: whole, or not at all. */
export function admit(server: Server, userId: string, write: Write): Write {
  const { store } = server;
  const refuse = (what: string): never => {
    throw new Error(`User ${String(store.read(`User.${userId}`)?.name)} lacks permission to ${write.action} ${what}`);
  };
  if (write.type === "Setting") {
    if (!maySaveSettings(store, userId) && !write.key.endsWith(`@${userId}`)) refuse(`Setting [${write.key}]`);
    return write;
  }
  const { action, type, parent, options } = write;
  if (parent && !store.read(parent)) throw new Error(`The parent ${parent} does not exist.`);
  const seen = new Set<string>();
  const data = write.data.map((sent) => {
    const entry = { ...sent };
    if (action === "create" && !(options.keepId && entry._id)) entry._id = server.randomID();
    const exists = seen.has(entry._id) || store.read(`${pathOf(parent, type)}.${entry._id}`);
    // Only an embedded document's id is checked: a world document is overwritten.
    if (action === "create" && exists && parent)
      throw new Error(`The _id [${entry._id}] already exists among the ${type}s.`);
    if (action !== "create" && !exists) throw new Error(`${type} "${entry._id}" does not exist!`);
    const act = action === "create" && exists ? { ...write, action: "update" as const } : write;
    if (!isGM(store, userId) && !playerMay(store, userId, act, entry)) refuse(`${type} [${entry._id}]`);
    seen.add(entry._id);
    for (const field of HTML_FIELDS[type] ?? []) {
      const text = entry[field];
      if (typeof text === "string") entry[field] = server.sanitise(text);
    }
    return entry;
  });
  return { ...write, data };
}
