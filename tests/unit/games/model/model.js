import assert from "node:assert/strict";

const isTouched = (hit) => hit !== undefined && (hit.wound !== undefined || hit.outcomes.length > 0);
const idOf = (name) => name.replaceAll(" ", "").padEnd(16, "0");

export const hitsOf = (card) => card.shots.flatMap((shot) => shot.hits.map((hit) => ({ shot, hit })));

/**
 * What the actors should be. From a card it takes only decisions and dice: who was hit where, and which buttons were
 * pressed. Damage, armour, saves and durations are its own arithmetic, in one file a ruleset.
 */
export class Model {
  #cards = new Map();
  /** By card and hit: the victim, what was taken, and the consequences settled on. */
  #applied = new Map();

  /** `nameOf` names a token's uuid, and `note` hears of each interesting state. */
  constructor(rules, { order, nameOf, note }) {
    Object.assign(this, { rules, order, nameOf, note });
    this.turn = 1;
    this.victims = Object.entries(rules.cast).map(([name, sheet]) => ({
      ...sheet,
      name,
      now: Object.fromEntries(Object.entries(sheet.tracks).map(([track, { start }]) => [track, start])),
      conditions: [],
    }));
  }

  victim(name) {
    return this.victims.find((victim) => victim.name === name);
  }

  isDead(victim) {
    return victim.conditions.some(({ name }) => name === "dead");
  }

  conditionsOf(victim) {
    return [...victim.conditions.map(({ name }) => name), ...this.rules.standing(victim, this.isDead(victim))].sort();
  }

  editSheet(victim, track, value) {
    if (victim.now[track] === value) return;
    victim.now[track] = value;
    const isHealed = ({ name }) => this.rules.isHealed(victim, name);
    for (const condition of victim.conditions) condition.mayHaveEnded ||= isHealed(condition);
    this.#end(victim, (condition) => condition.entry.injury && isHealed(condition), "condition healed");
  }

  /**
   * The rules leave open when a condition ends that was given without its damage, or after its healing: it goes when
   * the writer next looks at the sheet. So the model drops such a one if it is not among those `held`.
   */
  concede(victim, held) {
    for (const condition of victim.conditions) {
      const { name, entry, mayHaveEnded } = condition;
      const count = (names) => names.filter((each) => each === name).length;
      if (
        (mayHaveEnded || (entry.injury && this.rules.isHealed(victim, name))) &&
        count(this.conditionsOf(victim)) > count(held)
      )
        victim.conditions = victim.conditions.filter((each) => each !== condition);
    }
  }

  /** A condition of N turns costs its victim N whole turns, or N rounds if it takes none. */
  nextTurn() {
    const ending = this.order[this.turn];
    this.turn = (this.turn + 1) % this.order.length;
    for (const victim of this.victims) {
      if (this.order.includes(victim.name) ? victim.name !== ending : this.turn !== 0) continue;
      this.#age(victim, ({ isUnderWay }) => (isUnderWay ? 0 : 1));
      for (const condition of victim.conditions) condition.isUnderWay = false;
    }
  }

  passTurns(turns) {
    for (const victim of this.victims) this.#age(victim, () => turns);
  }

  /** Follows a card that the server has just stored. */
  read(id, card) {
    const before = this.#cards.get(id) ?? { dice: [], shots: [] };
    this.#cards.set(id, card);
    assert.deepEqual(card.dice.slice(0, before.dice.length), before.dice, "A stored die was lost or changed.");
    const asked = new Set(card.dice.map(({ key, formula }) => `${key} ${formula}`));
    assert.equal(asked.size, card.dice.length, "A die was rolled twice.");

    const hits = hitsOf(card);
    for (const { hit } of hitsOf(before)) {
      const after = hits.find((each) => each.hit.id === hit.id)?.hit;
      if (!isTouched(hit) || isTouched(after)) continue;
      assert(after?.undone, "An applied hit left its card without an Undo.");
      this.#undo(`${id} ${hit.id}`);
    }
    for (const { shot, hit } of hits) if (isTouched(hit)) this.#apply(`${id} ${hit.id}`, card, shot, hit);
  }

  #apply(key, card, shot, hit) {
    const stored = (owner) => (name, formula) => {
      const die = card.dice.find((each) => each.key === `${owner}/${name}` && each.formula === formula);
      assert(die, `The card does not keep ${formula} for ${name}.`);
      return die.total;
    };
    const die = stored(hit.id);
    const victim = this.victim(this.nameOf((shot.bystanders[hit.strike.bystander] ?? shot.target).token));
    const entry = this.#applied.get(key) ?? { victim, taken: {}, outcomes: {} };
    this.#applied.set(key, entry);

    const injure = () => {
      const ignored = (layer) => hit.ignored.includes(layer) || hit.ignored.includes(idOf(layer));
      const blow = {
        shot,
        hit,
        die,
        sharedDie: stored(`${shot.attack}-${shot.index}`),
        ignored,
        options: card.options,
      };
      const { choices } = hit.strike;
      const part = hit.part ?? (choices.includes(hit.pick) ? hit.pick : choices[0]);
      return this.rules.injure(victim, part, hit.damage ?? this.rules.rolled(blow), blow);
    };
    const isNew = ({ consequence }) => !entry.outcomes[consequence.key];
    const injury = entry.injury ?? (hit.wound || hit.outcomes.some(isNew) ? injure() : undefined);
    if (hit.wound && !entry.injury) {
      entry.injury = injury;
      const due = Object.keys(injury.consequences).filter((each) => injury.consequences[each]);
      const shown = hit.wound.injury.consequences.flatMap((each) => (each.loses ? [] : each.key));
      assert.deepEqual(shown.sort(), due.sort(), "The card offers other consequences than the rules.");
      for (const [track, by] of Object.entries(injury.changes)) this.#take(entry, track, by);
      this.note(hit.undone ? "applied again after Undo" : "applied");
    }
    for (const outcome of hit.outcomes) this.#settle(entry, injury, outcome, die);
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

    victim.conditions = victim.conditions.filter((each) => each.entry !== entry || each.key !== key);
    for (const { name, turns, lingers } of spared ? [] : (roll >= 96 && rule.fumble) || rule.brings) {
      const left = turns?.((formula) => die(`${key}-length`, formula)) ?? Infinity;
      victim.conditions.push({ entry, key, name, left, lingers, isUnderWay: this.order[this.turn] === victim.name });
      this.note(name === "dead" ? "death" : "condition");
    }
  }

  #take({ victim, taken }, track, by) {
    const moved = this.#move(victim, track, by);
    taken[track] = (taken[track] ?? 0) + moved;
    if (moved !== 0 && victim.tracks[track].item) this.note(`${victim.tracks[track].item} spent`);
  }

  #move(victim, track, by) {
    const { min = -Infinity, max = Infinity } = victim.tracks[track];
    const from = victim.now[track];
    victim.now[track] = Math.min(Math.max(from + by, min), max);
    return victim.now[track] - from;
  }

  #undo(key) {
    const entry = this.#applied.get(key);
    const { victim, taken } = entry;
    this.#applied.delete(key);
    for (const [track, by] of Object.entries(taken))
      if (this.#move(victim, track, -by) + by !== 0) this.note("Undo stopped by healing");
    victim.conditions = victim.conditions.filter((each) => each.entry !== entry);
    this.#heal(victim);
    this.note("undone");
  }

  #heal(victim) {
    this.#end(victim, ({ name }) => this.rules.isHealed(victim, name), "condition healed");
  }

  /** One that lingers waits for the GM to confirm what follows it. */
  #age(victim, turnsFor) {
    for (const condition of victim.conditions) condition.left -= turnsFor(condition);
    this.#end(victim, ({ left, isUnderWay, lingers }) => left + Number(isUnderWay) <= 0 && !lingers, "expiry");
  }

  #end(victim, isOver, state) {
    if (victim.conditions.some(isOver)) this.note(state);
    victim.conditions = victim.conditions.filter((condition) => !isOver(condition));
  }
}
