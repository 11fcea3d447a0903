import assert from "node:assert/strict";
import { getProperty } from "../../../practice/shared/data.ts";
import { idOf } from "../../../practice/shared/protocol.ts";
import { ACTIONS, editSheet } from "./actions.js";
import { hitsOf, Model } from "./model/model.js";
import { MODULE, Table } from "./table.js";
import { WORLDS } from "./worlds.js";

const DELAY_MS = 2500;
const INJECTED = /an injected fault/;

/** What the module may leave on an actor that it has given back: its format, no receipts, and tracks at 0. */
function withoutBookkeeping({ flags: { [MODULE]: ours, ...flags }, items, ...source }) {
  const numbers = Object.entries(ours?.numbers ?? {}).filter(([, value]) => value !== 0);
  const effects = source.effects?.toSorted((a, b) => a._id.localeCompare(b._id));
  return { ...source, flags, numbers, effects, items: items?.map(withoutBookkeeping) };
}

/** Plays one script, and throws when the table and the model disagree. */
export class Game {
  /** Requests on their way, each with what its card must show before it is answered as done. */
  #promises = new Set();
  #broken = [];
  #writer;

  constructor(runModule, script, note) {
    const { ruleset, core, seed, automation, saves, option } = script;
    const world = WORLDS[ruleset];
    const settings = { automation, saves, welcomed: true, ...(world.option && { [world.option]: option }) };
    const table = new Table(runModule, { ruleset, cards: "N", core, seed, settings });
    const { store } = table.hub;
    const nameOf = (uuid) => store.read(uuid).name;
    const order = this.#combatants(table).map(({ sceneId, tokenId }) => nameOf(`Scene.${sceneId}.Token.${tokenId}`));
    Object.assign(this, { script, note, world, table, model: new Model(world.rules, { order, nameOf, note }) });
    this.#sendExtrasHome([...order, ...Object.keys(world.rules.cast), world.villain]);
    table.onWrite = (write) => this.#follow(write);
  }

  get gms() {
    return this.table.tabs.filter(({ user }) => user !== "player");
  }

  async play() {
    const { script, table, model } = this;
    table.hub.latency = script.latency;
    for (const user of script.gms) await table.open(user);
    this.player = await table.open("player");
    await table.settle();
    for (const picks of script.wounds) await editSheet(this, picks);
    const sheets = () => model.victims.map(({ name }) => withoutBookkeeping(table.sheet(name)));
    const opening = sheets();

    for (const { action, picks, fault, wait } of script.steps) {
      await ACTIONS[action](this, picks, () => this.#arm(fault));
      await (wait === "settle" ? this.check() : table.clock.run(wait));
    }
    await this.check();

    for (const { id } of table.flagged("card")) this.ask(this.gms[0], { action: "undo", card: id });
    await this.check();
    const left = table.flagged("card").flatMap(({ data }) => hitsOf(data).filter(({ hit }) => hit.wound));
    assert.deepEqual(left, [], "A hit outlasted its Undo.");
    if (!script.healing) assert.deepEqual(sheets(), opening, "Undoing every hit did not restore the actors.");
    this.note(script.ruleset);
  }

  /** Sends a request without waiting. If it is answered as done, `holds(card)` must have been true meanwhile. */
  ask(tab, request, holds = () => true) {
    const card = this.table.hub.store.read(`ChatMessage.${request.card}`)?.flags[MODULE].card;
    const promise = { card: request.card, holds, isKept: holds(card) };
    this.#promises.add(promise);
    tab.ask(request).then(
      (refusal) => {
        this.#promises.delete(promise);
        if (!refusal && !promise.isKept) this.#broken.push(`Answered but not done: ${JSON.stringify(request)}`);
      },
      (error) => this.table.errors.push(error),
    );
  }

  /** Lets a delayed write through, and forgets a fault that has not struck. */
  async release() {
    this.table.clock.setTimeout(() => this.table.hub.release());
    await this.table.clock.run(0);
  }

  async check() {
    const { table, model } = this;
    if (this.gms.length === 0) await table.open("gm");
    await table.clock.run(DELAY_MS + 10 * table.hub.latency);
    await this.release();
    if (this.gms.length === 0) await table.open("gm");
    await table.settle();

    assert.deepEqual(this.#broken, []);
    for (const error of table.errors) if (!INJECTED.test(error.message)) throw error;
    const cards = table.flagged("card");
    for (const { data } of cards) assert.equal(data.operation, null, "An operation was left unfinished.");
    for (const victim of model.victims) this.#checkActor(victim);
    for (const { id, message, data } of table.flagged("stamp")) {
      const hasHit = message.flags["star-frontiers"].attack.hitCount > 0;
      const due = data.unattended && data.state === "waiting" ? 0 : Number(hasHit);
      assert.equal(cards.filter((card) => card.data.source === id).length, due, "An attack lacks its one card.");
      assert(data.unattended || data.state !== "waiting", "An attack was left waiting.");
      this.note(data.unattended ? "attack with no GM" : "attack from the sheet");
    }
    const stored = cards.reduce((sum, { data }) => sum + data.dice.length, 0);
    if (this.script.calm && table.hub.latency < 500) assert.equal(table.rolls, stored, "A roll was thrown away.");
  }

  #checkActor(victim) {
    const { table, model } = this;
    const { name, tracks, now } = victim;
    const sheet = table.sheet(name);
    const read = ({ item, path }) =>
      getProperty(item ? sheet.items.find(({ _id }) => _id === idOf(item)) : sheet, path);
    const found = Object.fromEntries(Object.entries(tracks).map(([track, cell]) => [track, read(cell) ?? 0]));
    assert.deepEqual(found, now, `${name} has ${JSON.stringify(found)}, and should have ${JSON.stringify(now)}.`);
    model.concede(victim, table.conditions(name));
    const [held, due] = [table.conditions(name), model.conditionsOf(victim)];
    assert.deepEqual(held, due, `${name} is [${held}], and should be [${due}].`);
    const receipts = [sheet, ...sheet.items].flatMap(({ flags }) => flags[MODULE]?.operations ?? []);
    assert.deepEqual(receipts, [], `${name} keeps a receipt.`);
    const combatant = this.#combatants(table).find(({ tokenId }) => tokenId === idOf(name));
    if (combatant) assert.equal(combatant.defeated, model.isDead(victim), `The tracker is wrong about ${name}.`);
  }

  /** A smaller world makes a faster game. */
  #sendExtrasHome(needed) {
    const { store } = this.table.hub;
    const scene = store.whole(`Scene.${store.ids("Scene")[0]}`);
    const isNeeded = ({ name }) => needed.includes(name);
    const actors = scene.tokens.filter(isNeeded).map(({ actorId }) => actorId);
    const tokens = scene.tokens.filter((token) => !isNeeded(token));
    const unused = store.ids("Actor").flatMap((_id) => (actors.includes(_id) ? [] : { _id }));
    store.apply({ action: "delete", type: "Token", parent: `Scene.${scene._id}`, data: tokens });
    store.apply({ action: "delete", type: "Actor", parent: null, data: unused });
  }

  #combatants({ hub: { store } }) {
    return store.whole(`Combat.${idOf("combat")}`).combatants;
  }

  #follow(write) {
    const { hub } = this.table;
    if (!hub.seats.includes(write.seat)) this.note(`close: ${write.type}`);
    if (write.key === `${MODULE}.writer`) {
      this.#writer = write.seat;
      if (this.table.flagged("card").some(({ data }) => data.operation)) this.note("takeover in mid-operation");
      // No client can guard against a write that reaches the server after its successor has begun work.
      if (hub.held > 0) hub.release();
    }
    for (const { _id } of write.type === "ChatMessage" ? write.data : []) {
      const card = hub.store.read(`ChatMessage.${_id}`)?.flags[MODULE]?.card;
      if (!card) continue;
      this.model.read(_id, card);
      for (const promise of this.#promises) if (promise.card === _id) promise.isKept ||= promise.holds(card);
    }
  }

  /** Sets a fault for the module's next writes. The game's own writes, such as a sheet's attack, are spared. */
  async #arm({ kind, skip, twice }) {
    if (kind === "none" || this.script.calm) return;
    const { hub, clock } = this.table;
    await this.release();
    let seen = 0;
    const strikes = ({ seat, type, options }) => {
      if (seat !== this.#writer || type === "Setting" || options.byHand || seen++ < skip) return false;
      this.note(`${kind}: ${type}`);
      if (kind === "delay") clock.setTimeout(() => hub.release(), DELAY_MS);
      return true;
    };
    if (kind === "fail") hub.fail(strikes, { times: twice ? 2 : 1 });
    else if (kind === "delay") hub.hold(strikes);
    else if (hub.seats.includes(this.#writer)) hub.closeAfter(this.#writer, skip + 1);
  }
}
