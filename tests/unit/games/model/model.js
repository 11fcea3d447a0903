import assert from "node:assert/strict";
import { bringsDeath, checkParts, injureByHurt } from "./hurt.js";
import { Turns } from "./turns.js";

const isTouched = (hit) => hit !== undefined && (hit.wound !== undefined || hit.outcomes.length > 0);
const idOf = (name) => name.replaceAll(" ", "").padEnd(16, "0");

const kindOf = (name) => name.split(" ")[0];
const isSameCause = (one, other) => ["entry", "key", "name"].every((field) => one[field] === other[field]);
/** The causes whose time runs. Undo takes healing back as if it had never been, so it runs for the cured too. */
const timed = ({ causes, cured }) => [...causes, ...cured];

/** The dice that a card keeps for a hit, a shot or a roll. */
const diceOf = (card, owner) => (name, formula) => {
  if (/^\d+$/.test(formula)) return Number(formula);
  const die = card.dice.find((each) => each.key === `${owner}/${name}` && each.formula === formula);
  assert(die, `The card does not keep ${formula} for ${name}.`);
  return die.total;
};

const PRONE_TURNS = 100;
/** What stands in the way of ending each condition by hand. */
const OBSTACLES = {
  prone: ["dead", "unconscious", "coma"],
  unconscious: ["dead", "coma", "cardiac-arrest"],
  coma: ["dead"],
  blinded: ["dead"],
  "cardiac-arrest": ["dead"],
  dead: [],
  numbed: [],
  maimed: [],
};

export const hitsOf = (card) => card.shots.flatMap((shot) => shot.hits.map((hit) => ({ shot, hit })));

/**
 * What the actors should be. From a card it takes only decisions and dice: who was hit where, and which buttons were
 * pressed. Damage, armour, saves, durations and healing are its own arithmetic, in one file a ruleset.
 */
export class Model {
  #cards = new Map();
  /** By card and hit: the victim, what was taken, and the consequences settled on. */
  #applied = new Map();
  /** By card: the hurt or healing that was asked for. */
  #orders = new Map();
  /** By card, shot and victim: whether the die of a hurt's save was good enough when it was rolled. */
  #saves = new Map();
  /** The victims of the Undo that is being read. */
  #undone = new Set();

  /** The turns of world time that the GM has passed. */
  #time = 0;

  /** `cast` are the sheets by name, `nameOf` names a token's uuid, and `note` hears of each interesting state. */
  constructor(rules, { cast, order, acting, nameOf, note }) {
    Object.assign(this, { rules, nameOf, note });
    this.turns = new Turns(order, acting, (name) => !this.victim(name).has("dead"));
    this.victims = cast.map(([name, sheet]) => ({
      ...sheet,
      name,
      now: Object.fromEntries(Object.entries(sheet.tracks).map(([track, { start }]) => [track, start])),
      /** Each reason for a condition, with the hit's `entry` and the consequence's `key`. */
      causes: [],
      /** The causes that a healing card has ended or relieved, as they were. */
      cured: [],
      /** What each Undo could not give back, and what undone healing has used up of that. */
      overtaken: [],
      /** The conditions that follow from the tracks. */
      standing: [],
      has(...names) {
        return this.causes.some((cause) => names.includes(cause.name));
      },
    }));
  }

  victim(name) {
    return this.victims.find((victim) => victim.name === name);
  }

  /** Each is there once, however many causes it has. */
  conditionsOf({ causes, standing }) {
    return [...new Set([...causes.map(({ name }) => name), ...standing])].sort();
  }

  /** Hears of a hurt or a healing before its card exists. `names` are those of its targets. */
  expect(card, order) {
    this.#orders.set(card, order);
  }

  editSheet(victim, track, value) {
    const before = { ...victim.now };
    victim.now[track] = value;
    const count = victim.causes.length;
    this.rules.heal?.(victim, before);
    if (victim.causes.length < count) this.note("condition healed");
    this.#conclude(victim);
  }

  /** The conditions whose End button the model knows. */
  endable(victim) {
    return this.conditionsOf(victim).filter((name) => OBSTACLES[kindOf(name)]);
  }

  /** The GM ends a condition. Gives false when that must be refused. */
  end(victim, name) {
    if (victim.standing.includes(name) || this.#isPrevented(victim, name)) return false;
    for (const cause of victim.causes.filter((each) => each.name === name)) this.rules.treat?.(victim, cause);
    this.#remove(victim, (cause) => cause.name === name, "ended by hand");
    this.#conclude(victim);
    return true;
  }

  nextTurn() {
    this.turns.next(this.victims.map((victim) => ({ name: victim.name, causes: timed(victim) })));
    for (const victim of this.victims) this.#expire(victim);
  }

  passTurns(turns) {
    this.#time += turns;
    for (const victim of this.victims) {
      for (const cause of timed(victim)) cause.left -= turns;
      this.#expire(victim);
    }
  }

  /** Each badly hurt part of the living gets one die, which `dieFor(victim, part)` gives. */
  endFight(dieFor) {
    for (const victim of this.victims) {
      for (const cause of timed(victim)) Object.assign(cause, { isUnderWay: false, hasActed: false });
      const hurt = victim.has("dead") ? [] : this.conditionsOf(victim).filter((name) => kindOf(name) === "badly-hurt");
      for (const name of hurt) {
        const [, part] = name.split(" ");
        const lasts = dieFor(victim, part) === 1;
        for (const cause of victim.causes) if (lasts && cause.name === name) cause.name = `lasting-injury ${part}`;
        this.#remove(victim, (cause) => cause.name === name, "no lasting injury");
        if (lasts) this.note("lasting injury");
      }
    }
  }

  /** Follows a card that the server has just stored. */
  read(id, card) {
    const before = this.#cards.get(id) ?? { dice: [], shots: [] };
    this.#cards.set(id, card);
    assert.deepEqual(card.dice.slice(0, before.dice.length), before.dice, "A stored die was lost or changed.");
    const asked = new Set(card.dice.map(({ key, formula }) => `${key} ${formula}`));
    assert.equal(asked.size, card.dice.length, "A die was rolled twice.");

    const order = this.#orders.get(id);
    if (order && before.shots.length === 0) {
      const names = card.shots.map(({ target }) => this.nameOf(target.token));
      assert.deepEqual(names, order.names, "The card has other targets than its order.");
      if (names.length > 1) this.note(order.heals ? "several healed" : "several hurt");
    }

    const hits = hitsOf(card);
    for (const { hit } of hitsOf(before).reverse()) {
      const after = hits.find((each) => each.hit.id === hit.id)?.hit;
      if (!isTouched(hit) || isTouched(after)) continue;
      assert(after?.undone, "An applied hit left its card without an Undo.");
      this.#undo(`${id} ${hit.id}`);
    }
    for (const { shot, hit } of hits) {
      const victim = this.victim(this.nameOf((shot.bystanders[hit.strike.bystander] ?? shot.target).token));
      const placed = { id, card, shot, hit, victim, order };
      const isSaved = order?.save && this.#judgeSave(placed);
      if (!isTouched(hit)) continue;
      if (order?.heals) this.#heal(`${id} ${hit.id}`, placed);
      else this.#apply(`${id} ${hit.id}`, placed, isSaved);
    }
    for (const victim of this.victims) this.#conclude(victim);
  }

  /** Whether a victim has made a hurt's save. Gives nothing until it is rolled. */
  #judgeSave({ id, card, shot, victim, order }) {
    const rolled = shot.saves?.find(({ token }) => token === shot.target.token);
    if (!rolled) return undefined;
    const key = `${id} ${shot.id} ${victim.name}`;
    if (!this.#saves.has(key)) {
      const isItsDie = (die) => die.key.startsWith(`${shot.id}/`) && die.key.endsWith("/hurt-save");
      const isKept = card.dice.some(
        (die) => isItsDie(die) && die.formula === this.rules.saveDie && die.total === rolled.roll,
      );
      assert(isKept, "The card does not keep the die of a hurt's save.");
      this.#saves.set(key, rolled.roll <= this.rules.saveOn(victim, order.save.stat));
    }
    if (rolled.overruled) this.note("hurt's save overruled");
    const isSaved = this.#saves.get(key) !== Boolean(rolled.overruled);
    assert.equal(rolled.passed, isSaved, `The save of ${victim.name} against a hurt was misjudged.`);
    return isSaved;
  }

  #heal(key, { card, victim, order: { amount, part } }) {
    if (this.#applied.has(key)) return;
    const entry = { victim, taken: {}, since: victim.overtaken.length };
    this.#applied.set(key, entry);
    const before = { ...victim.now };
    const held = victim.causes.map((cause) => ({ cause, was: { ...cause } }));
    const changes = this.rules.mend(victim, diceOf(card, "0-0")("damage", amount), part);
    for (const [track, by] of Object.entries(changes)) entry.taken[track] = this.#move(victim, track, by);
    this.rules.heal?.(victim, before);

    const isRelieved = ({ cause, was }) => cause.left !== was.left || Boolean(cause.lingers) !== Boolean(was.lingers);
    entry.cured = held.filter((each) => isRelieved(each) || !victim.causes.includes(each.cause)).map(({ was }) => was);
    victim.cured.push(...entry.cured);
    this.note(victim.has("dead") ? "corpse healed" : "healed");
    if (entry.cured.length > 0) this.note("cured by a card");
    if (Object.entries(changes).some(([track, by]) => entry.taken[track] !== by)) this.note("healed to the maximum");
  }

  #apply(key, { card, shot, hit, victim, order }, isSaved) {
    const die = diceOf(card, hit.id);
    const entry = this.#applied.get(key) ?? { victim, taken: {}, outcomes: {} };
    this.#applied.set(key, entry);

    const isCorpse = victim.has("dead") && !Object.values(entry.outcomes).some(({ rule }) => bringsDeath(rule));
    const injure = () => {
      const ignored = (layer) => hit.ignored.includes(layer) || hit.ignored.includes(idOf(layer));
      const blow = {
        shot,
        hit,
        die,
        sharedDie: diceOf(card, `${shot.attack}-${shot.index}`),
        ignored,
        options: card.options,
      };
      const { choices } = hit.strike;
      const part = hit.part ?? (choices.includes(hit.pick) ? hit.pick : choices[0]);
      if (!order) return this.rules.injure(victim, part, hit.damage ?? this.rules.rolled(blow), blow);

      const rolls = (name) =>
        card.dice.flatMap((each) => (each.key.startsWith(`${shot.id}/shot-${name}`) ? each.total : []));
      checkParts(this.rules, victim, order, shot, rolls);
      assert(!order.save || isCorpse || isSaved !== undefined, "A hurt was applied without its save.");
      this.note(`hurt: ${isCorpse ? "corpse" : ["random", "body"].includes(order.part) ? order.part : "chosen part"}`);
      if (order.save) this.note(isSaved ? `saved: ${order.save.success}` : "not saved");
      return injureByHurt(this.rules, victim, part, order, isSaved, blow);
    };
    const isNew = ({ consequence }) => !entry.outcomes[consequence.key];
    const injury = entry.injury ?? (hit.wound || hit.outcomes.some(isNew) ? injure() : undefined);
    if (hit.wound && !entry.injury) {
      entry.injury = isCorpse ? { consequences: {} } : injury;
      const due = Object.keys(entry.injury.consequences).filter((each) => injury.consequences[each]);
      const shown = hit.wound.injury.consequences.flatMap((each) => (each.loses ? [] : each.key));
      assert.deepEqual(shown.sort(), due.sort(), "The card offers other consequences than the rules.");
      for (const [track, by] of Object.entries(injury.changes)) this.#take(entry, track, by);
      if (isCorpse && Object.values(injury.consequences).some(bringsDeath) && this.rules.diesOfWounds(victim))
        victim.causes.push({ entry, name: "dead", left: Infinity, isOnCorpse: true });
      this.note(isCorpse ? "hit on a corpse" : `hit: ${hit.wound.injury.part.replace(/^(left|right)-/, "")}`);
      if (entry.injury.consequences.disarmed) this.note("hit: weapon");
      this.note(hit.undone ? "applied again after Undo" : "applied");
    }
    for (const outcome of hit.outcomes) {
      const { key, loses } = outcome.consequence;
      assert(!isCorpse || loses || entry.outcomes[key], `A corpse was given ${key}.`);
      this.#settle(entry, injury, outcome, die);
    }
  }

  #settle(entry, injury, { consequence: { key, loses }, spared, overruled }, die) {
    const { victim, outcomes } = entry;
    if (outcomes[key]?.spared === spared) return;
    if (outcomes[key]) this.note("save overruled");
    else if (loses) this.#take(entry, "gear", -1);
    else if (!entry.injury) this.note("condition before damage");

    const rule = outcomes[key]?.rule ?? (loses ? { brings: [] } : injury.consequences[key]);
    assert(rule, `The rules do not give ${key}.`);
    outcomes[key] = { rule, spared };
    const roll = rule.save === undefined ? undefined : die(`${key}-save`, "1d100");
    assert.equal(spared, roll <= rule.save !== overruled, `The save against ${key} was misjudged.`);

    this.#remove(victim, (each) => each.entry === entry && each.key === key);
    for (const { name, turns, ...manner } of spared ? [] : (roll >= 96 && rule.fumble) || rule.brings) {
      const left = turns?.((formula) => die(`${key}-length`, formula)) ?? Infinity;
      if (victim.has(name)) this.note("second cause");
      victim.causes.push(this.turns.begin(victim.name, { ...manner, entry, key, name, left, since: this.#time }));
      this.note(name === "dead" ? "death" : key === "hurt" ? "hurt's condition" : "condition");
    }
  }

  #take({ victim, taken }, track, by) {
    const moved = this.#move(victim, track, by);
    if (moved !== by) this.note("stopped by the sheet");
    taken[track] = (taken[track] ?? 0) + moved;
    if (moved !== 0 && victim.tracks[track].item) this.note(`${victim.tracks[track].item} spent`);
  }

  #move(victim, track, by) {
    const { min = -Infinity, max = Infinity } = victim.tracks[track];
    const from = victim.now[track];
    // A number that was typed beyond a limit is not pulled back to it.
    victim.now[track] = Math.min(Math.max(from + by, Math.min(min, from)), Math.max(max, from));
    return victim.now[track] - from;
  }

  #undo(key) {
    const entry = this.#applied.get(key);
    const { victim, taken, cured } = entry;
    this.#applied.delete(key);
    for (const [track, by] of Object.entries(taken)) {
      const since = cured ? victim.overtaken.slice(entry.since).filter((each) => each.track === track) : [];
      const needless = since.reduce((sum, { amount }) => sum + amount, 0);
      const kept =
        Math.sign(by) === Math.sign(needless) ? Math.sign(by) * Math.min(Math.abs(by), Math.abs(needless)) : 0;
      const lost = kept - by - this.#move(victim, track, kept - by);
      victim.overtaken.push({ track, amount: cured ? -kept : lost });
      if (lost !== 0) this.note("Undo stopped by healing");
    }
    this.#remove(victim, (each) => each.entry === entry);
    // What a hit brought is gone for good with its Undo, even if a healing had cured it and is undone later.
    victim.cured = victim.cured.filter((each) => each.entry !== entry);
    const back = victim.cured.filter((each) => cured?.includes(each));
    victim.cured = victim.cured.filter((each) => !back.includes(each));
    this.#remove(victim, (each) => back.some((was) => isSameCause(each, was)));
    victim.causes.push(...back);
    if (back.length > 0) this.#expire(victim);
    if (back.length > 0) this.note("cure undone");
    this.#undone.add(victim);
    this.note(cured ? "healing undone" : "undone");
  }

  /** One that lingers waits for the GM to confirm what follows it. */
  #expire(victim) {
    for (const cause of victim.causes) cause.isOverdue ||= cause.lingers && cause.left <= 0;
    this.#remove(victim, ({ left, isOverdue }) => left <= 0 && !isOverdue, "expiry");
    this.#conclude(victim);
  }

  /** Works out what follows from a change to the victim. */
  #conclude(victim) {
    const isKilled = victim.causes.some(({ name, isOnCorpse }) => name === "dead" && !isOnCorpse);
    if (this.#undone.delete(victim) && !isKilled && victim.has("dead") && !this.rules.diesOfWounds(victim))
      this.#remove(victim, ({ isOnCorpse }) => isOnCorpse);
    const isDead = victim.has("dead");
    victim.standing = this.rules.standing(victim).filter((name) => !isDead || victim.standing.includes(name));
    const isFresh = ({ name, since }) => name === "prone" && this.#time - since < PRONE_TURNS;
    if (!victim.causes.some(isFresh) && !this.#isPrevented(victim, "prone"))
      this.#remove(victim, ({ name }) => name === "prone", "stood up in time");
  }

  #isPrevented(victim, name) {
    return OBSTACLES[kindOf(name)].some((other) => victim.has(other) || victim.standing.includes(other));
  }

  #remove(victim, isOver, state) {
    if (state && victim.causes.some(isOver)) this.note(state);
    victim.causes = victim.causes.filter((cause) => !isOver(cause));
  }
}
