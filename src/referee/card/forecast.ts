import type { ActorDoc } from "../../foundry/documents.ts";
import { cellOf } from "../../hosts/stats.ts";
import type { BodyPlan } from "../../rules/body-plan.ts";
import type { Change } from "../../rules/injury.ts";
import type { Ruleset, Victim } from "../../rules/ruleset.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { causesOf } from "../victim/causes.ts";
import type { Cause } from "../victim/mark.ts";
import { conditionKey, stateFrom, type VictimState } from "../victim/state.ts";
import { asVictim, ifKnown, standingCauses } from "../victim/victim.ts";
import type { Card, CardShot, TrackChange } from "./card.ts";
import { cardsTakenByHost, shotsTakenFrom } from "./host-damage.ts";
import { cellKey, planChange } from "./planned-change.ts";

/** One victim as they will be once the earlier hits of a card are applied. */
export class Forecast {
  /** By shot, how much of what the game system took has been healed since. */
  readonly healed = new Map<CardShot, number>();
  readonly #ruleset: Ruleset;
  readonly #actor: ActorDoc;
  /** By cell, the numbers that will have changed. */
  readonly #numbers = new Map<string, number>();
  /** One cause for each condition is enough here. */
  readonly #causes = new Map<string, Cause>();
  #state: VictimState | undefined;

  constructor(ruleset: Ruleset, actor: ActorDoc) {
    this.#ruleset = ruleset;
    this.#actor = actor;
    this.suffer(causesOf(actor).filter(({ disabled }) => !disabled));
  }

  get state(): VictimState {
    return (this.#state ??= stateFrom([...this.#causes.values()]));
  }

  victim(plan: BodyPlan): Victim {
    const now = asVictim(this.#ruleset, this.#actor, plan, this.state);
    if (this.#numbers.size === 0) return now;
    const victim = { ...now, stat: (id: string): number => this.#numberOf(id) ?? now.stat(id) };
    const standing = standingCauses(this.#ruleset, victim) ?? [];
    return { ...victim, conditions: stateFrom([...this.#causes.values(), ...standing]).conditions };
  }

  plan(change: Change): TrackChange {
    return planChange(this.#ruleset, this.#actor, change, { from: this.#numberOf(change.track) });
  }

  move(moves: readonly TrackChange[]): void {
    for (const { cell, to } of moves) this.#numbers.set(cellKey(cell), to);
  }

  suffer(causes: readonly Cause[]): void {
    for (const cause of causes) {
      const key = conditionKey(cause);
      if (this.#causes.has(key)) continue;
      this.#causes.set(key, cause);
      this.#state = undefined;
    }
  }

  /** Gives back what the game system took for these shots. */
  refund(shots: readonly CardShot[]): TrackChange[] {
    return shots.map((shot) => {
      const move = this.plan({ track: this.#ruleset.mainTrack, by: shot.taken });
      this.healed.set(shot, move.from + shot.taken - move.to);
      this.move([move]);
      return move;
    });
  }

  #numberOf(track: string): number | undefined {
    return this.#numbers.size > 0 ? this.#numbers.get(cellKey(cellOf(this.#actor, track))) : undefined;
  }
}

/** Gives each victim of a card their forecast, which begins as if the game system had taken nothing. */
export function forecasts(card: Card): (actor: ActorDoc) => Forecast {
  const made = new Map<ActorDoc, Forecast>();
  return (actor) => {
    const known = made.get(actor);
    if (known) return known;
    const forecast = new Forecast(rulesetById(card.ruleset), actor);
    const others = cardsTakenByHost().flatMap((open) => (open.card.source === card.source ? [] : open.card));
    ifKnown(() => forecast.refund([card, ...others].flatMap((each) => shotsTakenFrom(each, actor))));
    made.set(actor, forecast);
    return forecast;
  };
}

export type Forecasts = ReturnType<typeof forecasts>;
