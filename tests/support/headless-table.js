import { openTable } from "../../practice/headless.ts";
import { idOf } from "../../practice/shared/protocol.ts";
import { mainCauseOf } from "../../src/rules/conditions/state.ts";
import { Clock } from "./clock.js";
import { readModuleFile } from "./files.js";
import { Tab } from "./tab.js";

export const MODULE = "hit-locations";

/** Longer than a handover, or the wait before a failed write is tried again. */
const QUIET_MS = 7000;
const PATIENCE_MS = 300_000;

/** The headless practice table on a virtual clock, with the module in every tab. */
export class Table {
  static Tab = Tab;
  clock = new Clock();
  work = new Set();
  /** What the module logged. */
  errors = [];
  /** How many rolls the module has made. */
  rolls = 0;
  /** Called with each write just after the server stored it. */
  onWrite = () => {};
  #tabs = [];
  #seen = 0;

  /** Takes the options of `openTable`; `settings` are the module's. */
  constructor(runModule, { settings = {}, ...options }) {
    const { clock } = this;
    this.runModule = runModule;
    this.practice = openTable({
      seed: 1,
      ...options,
      settings: Object.fromEntries(Object.entries(settings).map(([key, value]) => [`${MODULE}.${key}`, value])),
      readFile: readModuleFile,
      manifest: { id: MODULE, version: "0.0.0", socket: true },
      timers: { setTimeout: (callback, ms) => clock.setTimeout(callback, ms), now: () => clock.now },
    });
    this.hub = this.practice.hub;
    clock.onTick = () => {
      while (this.#seen < this.hub.writes.length) this.onWrite(this.hub.writes[this.#seen++]);
    };
  }

  /** The open ones. A fault may close a tab at any time. */
  get tabs() {
    const { seats } = this.hub;
    return this.#tabs.filter(({ name }) => seats.includes(name));
  }

  /** Whether an open tab waits for an answer. */
  get isBusy() {
    return [...this.work].some(({ tab }) => tab.isOpen);
  }

  /** Takes the options of `Tab`. */
  async open(user, options) {
    const tab = new this.constructor.Tab(this, user, `${user}-${this.#tabs.length + 1}`, options);
    this.#tabs.push(tab);
    await tab.start();
    return tab;
  }

  close(tab) {
    this.hub.close(tab.name);
  }

  /** Runs until every request has its answer and nothing has been written for a while, or until `isOver()`. */
  async settle(isOver = () => false) {
    const start = this.clock.now;
    // A write that failed is tried again, so it counts too.
    const count = () => this.hub.writes.length + this.errors.length;
    for (let before; (before !== count() || this.isBusy) && !isOver();) {
      if (this.clock.now - start > PATIENCE_MS) throw new Error("The table never settles.");
      before = count();
      await this.clock.run(QUIET_MS + 10 * this.hub.latency);
    }
  }

  /** Gives a promise's result once the table has settled. */
  async after(promise) {
    const [result] = await Promise.all([promise, this.settle()]);
    return result;
  }

  /** The server's copy of every message that has this flag of the module's, with the flag as `data`. */
  flagged(key) {
    return Object.values(this.hub.store.data.collections.ChatMessage ?? {}).flatMap((message) => {
      const data = message.flags[MODULE]?.[key];
      return data ? [{ id: message._id, message, data }] : [];
    });
  }

  /** The uuids of a token of the opening scene, and of its actor. */
  uuids(name) {
    const { store } = this.hub;
    const token = `Scene.${store.ids("Scene")[0]}.Token.${idOf(name)}`;
    const { actorLink, actorId } = store.read(token);
    return { token, actor: actorLink ? `Actor.${actorId}` : `${token}.Actor.${actorId}` };
  }

  /** The server's copy of a token's actor, with its items and effects. */
  sheet(name) {
    return this.hub.store.whole(this.uuids(name).actor);
  }

  /** The longest cause of each of our effects, under the effect's id. */
  marks(name) {
    return this.sheet(name).effects.flatMap(({ _id, flags }) => {
      const lead = leadIn(flags);
      return lead ? { ...lead, id: _id } : [];
    });
  }

  /** The conditions on a token's actor, such as "numbed right-arm", in alphabetical order. */
  conditions(name) {
    return this.marks(name)
      .map(({ condition, part }) => (part ? `${condition} ${part}` : condition))
      .sort();
  }
}

/** The longest cause in an effect's flags. An effect of format 1 keeps that as its `mark` until it is written. */
export function leadIn({ [MODULE]: ours }) {
  return ours?.mark ?? (ours?.causes && mainCauseOf(ours.causes));
}
