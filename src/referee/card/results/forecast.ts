import { type ActorDoc, findToken } from "../../../foundry/documents.ts";
import { attributeOf, readStat, requireWritable, statOf } from "../../../adapters/stats.ts";
import type { BodyPlan } from "../../../rules/body/body-plan.ts";
import { asCondition, type ConditionCause } from "../../../rules/conditions/cause.ts";
import { stateFrom, type ConditionState } from "../../../rules/conditions/state.ts";
import { MissingNumber } from "../../../rules/values/field.ts";
import type { Entry, LogWrite, State } from "../../../rules/health/log.ts";
import { afterSteps } from "../../../rules/health/replay.ts";
import { withCures, withDeaths } from "../../../rules/health/verdicts.ts";
import type { Step } from "../../../rules/damage/injury.ts";
import type { Ruleset, Creature } from "../../../rules/ruleset.ts";
import { rulesetById } from "../../../rules/rulesets.ts";
import { historyOf, type LiveHistory } from "../../health/sheet.ts";
import { causesOf } from "../../creature/causes.ts";
import { asCreature, derivedCauses } from "../../creature/creature.ts";
import type { AnyCard, Card, ResourceChange } from "../stored/card.ts";
import { type Entries, postedAt, systemEntry } from "./entries.ts";

/**
 * One victim's logs and causes in memory, on which a card tries out its hits. A hit is judged at the place of its entry
 * (`id`), which for a new one is the end.
 */
export class Forecast {
  /** The log that holds the ruleset's main resource, such as Stamina. A worn item may have a log of its own. */
  readonly main: LiveHistory;
  causes: ConditionCause[];
  readonly #ruleset: Ruleset;
  readonly #actor: ActorDoc;
  readonly #items = new Map<string, LiveHistory>();

  constructor(ruleset: Ruleset, actor: ActorDoc) {
    this.#ruleset = ruleset;
    this.#actor = actor;
    this.main = historyOf(ruleset, actor);
    this.causes = causesOf(actor);
  }

  /** The conditions that hits and the GM had brought before an entry. */
  stateAt(id?: string): ConditionState {
    const place = this.#mainPlace(id);
    const isLater = (entry: string | undefined): boolean => this.main.indexOf(entry) >= place;
    const earlier = this.causes.flatMap((cause): ConditionCause[] => {
      if (cause.kind !== "condition") return cause.kind === "sheet" ? [] : [cause];
      if (isLater(cause.entry)) return [];
      return [isLater(cause.curedBy) ? { ...cause, curedBy: undefined } : cause];
    });
    return stateFrom(earlier);
  }

  /** The victim just before an entry, or with `resourceChanges` on top of that. */
  creatureAt(id: string | undefined, plan: BodyPlan, resourceChanges: readonly ResourceChange[] = []): Creature {
    const state = this.stateAt(id);
    const now = asCreature(this.#ruleset, this.#actor, plan, state);
    const stat = (stat: string): number => {
      const history = this.#historyOf(stat);
      const { sheet } = history;
      const change = resourceChanges.findLast(({ resource }) => sheet.keyOf(resource) === sheet.keyOf(stat));
      return change?.to ?? sheet.followedIn(this.#stateIn(history, id), stat) ?? now.stat(stat);
    };
    const derived = state.isDead ? [] : (derivedCauses(this.#ruleset, { ...now, stat }) ?? []);
    const { conditions } = stateFrom([...state.active.flatMap(({ causes }) => causes), ...derived]);
    const woundOn = (part: string): number => this.#stateIn(this.main, id).wounds[part] ?? 0;
    return { ...now, stat, conditions, woundOn };
  }

  /** What a step would do at an entry's place, after its `earlier` steps. */
  previewChange(id: string | undefined, step: Step, earlier: readonly Step[] = []): ResourceChange {
    const { resource } = step;
    if (readStat(this.#ruleset, this.#actor, resource) === undefined)
      throw new MissingNumber("victim", statOf(this.#ruleset, resource).resource?.max ?? resource);
    const history = this.#historyOf(resource);
    const { sheet } = history;
    const { attribute } = sheet.resource(resource);
    if (step.by !== 0) requireWritable(this.#actor, attribute);
    history.include(resource);
    const own = earlier.filter((each) => each.resource === resource);
    const before = afterSteps(sheet, this.#stateIn(history, id), own);
    const to = sheet.numberIn(afterSteps(sheet, before, [step]), resource);
    const ceiling = before.numbers[statOf(this.#ruleset, resource).resource?.max ?? ""];
    const { path, item, countsUpTo } = attribute;
    return { resource, attribute: { path, item, countsUpTo }, from: sheet.numberIn(before, resource), to, ceiling };
  }

  /** Writes an entry to the log in memory. Returns the write with the id of the entry that it goes `before`, if any. */
  put(put: LogWrite): LogWrite {
    const history = this.#historyOn(put.item);
    const before = history.entries[this.#placeIn(history, put.entry.id)]?.id;
    const write = before === undefined || before === put.entry.id ? put : { ...put, before };
    history.put(write);
    return write;
  }

  /** Adds and removes the causes of entry `id`. Unless that is a new hit, all cures and deaths are judged again. */
  changeCauses(id: string, added: readonly ConditionCause[], removed: readonly string[] = []): void {
    this.causes = [...this.causes.filter((cause) => !removed.includes(cause.id)), ...added];
    const last = this.main.entries.at(-1);
    const isNewHit = last?.id === id && last.kind === "hit" && removed.length === 0;
    if (!isNewHit)
      this.causes = withDeaths(this.main, withCures(this.main, this.causes, true), (entry) => `${entry}/death`);
  }

  inMainLog(entry: Entry | undefined): Entries {
    const { item } = attributeOf(this.#actor, this.#ruleset.health.resource);
    return new Map(entry ? [[item, entry]] : []);
  }

  /** Whether the victim is dead now, by something other than this entry. */
  isDeadWithout(id: string): boolean {
    return stateFrom(this.causes.filter((cause) => asCondition(cause)?.entry !== id)).isDead;
  }

  #historyOn(item: string | undefined): LiveHistory {
    const holder = item === undefined ? this.#actor : this.#actor.items.get(item);
    if (!holder || holder === this.main.sheet.holder) return this.main;
    const history = this.#items.get(holder.uuid) ?? historyOf(this.#ruleset, this.#actor, holder);
    this.#items.set(holder.uuid, history);
    return history;
  }

  #historyOf(stat: string): LiveHistory {
    return statOf(this.#ruleset, stat).resource ? this.#historyOn(attributeOf(this.#actor, stat).item) : this.main;
  }

  /** A new entry goes last, but before what the game system has taken for attacks that were made after its own. */
  #mainPlace(id: string | undefined): number {
    const { entries } = this.main;
    const own = this.main.indexOf(id);
    const isLater = (entry: Entry): boolean => entry.kind === "system" && postedAt(entry.id) > postedAt(id);
    const place = own < 0 ? entries.findIndex(isLater) : own;
    return place < 0 ? entries.length : place;
  }

  /** An item's log lacks the hits that did not touch it, so there a place is found from the main log's order. */
  #placeIn(history: LiveHistory, id: string | undefined): number {
    const start = this.#mainPlace(id);
    if (history === this.main) return start;
    const place = history.entries.findIndex((each) => each.id === id || this.main.indexOf(each.id) >= start);
    return place < 0 ? history.entries.length : place;
  }

  #stateIn(history: LiveHistory, id: string | undefined): State {
    return history.before(this.#placeIn(history, id));
  }
}

/** Marks in a log the damage that the game system dealt for a card's waiting hits, which would else count as an edit. */
export function claimSystemDamage(card: Card, history: LiveHistory): void {
  for (const shot of card.shots) {
    const entry = systemEntry(card, shot);
    if (entry && findToken(shot.target?.token)?.actor === history.sheet.actor) history.claim(entry);
  }
}

/** Gives each victim of a card one forecast. */
export function forecasts(card: AnyCard): (actor: ActorDoc) => Forecast {
  const made = new Map<ActorDoc, Forecast>();
  return (actor) => {
    const known = made.get(actor);
    if (known) return known;
    const forecast = new Forecast(rulesetById(card.ruleset), actor);
    if (card.kind !== "healing") claimSystemDamage(card, forecast.main);
    made.set(actor, forecast);
    return forecast;
  };
}

export type Forecasts = ReturnType<typeof forecasts>;
