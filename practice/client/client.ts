import { asJson, type Data, expandObject, merged } from "../shared/data.ts";
import type { Connection, ToHub, ToSeat, Welcome, Write } from "../shared/protocol.ts";
import { Store } from "../shared/store.ts";
import type { Host } from "../worlds/host.ts";
import type { Actor } from "./actor.ts";
import { Canvas, type Token } from "./canvas.ts";
import type { Collection } from "./collection.ts";
import type { Combat } from "./combat.ts";
import type { DataModel } from "./data-model.ts";
import { Database } from "./database.ts";
import type { Document } from "./document.ts";
import { globalsOf } from "./globals.ts";
import { Hooks } from "./hooks.ts";
import { Localization } from "./i18n.ts";
import type { ChatMessage } from "./message.ts";
import { Roll } from "./roll.ts";
import type { Scene } from "./scene.ts";
import { Settings } from "./settings.ts";
import { CORE_STATUSES, type Status } from "./statuses.ts";
import { Templates } from "./templates.ts";
import type { User } from "./user.ts";
import { type Version, VERSIONS } from "./versions.ts";

export interface Manifest {
  id: string;
  title?: string;
  version: string;
  socket?: boolean;
  esmodules?: string[];
  styles?: (string | { src: string; layer?: string })[];
  languages?: { lang: string; path: string }[];
}

export interface ClientOptions {
  connection: Connection;
  host: Host;
  core?: 13 | 14;
  /** The module's module.json. Without it the module is switched off. */
  manifest?: Manifest;
  /** Reads a path such as `modules/<id>/lang/en.json`. */
  readFile?: (path: string) => Promise<string>;
  /** A language code as in module.json. Only the module is translated, never Foundry or the game system. */
  lang?: string;
  dice3d?: string | null;
  /** Adds to the game system's own. */
  dataModel?: DataModel;
}

export interface Change {
  action: Write["action"];
  document: Document;
}

export interface Notice {
  type: string;
  message: string;
  permanent?: boolean;
}

export interface Keybinding {
  name: string;
  editable?: { key: string; modifiers?: string[] }[];
  uneditable?: { key: string; modifiers?: string[] }[];
  restricted?: boolean;
  onDown?: (context: Data) => unknown;
}

/** One seat's Foundry, without a screen. */
export class Client {
  readonly connection: Connection;
  readonly host: Host;
  readonly dataModel: DataModel;
  readonly version: Version;
  readonly store: Store;
  readonly online: Set<string>;
  readonly hooks = new Hooks();
  readonly socket = new Hooks();
  readonly i18n = new Localization();
  readonly settings = new Settings(this);
  readonly canvas = new Canvas(this);
  readonly templates = new Templates(this);
  readonly keybindings = new Map<string, Keybinding>();
  readonly modules = new Map<string, Manifest & { active: boolean; api: unknown }>();
  readonly notices: Notice[] = [];
  /** What Dice So Nice was asked to show on this seat alone. */
  readonly diceShown: { faces: number; results: number[] }[] = [];
  readonly statusEffects: Status[];
  readonly database: Database;
  readonly Roll: typeof Roll;
  readonly users: Collection<User>;
  readonly actors: Collection<Actor>;
  readonly scenes: Collection<Scene>;
  readonly combats: Collection<Combat>;
  readonly messages: Collection<ChatMessage>;
  readonly user: User;
  /** What Foundry puts on `globalThis`. */
  readonly globals: ReturnType<typeof globalsOf>;
  /** The screen's ears. They stay apart from Hooks, which belong to the module. */
  readonly watchers: ((change?: Change) => void)[] = [];
  onNotice?: (notice: Notice) => void;
  phase: "loading" | "init" | "setup" | "ready" = "loading";
  readonly #waiting = new Map<number, { resolve(documents: Document[]): void; reject(error: Error): void }>();
  #lastTicket = 0;

  constructor(readonly options: ClientOptions) {
    const { connection, host, core = 14, manifest } = options;
    const { userId, online, ...snapshot } = JSON.parse(connection.welcome) as Welcome;
    this.connection = connection;
    this.i18n.lang = options.lang ?? "en";
    this.host = host;
    const [own, extra] = [host.dataModel, options.dataModel];
    this.dataModel = { ...own, ...extra, limits: { ...own?.limits, ...extra?.limits } };
    this.hooks.on("preCreateActiveEffect", () => !this.dataModel.vetoesEffects);
    this.version = VERSIONS[core];
    this.store = new Store(snapshot);
    this.online = new Set(online);
    this.statusEffects = asJson([...(host.replacesStatuses ? [] : CORE_STATUSES), ...(host.statuses ?? [])]);
    this.database = new Database(this);
    this.Roll = Object.assign(class extends Roll {}, { client: this });
    this.users = this.database.collection("User");
    this.actors = this.database.collection("Actor");
    this.scenes = this.database.collection("Scene");
    this.combats = this.database.collection("Combat");
    this.messages = this.database.collection("ChatMessage");
    this.user = this.database.find(`User.${userId}`) as User;
    if (manifest) this.modules.set(manifest.id, { ...manifest, active: true, api: undefined });
    this.settings.register("core", this.version.modeKey, { default: Object.keys(this.version.modes)[0] });
    this.settings.register("core", "gridDiagonals", { scope: "world", default: 0 });
    this.settings.register("core", "time", { scope: "world", default: 0 });
    for (const [key, value] of Object.entries(host.settings ?? {})) {
      this.settings.register(host.system.id, key, { scope: "world", default: value });
    }
    host.init?.(this);
    this.globals = globalsOf(this);
  }

  get activeGM(): User | null {
    const gms = this.users.filter((user) => user.active && user.isGM);
    return gms.sort((a, b) => b.role - a.role || a.id.localeCompare(b.id))[0] ?? null;
  }

  /** The combat of the viewed scene. */
  get combat(): Combat | null {
    return this.combats.find(({ scene }) => !scene || scene === this.canvas.scene) ?? null;
  }

  /** Runs Foundry's start-up, once the module's scripts have run. The screen is drawn before `ready`. */
  async start(draw?: () => void): Promise<void> {
    this.phase = "init";
    this.hooks.callAll("init");
    const { i18n } = this;
    const english = i18n.lang === "en" ? "translations" : "_fallback";
    i18n[english] = merged(i18n[english], this.host.translations ?? {});
    for (const { id, languages = [] } of this.modules.values()) {
      for (const { lang, path } of languages.filter(({ lang }) => [i18n.lang, "en"].includes(lang))) {
        const strings = JSON.parse(await this.readFile(`modules/${id}/${path}`)) as Data;
        const into = lang === "en" ? english : "translations";
        i18n[into] = merged(i18n[into], expandObject(strings));
      }
    }
    this.hooks.callAll("i18nInit");
    this.phase = "setup";
    this.hooks.callAll("setup");
    draw?.();
    this.canvas._view(this.scenes.find((scene) => scene.active) ?? null);
    this.connection.listen((message) => this.#receive(JSON.parse(message) as ToSeat));
    this.phase = "ready";
    this.hooks.callAll("ready");
    if (this.user.character) {
      (this.user.character.getActiveTokens()[0] as Token | undefined)?.control();
      this.canvas.tokens.placeables.find(({ name }) => name === this.host.openingTarget)?.setTarget();
    }
  }

  async readFile(path: string): Promise<string> {
    if (!this.options.readFile) throw new Error(`This seat was given no readFile, so it cannot load ${path}.`);
    return this.connection.track(this.options.readFile(path));
  }

  send(message: ToHub): void {
    this.connection.send(JSON.stringify(message));
  }

  write(write: Write): Promise<Document[]> {
    return this.#ask({ kind: "write", ticket: ++this.#lastTicket, write });
  }

  /** A round trip that stores nothing. Whatever the server sent before its answer arrives first. */
  async sync(): Promise<void> {
    await this.#ask({ kind: "sync", ticket: ++this.#lastTicket });
  }

  changed(change?: Change): void {
    for (const watcher of this.watchers) watcher(change);
  }

  notify(notice: Notice): void {
    this.notices.push(notice);
    this.onNotice?.(notice);
  }

  #ask(message: ToHub & { ticket: number }): Promise<Document[]> {
    return new Promise((resolve, reject) => {
      this.#waiting.set(message.ticket, { resolve, reject });
      this.send(message);
    });
  }

  #receive(message: ToSeat): void {
    if (message.kind === "synced") {
      this.#waiting.get(message.ticket)?.resolve([]);
      this.#waiting.delete(message.ticket);
      return;
    }
    if (message.kind === "refused") {
      this.notify({ type: "error", message: message.reason });
      this.#waiting.get(message.ticket)?.reject(new Error(message.reason));
      this.#waiting.delete(message.ticket);
      return;
    }
    const user = this.database.find(`User.${message.userId}`) as User;
    if (message.kind === "written") {
      const { write, ticket = 0 } = message;
      let documents: Document[] = [];
      if (write.type === "Setting") this.settings._receive(write, user.id);
      else documents = this.database.receive(write, user.id);
      this.#waiting.get(ticket)?.resolve(documents);
      this.#waiting.delete(ticket);
    } else if (message.kind === "socket") {
      this.socket.callAll(message.channel, message.data, user.id);
    } else if (message.kind === "targets") {
      const tokens = message.tokens.flatMap((id) => this.canvas.tokens.get(id) ?? []);
      if (!user.isSelf) this.canvas._target(user, tokens);
    } else if (user.active !== message.active) {
      if (message.active) this.online.add(user.id);
      else this.online.delete(user.id);
      this.canvas._target(user, []);
      this.hooks.callAll("userConnected", user, message.active);
    }
  }
}
