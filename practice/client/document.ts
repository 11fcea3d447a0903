import { asJson, copyOf, type Data, expandObject, getProperty, merged } from "../shared/data.ts";
import { type DocumentName, embeddedIn, type Source } from "../shared/fields.ts";
import { levelOf, LEVELS } from "../shared/ownership.ts";
import { pathOf } from "../shared/store.ts";
import type { Client } from "./client.ts";
import { Collection } from "./collection.ts";
import { strict } from "./strict.ts";

/**
 * A view of one stored document. Each seat has its own subclass of every type, which names the seat's client and has
 * a getter for each stored field.
 */
export class Document {
  declare static client: Client;
  declare static documentName: DocumentName;
  declare readonly name: string;
  declare readonly flags: Data;
  /** The last data seen, which is all that a deleted or unsaved document has. */
  #source: Source;
  #prepared?: { basis: unknown; data: Data };
  #flags?: { basis: unknown; copy: unknown };
  #uuid?: string;
  #saved: boolean;
  #lastChildren?: Document[];

  constructor(
    source: Source,
    readonly parent: Document | null,
    saved: boolean,
    /** The id of its compendium. */
    readonly pack: string | null = null,
  ) {
    this.#source = source;
    this.#saved = saved;
  }

  static get implementation(): typeof Document {
    return this;
  }

  static async create(data: Data | Data[], options: Data = {}): Promise<Document | Document[] | undefined> {
    const created = await this.createDocuments([data].flat(), options);
    return Array.isArray(data) ? created : created[0];
  }

  static createDocuments(data: Data[], { parent, ...options }: Data = {}): Promise<Document[]> {
    return this.client.database.create(this.documentName, (parent ?? null) as Document | null, data, options);
  }

  static updateDocuments(changes: Data[], { parent, ...options }: Data = {}): Promise<Document[]> {
    return this.client.database.update(this.documentName, (parent ?? null) as Document | null, changes, options);
  }

  static deleteDocuments(ids: string[], { parent, ...options }: Data = {}): Promise<Document[]> {
    return this.client.database.delete(this.documentName, (parent ?? null) as Document | null, ids, options);
  }

  protected get client(): Client {
    return (this.constructor as typeof Document).client;
  }

  protected get isSaved(): boolean {
    return this.#saved;
  }

  get documentName(): DocumentName {
    return (this.constructor as typeof Document).documentName;
  }

  get id(): string {
    return this.#source._id;
  }

  get uuid(): string {
    if (this.#uuid && this.#saved) return this.#uuid;
    const within = this.parent?.uuid ?? (this.pack && `Compendium.${this.pack}`);
    return (this.#uuid = `${pathOf(within, this.documentName)}.${this.id}`);
  }

  get _source(): Source {
    if (this.#saved) this.#source = this.client.store.read(this.uuid) ?? this.#source;
    return this.#source;
  }

  /** A copy of the stored data, with the game system's derived values. */
  get _prepared(): Data {
    // Only actors and combatants derive values from other documents, and an update replaces a source.
    const basis = ["Actor", "Combatant"].includes(this.documentName) ? this.client.store.revision : this._source;
    if (!this.#prepared || this.#prepared.basis !== basis) {
      this.#prepared = { basis, data: copyOf(this._source) };
      this.prepare(this.#prepared.data);
    }
    return this.#prepared.data;
  }

  /** A copy of one stored field. An actor is slow to prepare, and its flags are read often. */
  _field(field: string): unknown {
    if (field !== "flags" || this.documentName !== "Actor") return this._prepared[field];
    const { flags } = this._source;
    if (!this.#flags || this.#flags.basis !== flags) this.#flags = { basis: flags, copy: copyOf(flags) };
    return this.#flags.copy;
  }

  get isOwner(): boolean {
    return this.testUserPermission(this.client.user, "OWNER");
  }

  get hasPlayerOwner(): boolean {
    return this.client.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  testUserPermission(user: Document, permission: keyof typeof LEVELS | number, { exact = false } = {}): boolean {
    const needed = typeof permission === "number" ? permission : LEVELS[permission];
    const level = levelOf(this.client.store, user.id, this.uuid);
    return exact ? level === needed : level >= needed;
  }

  toObject(): Source {
    return asJson((this.#saved ? this.client.store.whole(this.uuid) : undefined) ?? this.#source);
  }

  toDragData(): Data {
    return { type: this.documentName, uuid: this.uuid };
  }

  toJSON(): Source {
    return this.toObject();
  }

  updateSource(changes: Data): void {
    if (this.#saved) throw new Error("The practice table models updateSource only before a document is created.");
    this.#source = merged(this.#source, expandObject(asJson(changes)));
    this.#prepared = undefined;
  }

  async update(changes: Data, options: Data = {}): Promise<this | undefined> {
    const { database } = this.client;
    const updated = await database.update(this.documentName, this.parent, [{ ...changes, _id: this.id }], options);
    return updated.length ? this : undefined;
  }

  async delete(options: Data = {}): Promise<this | undefined> {
    const deleted = await this.client.database.delete(this.documentName, this.parent, [this.id], options);
    return deleted.length ? this : undefined;
  }

  createEmbeddedDocuments(type: DocumentName, data: Data[], options: Data = {}): Promise<Document[]> {
    return this.client.database.create(type, this, data, options);
  }

  updateEmbeddedDocuments(type: DocumentName, changes: Data[], options: Data = {}): Promise<Document[]> {
    return this.client.database.update(type, this, changes, options);
  }

  deleteEmbeddedDocuments(type: DocumentName, ids: string[], options: Data = {}): Promise<Document[]> {
    return this.client.database.delete(type, this, ids, options);
  }

  getFlag(scope: string, key: string): unknown {
    return getProperty(this, this.#flagPath(scope, key));
  }

  async setFlag(scope: string, key: string, value: unknown): Promise<this | undefined> {
    return this.update({ [this.#flagPath(scope, key)]: value });
  }

  async unsetFlag(scope: string, key: string): Promise<this | undefined> {
    return this.update({ [this.#flagPath(scope, key).replace(/[^.]+$/, "-=$&")]: null });
  }

  /** Called just before a deletion, so that hooks can still read the document and what it held. */
  _retire(): Document[] {
    const children = embeddedIn(this.documentName).flatMap(([, type]) => this.embedded(type).contents);
    this.#source = this.toObject();
    this.#saved = false;
    this.#lastChildren = children;
    return [this, ...children.flatMap((child) => child._retire())];
  }

  protected prepare(data: Data): void {
    if (Array.isArray(data.statuses)) data.statuses = new Set(data.statuses);
  }

  protected embedded<T extends Document>(type: DocumentName): Collection<T> {
    const last = this.#lastChildren?.filter(({ documentName }) => documentName === type) as T[] | undefined;
    if (!last) return this.client.database.collection(pathOf(this.uuid, type));
    return new Collection(
      () => last.map(({ id }) => id),
      (id) => last.find((child) => child.id === id),
    );
  }

  #flagPath(scope: string, key: string): string {
    if (!["core", "world", this.client.host.system.id].includes(scope) && !this.client.modules.has(scope)) {
      throw new Error(`Flag scope "${scope}" is not valid or not currently active.`);
    }
    return `flags.${scope}.${key}`;
  }
}
strict("Document", Document.prototype);
