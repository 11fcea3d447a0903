import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { parseFormula, type RollDie } from "../../practice/client/formula.ts";
import { bareCreature, bareSituation } from "../../src/rules/bare.ts";
import { type BodyPlan, findPart, type Part } from "../../src/rules/body/body-plan.ts";
import { injuryOf } from "../../src/rules/damage/hurt.ts";
import { asDuration, type Consequence, type InflictedCondition, type Save } from "../../src/rules/damage/injury.ts";
import type { Dice } from "../../src/rules/ruleset.ts";
import { conditionById, rulesetById } from "../../src/rules/rulesets.ts";
import type { Game, Match, Sheet } from "./matches.ts";

const RULESET = rulesetById("house");
/** The defaults in both game systems. */
const OPTIONS = { health: "system", locate: "major", victims: "both", bump: 0 };
const PARTY = 4;
/** One attack in this many is a called shot. */
const AIMS_ONE_IN = 10;
const DAMAGE_TYPES = ["slashing", "piercing", "bludgeoning"];
/** The foes' bodies. Half of them are humanoid. */
const FOES = ["humanoid", "humanoid", "humanoid", "humanoid", "quadruped", "bloodless", "dragon", "tentacled"];

/** What happened in some fights. */
export class Tally {
  fights = 0;
  turns = 0;
  turnsWithCard = 0;
  turnsWithSave = 0;
  turnsLost = 0;
  saves = 0;
  savesFailed = 0;
  /** Characters who went down, and those of them whom damage each turn took there. */
  felled = 0;
  bledOut = 0;
  /** Injuries of characters that outlast the fight. */
  lingering = 0;
  /** By condition, how often anybody got it. */
  conditions = new Map<string, number>();
}

interface Fighter {
  sheet: Sheet;
  plan: BodyPlan;
  isCharacter: boolean;
  hp: number;
  /** Its conditions with a length of time, each with the turns left. */
  timed: { inflicted: InflictedCondition; left: number }[];
}

interface Blow {
  damage: number;
  isCritical: boolean;
  aim: Part | undefined;
}

/** One fight, to the last of one side. Only lost turns and damage each turn change its course. */
class Fight {
  readonly #fighters: Fighter[];

  constructor(
    readonly game: Game,
    readonly match: Match,
    readonly die: RollDie,
    readonly tally: Tally,
  ) {
    const side = (count: number, sheet: Sheet, body: string): Fighter[] => {
      const plan = game.plans.find(({ id }) => id === body);
      if (!plan) throw new Error(`${game.id} has no plan "${body}".`);
      const isCharacter = sheet === match.character;
      return Array.from({ length: count }, () => ({ sheet, plan, isCharacter, hp: sheet.hp, timed: [] }));
    };
    this.#fighters = [...side(PARTY, match.character, "humanoid"), ...side(match.foes, match.foe, this.#pick(FOES))]
      .map((fighter) => ({ fighter, initiative: die(1000) }))
      .sort((a, b) => b.initiative - a.initiative)
      .map(({ fighter }) => fighter);
  }

  play(): void {
    this.tally.fights++;
    for (;;) {
      for (const fighter of this.#fighters) {
        if (this.#enemiesOf(fighter).length === 0) return;
        if (fighter.hp > 0) this.#takeTurn(fighter);
      }
    }
  }

  #roll(formula: string): number {
    return parseFormula(formula).total(this.die);
  }

  #pick<T>(choices: readonly T[]): T {
    return choices[this.die(choices.length) - 1] as T;
  }

  #enemiesOf({ isCharacter }: Fighter): Fighter[] {
    return this.#fighters.filter((other) => other.isCharacter !== isCharacter && other.hp > 0);
  }

  #takeTurn(fighter: Fighter): void {
    const { tally } = this;
    tally.turns++;
    for (const { inflicted } of fighter.timed)
      if (inflicted.ongoing) fighter.hp -= this.#roll(inflicted.ongoing.formula);
    const isStopped = fighter.timed.some(({ inflicted }) => conditionById(inflicted.condition).stops);
    fighter.timed = fighter.timed.filter((each) => --each.left > 0);
    if (fighter.hp <= 0) {
      tally.felled += Number(fighter.isCharacter);
      tally.bledOut += Number(fighter.isCharacter);
    } else if (isStopped) {
      tally.turnsLost++;
    } else {
      const savesBefore = tally.saves;
      const cards = fighter.sheet.attacks.filter((penalty) => this.#attack(fighter, penalty));
      tally.turnsWithCard += Number(cards.length > 0);
      tally.turnsWithSave += Number(tally.saves > savesBefore);
    }
  }

  /** Gives whether the attack got a card. */
  #attack(attacker: Fighter, penalty: number): boolean {
    const enemies = this.#enemiesOf(attacker);
    if (enemies.length === 0) return false;
    const victim = this.#pick(enemies);
    const { plan, sheet } = victim;
    const aim =
      this.die(AIMS_ONE_IN) === 1 ? this.#pick(plan.parts.filter((part) => part.aim !== undefined)) : undefined;
    const die = this.#roll(aim && plan.aimsWithDisadvantage ? "2d20kl" : "1d20");
    const outcome = this.game.outcome(die, die + attacker.sheet.toHit + penalty + (aim?.aim ?? 0) - sheet.ac);
    if (outcome === "miss") return false;

    const isCritical = outcome === "critical";
    const damage = this.#roll(isCritical ? this.game.criticalDamage(attacker.sheet.damage) : attacker.sheet.damage);
    const fells = damage >= victim.hp;
    const hit = { damage, maximum: sheet.hp, isCritical, isAimed: aim !== undefined, fells };
    const isLocated = !RULESET.attack.whyNoLocation?.({ ...hit, isOnPlayerCharacter: victim.isCharacter }, OPTIONS);
    const consequences = isLocated ? this.#consequencesOf(victim, { damage, isCritical, aim }) : [];
    victim.hp -= damage;
    this.tally.felled += Number(fells && victim.isCharacter);
    for (const consequence of consequences) this.#suffer(victim, consequence);
    return isLocated;
  }

  #consequencesOf({ plan, sheet, hp }: Fighter, { damage, isCritical, aim }: Blow): Consequence[] {
    const { game, match } = this;
    const dice: Dice = (_key, formula) => this.#roll(formula);
    const facts = { aim: aim?.id, damageTypes: [this.#pick(DAMAGE_TYPES)], dealt: { critical: isCritical } };
    const situation = bareSituation(plan, facts, OPTIONS);
    const [location] = RULESET.attack.locateHits(situation, dice);
    const part = findPart(plan, location?.choices[0]);
    if (!location || !part) throw new Error(`A hit on the plan "${plan.id}" landed nowhere.`);
    const victim = {
      ...bareCreature(plan, { hp, maxHp: sheet.hp }),
      systemSave: (system: string, against: number): Save => ({
        stat: "",
        system,
        chance: game.difficulty(against, match.level),
      }),
    };
    const context = { shot: situation.shot, location, part, damage, options: OPTIONS, victim, ignored: [] };
    const attacker = { valueAt: (path: string): number | undefined => game.values(match.level)[path] };
    const fells = (injury: { damage: number }): boolean => hp > 0 && injury.damage >= hp;
    const { consequences, skipped = [] } = injuryOf(RULESET, { ...context, attacker, fells }, false, dice);
    if (skipped.length > 0) throw new Error(`An effect on ${part.id} was skipped: ${JSON.stringify(skipped)}`);
    return consequences;
  }

  #suffer(victim: Fighter, { save, brings }: Consequence): void {
    const { tally } = this;
    if (save) {
      if (victim.hp <= 0 && brings.every((each) => RULESET.aftermath.isMootAtZero?.(each, true))) return;
      tally.saves++;
      if (this.die(20) + victim.sheet.save >= save.chance) return;
      tally.savesFailed++;
    }
    for (const inflicted of brings) {
      const { condition, duration } = inflicted;
      const lingers = duration && "until" in duration && duration.until !== "attackersTurn";
      tally.lingering += Number(lingers === true && victim.isCharacter);
      if (victim.hp <= 0 && !victim.isCharacter) continue;
      const name = [condition.replace("status:", ""), inflicted.value ?? [], lingers ? "(lingering)" : []]
        .flat()
        .join(" ");
      tally.conditions.set(name, (tally.conditions.get(name) ?? 0) + 1);
      const length = asDuration(duration);
      if (length) victim.timed.push({ inflicted, left: this.#roll(length.formula) });
    }
  }
}

/** Plays a match so many times. The dice are the same on every run. */
export function simulate(game: Game, match: Match, fights: number): Tally {
  const random = xoroshiro128plus(match.level);
  const tally = new Tally();
  for (let count = 0; count < fights; count++)
    new Fight(game, match, (faces) => uniformInt(random, 1, faces), tally).play();
  return tally;
}
