import { asJson, copyOf, type Data, difference, expandObject } from "../shared/data.ts";
import { type DocumentName, embeddedIn, FIELDS, type Source, validate, withDefaults } from "../shared/fields.ts";
import type { DocumentWrite } from "../shared/protocol.ts";
import { parseUuid, pathOf } from "../shared/store.ts";
import { ActiveEffect, Actor, Item } from "./actor.ts";
import type { Client } from "./client.ts";
import { Collection } from "./collection.ts";
import { Combat, Combatant } from "./combat.ts";
import { clean } from "./data-model.ts";
import type { Document } from "./document.ts";
import { ChatMessage, newMessage } from "./message.ts";
import { RollTable } from "./roll-table.ts";
import { Scene, TokenDocument, WallDocument } from "./scene.ts";
import { notModelled } from "./strict.ts";
import { User } from "./user.ts";

const CLASSES = {
  User,
  Actor,
  Item,
  ActiveEffect,
  Scene,
  Token: TokenDocument,
  Wall: WallDocument,
  Combat,
  Combatant,
  ChatMessage,
  RollTable,
};

function classFor(client: Client, type: DocumentName): typeof Document {
  const base = CLASSES[type] as typeof Document;
  const bound = class extends base {
    static override client = client;
    static override documentName = type;
  };
  const fields = ["_id", "flags", ...Object.keys(FIELDS[type]), ...(type === "Combatant" ? ["name"] : [])];
  for (const field of fields) {
    if (field in base.prototype || client.version.discarded.includes(field)) continue;
    Object.defineProperty(bound.prototype, field, {
      get(this: Document): unknown {
        return this._field(field);
      },
    });
  }
  return Object.defineProperty(bound, "name", { value: base.name });
}

/** A seat's documents: it finds them, sends their writes, and fires their hooks. */
export class Database {
  readonly classes: typeof CLASSES;
  readonly #documents = new Map<string, Document>();

  constructor(private readonly client: Client) {
    const types = Object.keys(CLASSES) as DocumentName[];
    this.classes = Object.fromEntries(types.map((type) => [type, classFor(client, type)])) as typeof CLASSES;
  }

  find(uuid: string): Document | undefined {
    const source = this.client.store.read(uuid);
    if (!source) return undefined;
    let document = this.#documents.get(uuid);
    if (document?.parent === null) return document;
    const { parent, type } = parseUuid(uuid);
    const owner = parent ? (this.find(parent) ?? null) : null;
    // A token made again with the same id must not get the actor of the deleted one.
    if (document?.parent !== owner) {
      document = new this.classes[type](source, owner, true, /^Compendium\.([^.]+\.[^.]+)/.exec(uuid)?.[1]);
      this.#documents.set(uuid, document);
    }
    return document;
  }

  collection<T extends Document>(path: string): Collection<T> {
    return new Collection(
      () => this.client.store.ids(path),
      (id) => this.find(`${path}.${id}`) as T | undefined,
    );
  }

  async create(type: DocumentName, parent: Document | null, entries: Data[], options: Data): Promise<Document[]> {
    const { client } = this;
    if (parent && !embeddedIn(parent.documentName).some(([, child]) => child === type)) {
      notModelled(`${type} inside ${parent.documentName}`);
    }
    const data = entries.flatMap((entry) => {
      const given = asJson(type === "ChatMessage" ? newMessage(client, entry, options) : entry);
      if (type === "Scene" && !client.scenes.some(({ active }) => active)) given.active = true;
      const source = this.#checked(
        type,
        withDefaults(type, given, () => client.connection.randomID(), client.version.discarded),
      );
      const draft = new this.classes[type](
        options.keepId ? source : Object.assign(source, { _id: null }),
        parent,
        false,
      );
      return client.hooks.call(`preCreate${type}`, draft, given, options, client.user.id) ? [draft.toObject()] : [];
    });
    return this.#send({ action: "create", type, parent: parent?.uuid ?? null, data, options });
  }

  /** The difference is taken against this seat's copy, which may be behind the server's. */
  async update(type: DocumentName, parent: Document | null, entries: Data[], options: Data): Promise<Document[]> {
    if (options.recursive === false) notModelled("the update option recursive: false");
    const data = entries.flatMap((entry) => {
      const document = this.#existing(type, parent, entry._id);
      const asked = this.#checked(type, expandObject(asJson(entry)) as Source, document._source);
      const embedded = embeddedIn(type).find(([field]) => field in asked);
      if (embedded) notModelled(`updating ${embedded[0]} through their ${type}`);
      if (!this.client.hooks.call(`preUpdate${type}`, document, asked, options, this.client.user.id)) return [];
      const changes = options.diff === false ? asked : difference(document._source, asked);
      return Object.keys(changes).length ? [{ ...changes, _id: document.id }] : [];
    });
    return this.#send({ action: "update", type, parent: parent?.uuid ?? null, data, options });
  }

  async delete(type: DocumentName, parent: Document | null, ids: string[], options: Data): Promise<Document[]> {
    const data = ids
      .map((id) => this.#existing(type, parent, id))
      .filter((document) => this.client.hooks.call(`preDelete${type}`, document, options, this.client.user.id))
      .map((document) => ({ _id: document.id }));
    return this.#send({ action: "delete", type, parent: parent?.uuid ?? null, data, options });
  }

  /** Takes in a write that the server has stored, whoever made it. */
  receive(write: DocumentWrite, userId: string): Document[] {
    const { action, type, data } = write;
    const { store, hooks, canvas } = this.client;
    const found = (): Document[] => data.flatMap(({ _id }) => this.find(`${pathOf(write.parent, type)}.${_id}`) ?? []);
    const deleted = action === "delete" ? found() : undefined;
    for (const { uuid } of deleted?.flatMap((document) => document._retire()) ?? []) this.#documents.delete(uuid);
    store.apply(write);
    if (deleted) canvas._forgetDeleted();
    const documents = deleted ?? found();
    documents.forEach((document, index) => {
      const options = { ...copyOf(write.options), action, parent: document.parent };
      hooks.callAll(action + type, document, ...(action === "update" ? [copyOf(data[index])] : []), options, userId);
      this.client.changed({ action, document });
    });
    return documents;
  }

  #checked(type: DocumentName, source: Source, stored?: Source): Source {
    for (const field of this.client.version.discarded) Reflect.deleteProperty(source, field);
    validate(type, source);
    if (type === "Actor" || type === "Item") clean(this.client.dataModel, source, stored);
    return source;
  }

  #existing(type: DocumentName, parent: Document | null, id: unknown): Document {
    const document = this.find(`${pathOf(parent?.uuid ?? null, type)}.${String(id)}`);
    if (!document) throw new Error(`${type} "${String(id)}" does not exist!`);
    return document;
  }

  async #send(write: DocumentWrite): Promise<Document[]> {
    return write.data.length ? this.client.write(write) : [];
  }
}
