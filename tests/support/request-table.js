import { hitsOf } from "../fuzz/model/model.js";
import { MODULE, Table } from "./headless-table.js";

/** A table with a GM and a player seated, for tests that play out one situation step by step. */
export class RequestTable extends Table {
  /** `tabs` holds the options of the two tabs, as `{ gm, player }`. */
  static async start(runModule, { settings, tabs = {}, ...options } = {}, stored = {}) {
    const scene = new this(runModule, {
      cards: "N",
      ...options,
      settings: { welcomed: true, ...settings },
    });
    scene.restore(stored);
    scene.gm = await scene.open("gm", tabs.gm);
    scene.player = await scene.open("player", tabs.player);
    await scene.settle();
    return scene;
  }

  /** Lays documents and settings over the opening world, before any tab has opened. */
  restore({ collections = {}, settings }) {
    const { data } = this.hub.store;
    Object.assign(data.settings, settings);
    for (const [path, documents] of Object.entries(structuredClone(collections)))
      Object.assign((data.collections[path] ??= {}), documents);
  }

  /** Asks, lets the table settle, and gives any refusal. */
  send(request, tab = this.gm) {
    return this.after(tab.ask(request));
  }

  /** Like `send`, for a request that must be done. */
  async do(request, tab) {
    const refusal = await this.send(request, tab);
    if (refusal) throw new Error(refusal);
  }

  card(id) {
    return this.hub.store.read(`ChatMessage.${id}`)?.flags[MODULE].card;
  }

  attackRequest(attacker, target, declaration) {
    const attacks = [{ attacker: this.uuids(attacker).token, targets: [this.uuids(target).token], ...declaration }];
    return { action: "attack", card: this.hub.randomID(), attacks, privacy: "public" };
  }

  /** Declares an attack, and gives the ids of its card and first hit. */
  async attack(attacker, target, declaration, tab) {
    const request = this.attackRequest(attacker, target, declaration);
    await this.do(request, tab);
    return { card: request.card, hit: hitsOf(this.card(request.card))[0].hit.id };
  }

  /** The GM makes an attack land on this part for this much, without applying it. */
  async hit(attacker, target, part, damage, declaration) {
    const values = { chance: 50, ref: 5, base: 50 };
    this.hub.dice.force({ d100: 50 });
    const on = await this.attack(attacker, target, { damage: "1d10", values, ...declaration });
    this.hub.dice.clear();
    await this.do({ action: "correct", ...on, what: "part", value: part });
    await this.do({ action: "correct", ...on, what: "damage", value: damage });
    return on;
  }

  stamina(name) {
    return this.sheet(name).system.stamina.value;
  }

  /** The lines of every report that the module has whispered. */
  reports() {
    return this.flagged("notice").flatMap(({ data }) => data.lines?.map(this.gm.module.words) ?? []);
  }
}
