import assert from "node:assert/strict";
import { getProperty } from "../../practice/shared/data.ts";
import { idOf } from "../../practice/shared/protocol.ts";
import { ACTIONS, editSheet, nameOfMark, takeCover } from "./actions.js";
import { hitsOf, isTouched, Model } from "./model/model.js";
import { MOST_ENTRIES } from "./model/victim.js";
import { MODULE, Table } from "../support/headless-table.js";
import { WORLDS } from "./worlds.js";

const DELAY_MS = 2500;
const [NAP_MS, SLEEP_MS] = [3000, 30_000];
/** By when a GM whose answer was lost must have been told to reload. */
const RELOAD_MS = 25_000;
const INJECTED = /an injected fault/;

/** Without what the module may leave on an actor that it has given back, such as its log and tracks at 0. */
function withoutBookkeeping({ flags: { [MODULE]: ours, ...flags }, items, ...source }) {
  const numbers = Object.entries(ours?.numbers ?? {}).filter(([, value]) => value !== 0);
  const effects = source.effects?.map(({ name, img, statuses }) => JSON.stringify([name, img, statuses])).sort();
  return { ...source, flags, numbers, effects, items: items?.map(withoutBookkeeping) };
}

/** The ruleset's cast, from the game's favourite victim on. A sheet that clamps stops one track at 0. */
function castOf({ rules, clamped, villain, twin }, { favourite, clamps }) {
  const limit = ([track, cell]) => [track, clamps && cell.path === clamped ? { ...cell, min: 0 } : cell];
  const cast = Object.entries(rules.cast).map(([name, sheet]) => [
    name,
    { ...sheet, tracks: Object.fromEntries(Object.entries(sheet.tracks).map(limit)) },
  ]);
  const extra = [villain, Object.fromEntries(cast)[twin]];
  return [...cast.splice(favourite % cast.length), ...cast, extra];
}

const stands = (card) => card.patients?.some(({ undone }) => !undone) ?? hitsOf(card).some(({ hit }) => isTouched(hit));

/** Plays one script, and throws when the table and the model disagree. */
export class Game {
  /** Requests on their way, each with what its card must show before it is answered as done. */
  #promises = new Set();
  #broken = [];
  #writer;
  #checkedAt;
  /** The names of the tabs that are frozen, or wait for a lost answer. */
  #stalled = new Set();
  /** The most entries that what was sent since the last check can add to a victim. */
  #booked = 0;

  constructor(runModule, script, note) {
    const { ruleset, core, seed, automation, saves, clamps } = script;
    const world = WORLDS[ruleset];
    const options = world.options(...script.options);
    const chosen = Object.entries(options).map(([key, value]) => [`${ruleset}-${key}`, value]);
    const settings = { automation, saves, welcomed: true, ...world.settings, ...Object.fromEntries(chosen) };
    const sheet = clamps && world.clamped ? { dataModel: { limits: { [world.clamped]: { min: 0 } } } } : {};
    const table = new Table(runModule, { ruleset, cards: "N", core, seed, settings, ...sheet });
    const { store } = table.hub;
    const nameOf = (uuid) => store.read(uuid).name;
    Object.assign(this, { script, note, world, table });
    this.#sendExtrasHome([...Object.keys(world.rules.cast), world.villain]);
    const order = this.#combatants().map(({ sceneId, tokenId }) => nameOf(`Scene.${sceneId}.Token.${tokenId}`));
    const cast = castOf(world, script);
    const middle = ({ x, y }) => ({ x: x / 100 + 0.5, y: y / 100 + 0.5 });
    const places = Object.fromEntries(cast.map(([name]) => [name, middle(store.read(table.uuids(name).token))]));
    const hasReached = (name, entry) => JSON.stringify(table.sheet(name)).includes(`"${entry}"`);
    this.model = new Model(world.rules, { cast, options, places, order, acting: world.hero, nameOf, hasReached, note });
    table.onWrite = (write) => this.#follow(write);
  }

  /** The GMs' tabs that somebody can press a button in. */
  get gms() {
    return this.table.tabs.filter(({ user, name }) => user !== "player" && !this.#stalled.has(name));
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
      if (!(await this.#hasRoom())) break;
      await ACTIONS[action](this, picks, () => this.#arm(fault));
      await (wait === "settle" ? this.check() : table.clock.run(wait));
    }
    await this.check();

    for (const victim of model.victims) if (victim.stance.causes.length > 0) await takeCover(this, victim, "none");
    // Every other card is taken back first, so that what is left has gaps.
    const standing = () => table.flagged("card").filter(({ data }) => stands(data));
    for (const every of [2, 1]) {
      for (const [index, { id }] of standing().entries())
        if ((index + script.seed) % every === 0) this.ask(this.gms[0], { action: "undo", card: id });
      await this.check();
    }
    const left = standing().map(({ id }) => id);
    assert.deepEqual(left, [], "A card outlasted its Undo.");
    if (!script.healing) assert.deepEqual(sheets(), opening, "Undoing every hit did not restore the actors.");
    this.note(script.ruleset);
    if (script.ruleset === "house") this.note(`hit points: ${model.options.health}`);
  }

  /** Hears of a request that may give a victim so many more entries. */
  book(entries) {
    this.#booked += entries;
  }

  /** Whether one more step leaves every victim's entries within what the law covers. */
  async #hasRoom() {
    const { table, model, world } = this;
    const fits = () => {
      const waiting = table.flagged("stamp").filter(({ data }) => data.state === "waiting").length;
      return model.mostEntries + this.#booked + (waiting + 1) * world.mostHits + 1 <= MOST_ENTRIES;
    };
    if (!fits()) await this.check();
    return fits();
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

  /** Waits until a user's own write has been answered, or would have been if its tab were still there. */
  async byHand(write) {
    write.catch((error) => this.table.errors.push(error));
    await this.table.clock.run(this.table.hub.latency);
  }

  freeze(seat, isLong) {
    const { hub } = this.table;
    hub.freeze(seat);
    this.#stall(seat, isLong ? SLEEP_MS : NAP_MS, () => hub.wake(seat));
  }

  /** Lets every fault run its course, and the table settle with a GM at it. */
  async recover() {
    const { table } = this;
    let isOrphaned;
    do {
      await table.clock.run(SLEEP_MS, () => this.#stalled.size === 0);
      if (this.gms.length === 0) await table.open("gm");
      // A tab that was replaced allows for a slow line before it takes over again.
      await table.clock.run(SLEEP_MS, () => table.hub.seats.includes(this.#writer) || this.gms.length === 0);
      // A bump waits for as long as no GM is online.
      const hadWriter = table.hub.seats.includes(this.#writer);
      await table.settle(() => this.gms.length === 0);
      isOrphaned = hadWriter && !table.hub.seats.includes(this.#writer);
    } while (this.gms.length === 0 || this.#stalled.size > 0 || isOrphaned);
    await this.release();
  }

  async check() {
    const { table, model } = this;
    const moment = () => `${table.clock.now} ${table.hub.writes.length}`;
    const isQuiet = table.hub.idle && !table.isBusy && this.#stalled.size === 0 && this.gms.length > 0;
    if (isQuiet && moment() === this.#checkedAt) return this.release();
    await this.recover();
    this.#checkedAt = moment();
    this.#booked = 0;

    assert.deepEqual(this.#broken, []);
    for (const error of table.errors) if (!INJECTED.test(error.message)) throw error;
    const cards = table.flagged("card");
    for (const { data } of cards) assert.deepEqual(data.operations ?? [], [], "An operation was left unfinished.");
    for (const victim of model.victims) this.#checkActor(victim);
    for (const { id, message, data } of table.flagged("stamp")) {
      const hasHit = message.flags["star-frontiers"]?.attack.hitCount !== 0;
      const own = cards.filter((card) => card.data.source === id).length;
      const isWaiting = data.state === "waiting" && own === 0;
      assert.equal(own, data.unattended && isWaiting ? 0 : Number(hasHit), "An attack lacks its one card.");
      assert(data.unattended || !isWaiting, "An attack was left waiting.");
      this.note(data.unattended ? "attack with no GM" : "attack from the sheet");
    }
    const stored = [...cards, ...table.flagged("notice")].flatMap(({ data }) => data.dice ?? data.rolls ?? []);
    if (this.script.calm) assert.equal(table.rolls, stored.length, "A roll was thrown away.");
  }

  #checkActor(victim) {
    const { table } = this;
    const { name, tracks, now } = victim;
    const sheet = table.sheet(name);
    const read = ({ item, path }) =>
      getProperty(item ? sheet.items.find(({ _id }) => _id === idOf(item)) : sheet, path);
    const found = Object.fromEntries(Object.entries(tracks).map(([track, cell]) => [track, read(cell) ?? 0]));
    assert.deepEqual(found, now, `${name} has ${JSON.stringify(found)}, and should have ${JSON.stringify(now)}.`);
    const [held, due] = [table.marks(name).map(nameOfMark).sort(), victim.conditions];
    assert.deepEqual(held, due, `${name} is [${held}], and should be [${due}].`);
    const wounds = this.gms[0].game.modules.get(MODULE).api.wounds(table.uuids(name).token);
    const [has, should] = [wounds, victim.wounds].map((each) => JSON.stringify(each));
    assert.deepEqual(wounds, victim.wounds, `${name} has the wounds ${has}, and should have ${should}.`);
    const combatant = this.#combatants().find(({ tokenId }) => tokenId === idOf(name));
    if (combatant) assert.equal(combatant.defeated, victim.isDead, `The tracker is wrong about ${name}.`);
  }

  /** A smaller world makes a faster game. */
  #sendExtrasHome(needed) {
    const { store } = this.table.hub;
    const scene = store.whole(`Scene.${store.ids("Scene")[0]}`);
    const isNeeded = ({ name }) => needed.includes(name);
    const actors = scene.tokens.filter(isNeeded).map(({ actorId }) => actorId);
    const tokens = scene.tokens.filter((token) => !isNeeded(token));
    const unused = store.ids("Actor").flatMap((_id) => (actors.includes(_id) ? [] : { _id }));
    store.apply({ action: "delete", type: "Combatant", parent: `Combat.${idOf("combat")}`, data: tokens });
    store.apply({ action: "delete", type: "Token", parent: `Scene.${scene._id}`, data: tokens });
    store.apply({ action: "delete", type: "Actor", parent: null, data: unused });
  }

  #combatants() {
    const { store } = this.table.hub;
    return store.ids("Combat").flatMap((id) => store.whole(`Combat.${id}`).combatants);
  }

  #stall(seat, ms, resume) {
    this.#stalled.add(seat);
    this.table.clock.setTimeout(() => {
      this.#stalled.delete(seat);
      if (this.table.hub.seats.includes(seat)) resume();
    }, ms);
  }

  /** The GM does as the module's notice says, and reloads. */
  #reload(seat) {
    const tab = this.table.tabs.find(({ name }) => name === seat);
    if (!tab.client.notices.some(({ permanent }) => permanent)) this.#broken.push("Nobody was told of a lost answer.");
    this.table.close(tab);
  }

  #follow(write) {
    const { hub } = this.table;
    if (!hub.seats.includes(write.seat)) this.note(`close: ${write.type}`);
    if (write.key === `${MODULE}.writer`) {
      this.#writer = write.seat;
      if (this.table.flagged("card").some(({ data }) => data.operations?.length))
        this.note("takeover in mid-operation");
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
    this.#checkedAt = undefined;
    let seen = 0;
    const strikes = ({ seat, type, options }) => {
      if (seat !== this.#writer || type === "Setting" || options.byHand || this.#stalled.has(seat) || seen++ < skip)
        return false;
      this.note(`${kind}: ${type}`);
      if (kind === "delay") clock.setTimeout(() => hub.release(), DELAY_MS);
      if (kind === "freeze" && hub.seats.includes(seat)) this.freeze(seat, twice);
      if (kind === "lose") this.#stall(seat, RELOAD_MS, () => this.#reload(seat));
      return true;
    };
    if (kind === "fail") hub.fail(strikes, { times: twice ? 2 : 1 });
    else if (kind === "delay") hub.hold(strikes);
    else if (kind === "freeze") hub.freezeAt(strikes);
    else if (kind === "lose") hub.loseAnswer(strikes);
    else if (hub.seats.includes(this.#writer)) hub.closeAfter(this.#writer, skip + 1);
  }
}
