import { type Data, merged } from "./data.ts";
import { type DocumentName, embeddedIn, type Source } from "./fields.ts";
import type { Snapshot, Write } from "./protocol.ts";
import { byInitiative } from "./turn-order.ts";

const SYNTHETIC = /^(Scene\.\w+\.Token\.\w+)\.(Actor\.\w+)(.*)$/;

/** Where an unlinked token keeps its own items or effects. */
function deltaPath(tokenUuid: string, token: Source, type: DocumentName): string {
  return `${tokenUuid}.Actor.${String(token.actorId)}.${type}`;
}

export function pathOf(parent: string | null, type: DocumentName): string {
  return parent ? `${parent}.${type}` : type;
}

export function parseUuid(uuid: string): { parent: string | null; type: DocumentName; id: string } {
  const beforeId = uuid.lastIndexOf(".");
  const beforeType = uuid.lastIndexOf(".", beforeId - 1);
  return {
    parent: beforeType > 0 ? uuid.slice(0, beforeType) : null,
    type: uuid.slice(beforeType + 1, beforeId) as DocumentName,
    id: uuid.slice(beforeId + 1),
  };
}

/** The world's stored data. The hub holds one, and each seat a copy that it keeps by replaying the hub's writes. */
export class Store {
  /** Counts the writes that may change a derived value. Nothing is derived from chat or settings. */
  revision = 0;
  /** Counts the writes that may change a wall. A scene can have thousands, too many to look up at each reading. */
  wallRevision = 0;
  /** What was read since the last change. */
  readonly #read = new Map<string, Source | undefined>();

  constructor(readonly data: Snapshot = { collections: {}, settings: {} }) {}

  ids(path: string): string[] {
    const own = this.data.collections[path];
    const base = path.includes(".Actor.") && this.data.collections[path.replace(SYNTHETIC, "$2$3")];
    const all = base ? { ...base, ...own } : (own ?? {});
    return Object.keys(all).filter((id) => all[id]);
  }

  /** An unlinked token's actor is its base actor under the token's delta. */
  read(uuid: string): Source | undefined {
    let source = this.#read.get(uuid);
    if (!source) this.#read.set(uuid, (source = this.#lookUp(uuid)));
    return source;
  }

  #lookUp(uuid: string): Source | undefined {
    const { parent, type, id } = parseUuid(uuid);
    const own = this.data.collections[pathOf(parent, type)];
    if (own && Object.hasOwn(own, id)) return own[id] ?? undefined;
    const [, tokenUuid = "", actorUuid = "", embedded = ""] = SYNTHETIC.exec(uuid) ?? [];
    const token = tokenUuid ? this.read(tokenUuid) : undefined;
    if (!token || token.actorLink || actorUuid !== `Actor.${String(token.actorId)}`) return undefined;
    const base = this.read(actorUuid + embedded);
    return base && !embedded ? merged(base, token.delta as Data) : base;
  }

  /** A token as Foundry stores it: its delta lists its own items and effects, and the inherited ones that it deleted. */
  withDelta(uuid: string): Source | undefined {
    const key = `${uuid} with delta`;
    const token = this.read(uuid);
    if (token && !this.#read.has(key)) {
      const lists = embeddedIn("Actor").map(([field, type]): [string, unknown] => {
        const path = deltaPath(uuid, token, type);
        const own = Object.entries(this.data.collections[path] ?? {});
        return [field, own.map(([_id, source]) => (source ? this.whole(`${path}.${_id}`) : { _id, _tombstone: true }))];
      });
      this.#read.set(key, { ...token, delta: { ...(token.delta as Data), ...Object.fromEntries(lists) } });
    }
    return this.#read.get(key);
  }

  /** A document with its embedded ones. */
  whole(uuid: string): Source | undefined {
    const source = parseUuid(uuid).type === "Token" ? this.withDelta(uuid) : this.read(uuid);
    const children = embeddedIn(parseUuid(uuid).type).map(([field, type]): [string, unknown] => [
      field,
      this.ids(pathOf(uuid, type)).map((id) => this.whole(`${uuid}.${type}.${id}`)),
    ]);
    return source && { ...source, ...Object.fromEntries(children) };
  }

  apply(write: Write): void {
    if (write.type !== "ChatMessage" && write.type !== "Setting") this.revision++;
    if (write.type === "Wall" || write.type === "Scene") this.wallRevision++;
    if (write.type === "Setting") {
      this.data.settings[write.key] = write.value;
      return;
    }
    const { action, parent, type } = write;
    const order = type === "Combatant" && parent ? this.#turnOrder(parent) : undefined;
    for (const entry of write.data) {
      if (action === "create" && !parent && this.read(`${type}.${entry._id}`)) this.#deleteChildren(type, entry._id);
      if (action === "create") this.insert(parent, type, entry);
      else if (action === "update") this.#update(parent, type, entry);
      else this.#delete(pathOf(parent, type), entry._id);
    }
    if (order && parent) this.#keepTurn(parent, order);
  }

  #turnOrder(combat: string): string[] {
    const path = pathOf(combat, "Combatant");
    const combatants = this.ids(path).flatMap((id) => this.read(`${path}.${id}`) ?? []);
    return combatants.sort(byInitiative).map(({ _id }) => _id);
  }

  /** The turn stays with its combatant, or passes to the next if that one has left. No hook tells of it. */
  #keepTurn(uuid: string, before: string[]): void {
    const combat = this.read(uuid);
    if (typeof combat?.turn !== "number" || combat.turn >= before.length) return;
    const now = this.#turnOrder(uuid);
    const acting = before.slice(combat.turn).find((id) => now.includes(id));
    this.#update(null, "Combat", { _id: combat._id, turn: acting ? now.indexOf(acting) : 0 });
  }

  insert(parent: string | null, type: DocumentName, whole: Source): void {
    const path = pathOf(parent, type);
    const source = { ...whole };
    for (const [field, childType] of embeddedIn(type)) {
      for (const child of (source[field] ?? []) as Source[]) this.insert(`${path}.${source._id}`, childType, child);
      Reflect.deleteProperty(source, field);
    }
    if (type === "Token") source.delta = this.#unpackDelta(`${path}.${source._id}`, source);
    (this.data.collections[path] ??= {})[source._id] = source;
    this.#forget(type, source._id);
  }

  /** Stores the delta's items and effects, and gives the rest of it. */
  #unpackDelta(uuid: string, token: Source): Data {
    const delta = { ...(token.delta as Data) };
    for (const [field, type] of embeddedIn("Actor")) {
      for (const child of (delta[field] ?? []) as Source[]) {
        if (child._tombstone) (this.data.collections[deltaPath(uuid, token, type)] ??= {})[child._id] = null;
        else this.insert(`${uuid}.Actor.${String(token.actorId)}`, type, child);
      }
      Reflect.deleteProperty(delta, field);
    }
    return delta;
  }

  #update(parent: string | null, type: DocumentName, { _id, ...changes }: Source): void {
    if (type === "Actor" && parent) {
      const token = parseUuid(parent);
      this.#update(token.parent, "Token", { _id: token.id, delta: changes });
      return;
    }
    const path = pathOf(parent, type);
    const source = this.read(`${path}.${_id}`);
    if (source) (this.data.collections[path] ??= {})[_id] = merged(source, changes);
    this.#forget(type, _id);
  }

  /** Nothing inherits from a message or a combat. */
  #forget(type: DocumentName, id: string): void {
    if (type === "ChatMessage" || type === "Combat") this.#read.delete(`${type}.${id}`);
    else this.#read.clear();
  }

  #delete(path: string, id: string): void {
    const collection = (this.data.collections[path] ??= {});
    Reflect.deleteProperty(collection, id);
    if (this.#lookUp(`${path}.${id}`)) collection[id] = null;
    this.#deleteChildren(path, id);
  }

  #deleteChildren(path: string, id: string): void {
    for (const child of Object.keys(this.data.collections)) {
      if (child.startsWith(`${path}.${id}.`)) Reflect.deleteProperty(this.data.collections, child);
    }
    this.#read.clear();
  }
}
