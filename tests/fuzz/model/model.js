import assert from "node:assert/strict";
import { checkParts, injureByHurt, isCertainDeath } from "./hurt.js";
import { caughtIn, checkCover, hiddenBy } from "./map.js";
import { Turns } from "./turns.js";
import { kindOf, Victim } from "./victim.js";

export const isTouched = (hit) => hit !== undefined && (hit.wound !== undefined || hit.outcomes.length > 0);
export const hitsOf = ({ shots = [] }) => shots.flatMap((shot) => shot.hits.map((hit) => ({ shot, hit })));

const idOf = (name) => name.replaceAll(" ", "").padEnd(16, "0");
const partyHit = (shot, hit) => shot.bystanders[hit.location.bystander] ?? shot.target;
const tokenHit = (shot, hit) => partyHit(shot, hit).token;
const inHand = ({ shot, hit, victim }) => partyHit(shot, hit).inHand?.name ?? victim.sheet.weapon;
const saveOf = (shot, hit) => shot.saves.find(({ token }) => token === tokenHit(shot, hit));
/** A hit's entry while nothing of it stands. */
const blank = () => ({ verdict: undefined, outcomes: {}, causes: [], lost: 0, isRevived: false });

/** The dice that a card keeps for a hit, a shot or a roll. */
const diceOf = (card, owner) => (name, formula) => {
  if (/^\d+$/.test(formula)) return Number(formula);
  const die = card.dice.find((each) => each.key === `${owner}/${name}` && each.formula === formula);
  assert(die, `The card does not keep ${formula} for ${name}.`);
  return die.total;
};

/**
 * What the actors should be. From a card it takes only decisions and dice: who was hit where holding what, and which
 * buttons were pressed. Damage, armour, saves, durations and healing are its own arithmetic, in one file a ruleset.
 */
export class Model {
  #cards = new Map();
  /** By card: the hurt, grenade or healing that was asked for. */
  #orders = new Map();
  /** By card, shot and victim: whether the die of a hurt's save was good enough when it was rolled. */
  #saves = new Map();
  /** The turns of world time that the GM has passed. */
  #time = 0;

  /**
   * `cast` are the sheets by name, and `places` the middles of their tokens, in squares. `nameOf` names a token's uuid,
   * `hasReached` says whether a hit was ever written to a sheet, and `note` hears of each interesting state.
   */
  constructor(rules, { cast, options, places, order, acting, nameOf, hasReached, note }) {
    Object.assign(this, { rules, options, places, nameOf, hasReached, note });
    this.turns = new Turns(order, acting, (name) => !this.victim(name).isDead);
    this.victims = cast.map(([name, sheet]) => new Victim(rules, name, sheet, note));
  }

  victim(name) {
    return this.victims.find((victim) => victim.name === name);
  }

  /** The most entries that any victim would have, if every hit on every card were applied. */
  get mostEntries() {
    const counts = new Map(this.victims.map((victim) => [victim, victim.entries.length]));
    for (const [id, card] of this.#cards) {
      for (const { shot, hit } of hitsOf(card)) {
        const victim = this.#victimOf(shot, hit);
        if (!victim.entry(`${id} ${hit.id}`)) counts.set(victim, counts.get(victim) + 1);
      }
    }
    return Math.max(...counts.values());
  }

  /** Hears of a hurt, a grenade or a healing before its card exists. `names` are those of its targets. */
  expect(card, order) {
    this.#orders.set(card, order);
  }

  orderOf(card) {
    return this.#orders.get(card);
  }

  editSheet(victim, track, value) {
    victim.edit(track, value);
    victim.expire(this.#time);
  }

  takeCover(victim, cover) {
    const hides = hiddenBy(cover, victim.parts ?? this.rules.parts).length > 0;
    victim.stance.causes = hides ? [{ name: "cover", cover, left: Infinity, since: this.#time }] : [];
  }

  /** The GM ends a condition. Gives false when that must be refused. */
  end(victim, name) {
    const isEnded = victim.end(name);
    victim.expire(this.#time);
    return isEnded;
  }

  nextTurn() {
    this.turns.next(this.victims);
    this.#expire();
  }

  passTurns(turns) {
    this.#time += turns;
    for (const victim of this.victims) for (const cause of victim.causes) cause.left -= turns;
    this.#expire();
  }

  /** Weapons are picked up, and each badly hurt part of the living gets one die, which `dieFor(victim, part)` gives. */
  endFight(dieFor) {
    for (const victim of this.victims) {
      for (const cause of victim.causes) Object.assign(cause, { isUnderWay: false, hasActed: false });
      victim.remove(({ drops }) => drops, "picked up after the fight");
      const hurt = victim.isDead ? [] : victim.conditions.filter((name) => kindOf(name) === "badly-hurt");
      for (const name of hurt) {
        const [, part] = name.split(" ");
        const lasts = dieFor(victim, part) === 1;
        for (const cause of victim.causes) if (lasts && cause.name === name) cause.name = `lasting-injury ${part}`;
        victim.remove((cause) => cause.name === name, "no lasting injury");
        if (lasts) this.note("lasting injury");
      }
    }
  }

  /** Follows a card that the server has just stored. */
  read(id, card) {
    const before = this.#cards.get(id);
    this.#cards.set(id, card);
    const kept = before?.dice ?? [];
    assert.deepEqual(card.dice.slice(0, kept.length), kept, "A stored die was lost or changed.");
    const asked = new Set(card.dice.map(({ key, formula }) => `${key} ${formula}`));
    assert.equal(asked.size, card.dice.length, "A die was rolled twice.");

    const order = this.#orders.get(id);
    if (!before) this.#checkNew(card, order);
    if (card.kind === "healing") this.#readHealing(id, card, order);
    else this.#readHits(id, card, before ?? {}, order);
    this.#expire();
  }

  #victimOf(shot, hit) {
    return this.victim(this.nameOf(tokenHit(shot, hit)));
  }

  #expire() {
    for (const victim of this.victims) if (victim.causes.length > 0) victim.expire(this.#time);
  }

  #checkNew({ shots = [], patients }, order) {
    const snapshots = patients?.map(({ snapshot }) => snapshot) ?? shots.map(({ target }) => target);
    const names = snapshots.map(({ token }) => this.nameOf(token));
    if (order) assert.deepEqual(names, order.names, "The card has other targets than its order.");
    if (order && names.length > 1) this.note(patients ? "several healed" : "several hurt");
    for (const [index, shot] of shots.entries()) {
      // The game system has counted cover in what it dealt.
      if (shot.kind !== "attack" || shot.dealt) continue;
      checkCover(this.rules, this.victim(names[index]), shot, this.note);
    }
  }

  #readHealing(id, { patients, rolled, dice }, { amount, part }) {
    const due = /^\d+$/.test(amount) ? Number(amount) : dice.find(({ formula }) => formula === amount)?.total;
    assert.equal(rolled, due, "The card heals by another amount than its dice.");
    for (const { snapshot, undone } of patients) {
      const victim = this.victim(this.nameOf(snapshot.token));
      const entry = victim.entry(id) ?? victim.add({ kind: "healing", id, amount: due, part });
      if (entry.stands === !undone) continue;
      const { length } = victim.conditions;
      entry.stands = !undone;
      this.note(undone ? "healing undone" : victim.isDead ? "corpse healed" : "healed");
      if (undone && victim.conditions.length > length) this.note("a condition back with Undo");
    }
  }

  #readHits(id, card, before, order) {
    const hits = hitsOf(card);
    for (const { shot, hit } of hitsOf(before)) {
      const after = hits.find((each) => each.hit.id === hit.id)?.hit;
      if (!isTouched(hit) || isTouched(after)) continue;
      assert(after?.undone, "An applied hit left its card without an Undo.");
      const wasUnfinished = before.operations.some(({ verb, hits }) => verb === "apply" && hits.includes(hit.id));
      Object.assign(this.#victimOf(shot, hit).entry(`${id} ${hit.id}`), blank(), { wasUnfinished });
      this.note("undone");
    }
    for (const shot of order?.radius ? card.shots : []) this.#checkBlast(shot, order);
    for (const { shot, hit } of hits) {
      const placed = { id: `${id} ${hit.id}`, cardId: id, card, shot, hit, victim: this.#victimOf(shot, hit), order };
      if (!order && hit.location.outcome === "hit" && hit.location.bystander === undefined)
        assert(!hit.location.choices.some((part) => shot.cover.includes(part)), "A shot went through cover.");
      if (hit.location.outcome === "covered") this.note("stopped by cover");
      const isSaved = order?.save && this.#judgeSave(placed);
      if (isTouched(hit)) this.#apply(placed, isSaved);
    }
  }

  /** A blast goes off at its target, or where the GM has put it. A miss hurts nobody until then. */
  #checkBlast(shot, { radius }) {
    const moved = shot.blast?.setByGM && shot.blast.centre;
    const struck = shot.hits.filter(({ location }) => location.outcome === "hit");
    if (struck.length === 0 && shot.kind === "attack" && !moved) return;
    const centre = moved ? { x: moved.x / 100, y: moved.y / 100 } : this.places[this.nameOf(shot.target.token)];
    const names = new Set(struck.map((hit) => this.#victimOf(shot, hit).name));
    const due = caughtIn(this.places, centre, radius / this.rules.square);
    assert.deepEqual([...names].sort(), due.sort(), `A blast caught [${[...names]}], and should catch [${due}].`);
    if (due.length > 1) this.note(shot.kind === "attack" ? "grenade" : "blast");
  }

  /** Whether a victim has made a hurt's save. Gives nothing until it is rolled. */
  #judgeSave({ id, cardId, card, shot, hit, victim, order }) {
    const rolled = saveOf(shot, hit);
    if (!rolled) return undefined;
    const key = `${cardId} ${shot.id} ${victim.name}`;
    if (!this.#saves.has(key)) {
      const isItsDie = (die) => die.key.startsWith(`${shot.id}/`) && die.key.endsWith("/hurt-save");
      const isKept = card.dice.some(
        (die) => isItsDie(die) && die.formula === this.rules.saveDie && die.total === rolled.roll,
      );
      assert(isKept, "The card does not keep the die of a hurt's save.");
      this.#saves.set(key, rolled.roll <= this.rules.saveOn(victim.replay(victim.entry(id)), order.save.stat));
    }
    if (rolled.overruled) this.note("hurt's save overruled");
    const isSaved = this.#saves.get(key) !== Boolean(rolled.overruled);
    assert.equal(rolled.passed, isSaved, `The save of ${victim.name} against a hurt was misjudged.`);
    return isSaved;
  }

  #apply(placed, isSaved) {
    const { id, cardId, shot, hit, victim } = placed;
    // A hit takes its place when it reaches its victim, which one that was undone in mid-Apply may never have done.
    const undone = victim.entry(id);
    if (undone?.wasUnfinished && !this.hasReached(victim.name, `${cardId}/${hit === shot.hits[0] ? shot.id : hit.id}`))
      victim.entries.splice(victim.entries.indexOf(undone), 1);
    const entry = victim.entry(id) ?? victim.add({ kind: "hit", id, ...blank() });
    // Overruling a hurt's save applies the hit anew.
    const isOverruled = saveOf(shot, hit)?.overruled ?? false;
    if (entry.isOverruled !== isOverruled) Object.assign(entry, blank(), { isOverruled });
    const isNew = ({ consequence }) => !entry.outcomes[consequence.key];
    const takesDamage = hit.wound && !entry.verdict;
    if (!takesDamage && hit.outcomes.every((each) => entry.outcomes[each.consequence.key]?.spared === each.spared))
      return;

    const there = victim.replay(entry);
    const isOnCorpse = there.has("dead");
    const isJudged = takesDamage || (!entry.verdict && hit.outcomes.some(isNew));
    const injury = isJudged ? this.#injure(placed, there, isSaved) : entry.verdict;
    if (takesDamage) this.#takeDamage(placed, entry, injury, isOnCorpse);
    for (const outcome of hit.outcomes) {
      const { key, loses } = outcome.consequence;
      assert(!isOnCorpse || loses || !isNew(outcome), `A corpse was given ${key}.`);
      this.#settle(placed, entry, injury, outcome);
    }
  }

  /** Judges a hit on the victim as they were `there`, at its place. */
  #injure({ card, shot, hit, victim, order }, there, isSaved) {
    const { rules, options } = this;
    const blow = {
      shot,
      hit,
      options,
      inHand: inHand({ shot, hit, victim }),
      die: diceOf(card, hit.id),
      sharedDie: diceOf(card, `${shot.attack}-${shot.index}`),
      ignored: (layer) => hit.ignored.includes(layer) || hit.ignored.includes(idOf(layer)),
    };
    const { choices } = hit.location;
    const part = hit.part ?? (choices.includes(hit.pick) ? hit.pick : choices[0]);
    if (!order) return { part, ...rules.injure(there, part, hit.damage ?? rules.rolled(blow), blow) };

    const { bystander } = hit.location;
    const own = shot.hits.filter(({ location }) => location.bystander === bystander);
    const prefix = `${shot.id}/${bystander === undefined ? "shot" : `bystander-${bystander}`}`;
    const rolls = (name) => card.dice.flatMap(({ key, total }) => (key.startsWith(`${prefix}-${name}`) ? total : []));
    if (hit.location.outcome === "hit") checkParts(rules, there, order, own, rolls);
    const isCorpse = there.has("dead");
    assert(!order.save || isCorpse || isSaved !== undefined, `${victim.name} was hurt without a save.`);
    this.note(`hurt: ${isCorpse ? "corpse" : ["random", "body"].includes(order.part) ? order.part : "chosen part"}`);
    if (order.save) this.note(isSaved ? `saved: ${order.save.success}` : "not saved");
    return { part, ...injureByHurt(rules, there, part, order, isSaved, { ...blow, isFirst: hit === own[0] }) };
  }

  #takeDamage({ hit, victim }, entry, injury, isOnCorpse) {
    const brought = Object.entries(injury.consequences).filter(([, rule]) => rule);
    const offered = isOnCorpse ? [] : brought;
    const shown = hit.wound.injury.consequences.flatMap((each) => (each.loses ? [] : each.key));
    assert.deepEqual(
      shown.sort(),
      offered.map(([key]) => key).sort(),
      "The card offers other consequences than the rules.",
    );
    const deaths = offered.flatMap(([key, rule]) => (isCertainDeath(rule) ? key : []));
    entry.verdict = { ...injury, deaths, isOnCorpse };
    // From here on, the numbers decide a death that was pressed ahead of them.
    entry.causes = entry.causes.filter(({ key }) => !entry.outcomes[key].rule.byNumbers);
    if (isOnCorpse && brought.some(([, rule]) => isCertainDeath(rule) && !rule.byNumbers))
      entry.causes.push({ name: "dead", left: Infinity });

    this.note(isOnCorpse ? "hit on a corpse" : `hit: ${injury.part.replace(/^(left|right)-/, "")}`);
    this.note(hit.undone ? "applied again after Undo" : "applied");
    if (entry !== victim.entries.at(-1)) this.note("applied at an earlier place");
    for (const [track, by] of Object.entries(injury.changes))
      if (by !== 0 && victim.tracks[track].item) this.note(`${victim.tracks[track].item} spent`);
  }

  #settle({ card, shot, hit, victim }, entry, injury, { consequence: { key, loses }, spared, overruled }) {
    const { outcomes } = entry;
    if (outcomes[key]?.spared === spared) return;
    if (outcomes[key]) this.note("save overruled");
    else if (loses) entry.lost++;
    else if (!entry.verdict) this.note("condition before damage");

    const rule = outcomes[key]?.rule ?? (loses ? { brings: [] } : injury.consequences[key]);
    assert(rule, `The rules do not give ${key}.`);
    // A drop that has named its weapon keeps it when its save is overruled.
    const drop = rule.brings.find(({ drops }) => drops);
    const held = () => this.rules.held(victim.replay(entry), drop.name, inHand({ shot, hit, victim }));
    const weapon = drop && (outcomes[key]?.weapon ?? drop.weapon ?? held());
    outcomes[key] = { rule, spared, weapon };
    const die = diceOf(card, hit.id);
    const roll = rule.save === undefined ? undefined : die(`${key}-save`, rule.dice ?? this.rules.saveDie);
    const passes = rule.isOver ? roll >= rule.save : roll <= rule.save;
    assert.equal(spared, passes !== overruled, `The save against ${key} was misjudged.`);

    entry.causes = entry.causes.filter((cause) => cause.key !== key);
    if (spared && outcomes[`${key}-loss`]) {
      delete outcomes[`${key}-loss`];
      entry.lost--;
    }
    const brings = spared ? [] : (roll >= 96 && rule.fumble) || rule.brings;
    for (const { turns, ...brought } of brings) {
      if (brought.drops) continue;
      const { name } = brought;
      this.note(key === "hurt" ? "hurt's condition" : `condition: ${kindOf(name)}`);
      // A death that is pressed after a revival does not come before it.
      if (isCertainDeath(rule)) entry.isRevived = false;
      if (rule.byNumbers && entry.verdict) continue;
      if (victim.conditions.includes(name)) this.note("second cause");
      const left = turns?.((formula) => die(`${key}-length`, formula)) ?? Infinity;
      entry.causes.push(this.turns.begin(victim.name, { ...brought, entry, key, name, left, since: this.#time }));
    }
    this.#settleDrops(victim, entry, key);
  }

  /** A weapon lies on the ground once it is dropped, unless the same hit has blown it up. The off hand drops none. */
  #settleDrops(victim, entry, settled) {
    const isDestroyed = Object.values(entry.outcomes).some(({ rule, spared }) => rule.destroys && !spared);
    if (isDestroyed) entry.causes = entry.causes.filter(({ drops }) => !drops);
    for (const [key, outcome] of Object.entries(entry.outcomes)) {
      const { rule, spared, weapon, hasFallen } = outcome;
      outcome.hasFallen = Boolean(weapon) && !spared && !isDestroyed;
      if (!outcome.hasFallen || (hasFallen && key !== settled)) continue;
      const kind = kindOf(rule.brings.find(({ drops }) => drops).name);
      this.note(`condition: ${kind}`);
      const cause = { drops: true, entry, key, name: `${kind} (${weapon})`, left: Infinity, since: this.#time };
      entry.causes.push(this.turns.begin(victim.name, cause));
    }
  }
}
