import assert from "node:assert/strict";
import { Replay } from "./replay.js";

/** The module folds older entries than these, and their Undo is outside the law. */
export const MOST_ENTRIES = 30;

const FLEETING = ["prone", "dropped", "disarmed", "cover"];
const FLEETING_TURNS = 100;

/** What stands in the way of ending each condition by hand. */
const OBSTACLES = {
  prone: ["dead", "unconscious", "coma"],
  dropped: ["dead", "unconscious", "coma"],
  disarmed: ["dead", "unconscious", "coma"],
  unconscious: ["dead", "coma", "cardiac-arrest"],
  coma: ["dead"],
  blinded: ["dead"],
  "cardiac-arrest": ["dead"],
  dead: [],
  numbed: [],
  maimed: [],
  stunned: [],
  cover: [],
};

export const kindOf = (name) => name.split(" ")[0];

/** One actor: the opening sheet, and every entry there has ever been. All else is replayed from those. */
export class Victim {
  entries = [];
  /** The cover that was set by hand, as a list of at most one cause. */
  stance = { causes: [] };

  constructor(rules, name, sheet, note) {
    Object.assign(this, { rules, name, note, sheet: { ...sheet, name }, tracks: sheet.tracks, parts: sheet.parts });
  }

  /** The victim as they are, or as they were at the place of an entry. */
  replay(upTo) {
    const place = this.entries.indexOf(upTo);
    return new Replay(this.rules, this.sheet, place < 0 ? this.entries : this.entries.slice(0, place), this.note);
  }

  get now() {
    return this.replay().now;
  }

  get isDead() {
    return this.replay().has("dead");
  }

  /** All that the standing hits have brought and that has not ended. Cured ones are among them, as their time runs on. */
  get causes() {
    return [...this.entries, this.stance].flatMap(({ causes = [] }) => causes);
  }

  /** Each is there once, however many causes it has. */
  get conditions() {
    const state = this.replay();
    const brought = [...state.causes, ...this.stance.causes].map(({ name }) => name);
    return [...new Set([...brought, ...this.#standing(state)])].sort();
  }

  /** As `api.wounds` gives them. */
  get wounds() {
    const state = this.replay();
    const amounts = Object.entries(this.rules.woundsOf?.(state) ?? state.wounds);
    const rounded = amounts.map(([part, amount]) => [part, Math.round(Number(amount.toFixed(6)))]);
    return Object.fromEntries(rounded.filter(([, amount]) => amount > 0));
  }

  /** The conditions whose End button the model knows. */
  get endable() {
    return this.conditions.filter((name) => OBSTACLES[kindOf(name)]);
  }

  entry(id) {
    return this.entries.find((entry) => entry.id === id);
  }

  add(entry) {
    this.entries.push(entry);
    assert(this.entries.length <= MOST_ENTRIES, `The game gave ${this.name} more entries than the law covers.`);
    return entry;
  }

  edit(track, value) {
    const { min = -Infinity, max = Infinity } = this.tracks[track];
    const by = value - this.now[track];
    if (by !== 0) this.add({ kind: "edit", track, by, isBeyond: value < min || value > max });
  }

  /** The GM ends a condition. Gives false when that must be refused. */
  end(name) {
    if (this.#standing(this.replay()).includes(name) || this.#isPrevented(name)) return false;
    this.note(name === "dead" ? "revived" : "ended by hand");
    // A revival cancels the deaths of all hits so far, also those that only a later replay would reach.
    if (name === "dead") for (const hit of this.entries) hit.isRevived = hit.verdict !== undefined;
    for (const hit of this.entries)
      for (const cause of hit.causes?.filter((each) => each.name === name) ?? []) this.rules.treat?.(hit, cause);
    this.remove((cause) => cause.name === name);
    return true;
  }

  /** Ends what time has ended. A cause that lingers waits for the GM to confirm what follows it. */
  expire(time) {
    this.remove(({ left, lingers }) => left <= 0 && !lingers, "expiry");
    const fleeting = this.causes.filter(({ name }) => FLEETING.includes(kindOf(name)));
    const isFresh = (name) => fleeting.some((cause) => cause.name === name && time - cause.since < FLEETING_TURNS);
    const stale = fleeting.filter(({ name }) => !isFresh(name) && !this.isDead && !this.#isPrevented(name));
    this.remove((cause) => stale.includes(cause), "given up in time");
  }

  remove(isOver, state) {
    if (state && this.causes.some(isOver)) this.note(state);
    for (const holder of [...this.entries, this.stance])
      holder.causes &&= holder.causes.filter((each) => !isOver(each));
  }

  #standing(state) {
    return state.has("dead") ? [] : this.rules.standing(state);
  }

  #isPrevented(name) {
    const { conditions } = this;
    return OBSTACLES[kindOf(name)].some((other) => conditions.includes(other));
  }
}
