import { type ActorDoc, findActor, findToken } from "../../foundry/documents.ts";
import { optionsFor } from "../../hosts/body.ts";
import { type Part, partOrBody } from "../../rules/body-plan.ts";
import { DEAD, type HeldCondition } from "../../rules/condition.ts";
import { MissingNumber } from "../../rules/field.ts";
import { hurtOf, injuryOf } from "../../rules/hurt.ts";
import type { Affliction, Consequence, Injury, Save } from "../../rules/injury.ts";
import { saveOn } from "../../rules/part-effects.ts";
import type { Ruleset, Victim } from "../../rules/ruleset.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { Refusal, type Text, text } from "../../rules/text.ts";
import { Unrolled } from "../../rules/unrolled.ts";
import { asSeen } from "../victim/seen-tracks.ts";
import { ifKnown, standingCauses } from "../victim/victim.ts";
import {
  type Card,
  type Hit,
  type HitOnCard,
  hitsOf,
  operationsOf,
  rolledSave,
  type TrackChange,
  victimOf,
} from "./card.ts";
import { type Forecast, type Forecasts, forecasts } from "./forecast.ts";
import { planOn } from "./parties.ts";
import { storedDice } from "./stored-dice.ts";

/** Where a hit stands, or what it is waiting for. */
export type HitState =
  | { state: "harmless" | "skipped" | "target" | "choose" | "formula" }
  | { state: "missing"; missing: MissingNumber }
  | { state: "refused"; refusal: Text }
  | { state: "unrolled"; die: Unrolled }
  // `killsAgain`: the hit is on a corpse, and would have been fatal. `due` is the save against its hurt, until that is rolled.
  | ({ state: "ready" | "applied"; killsAgain?: boolean; due?: Save | undefined } & NonNullable<Hit["wound"]>);

/** `open` are the consequences that nobody has pressed yet. */
export type Assessed = HitOnCard &
  HitState & { actor: ActorDoc | undefined; part: Part | undefined; open: Consequence[] };

export function partOf(placed: HitOnCard): Part | undefined {
  const { card, hit } = placed;
  const { choices } = hit.strike;
  const bump =
    choices.find((id) => id === hit.pick) ?? (choices.length === 1 || !card.chooser ? choices[0] : undefined);
  return partOrBody(planOn(card, victimOf(placed)), hit.part ?? bump);
}

/** What the game system took for this hit before the module saw it, unless that was given back. */
export function takenFor({ shot, hit }: HitOnCard): number {
  return hit === shot.hits[0] ? shot.taken : 0;
}

export function mainTrack(card: Card): string {
  return rulesetById(card.ruleset).mainTrack;
}

/** Whether the victim is dead by something other than this hit. The dead can only lose things. */
function isCorpse({ hit }: HitOnCard, { state }: Forecast): boolean {
  return state.isDead && !hit.outcomes.some(({ brought }) => bringsDeath(brought));
}

/** Whether a consequence that was left unpressed has been overtaken, by a death or by healing. */
function isMoot(placed: HitOnCard, { brings: [first] }: Consequence, forecast: Forecast): boolean {
  const { card, hit } = placed;
  if (isCorpse(placed, forecast)) return true;
  if (!hit.wound || !first) return false;
  const victim = forecast.victim(planOn(card, victimOf(placed)));
  const wounded = asSeen(victim, Object.fromEntries(hit.wound.moves.map(({ track, to }) => [track, to])));
  return ifKnown(() => rulesetById(card.ruleset).healed(victim, first, wounded)) === true;
}

function bringsDeath(afflictions: readonly Affliction[]): boolean {
  return afflictions.some(({ condition }) => condition === DEAD.id);
}

export function isOnCorpse({ notes }: Injury): boolean {
  return notes.some(({ key }) => key === "card.corpse");
}

/** The conditions of parts that follow from these moves, such as a leg that is crippled by its count of wounds. */
function gainedBy(ruleset: Ruleset, victim: Victim, moves: readonly TrackChange[]): HeldCondition[] | undefined {
  if (!ruleset.woundCount) return undefined;
  const after = asSeen(victim, Object.fromEntries(moves.map(({ track, to }) => [track, to])));
  const before = standingCauses(ruleset, victim)?.map(({ id }) => id);
  return standingCauses(ruleset, after)?.flatMap(({ id, condition, part }) =>
    part && !before?.includes(id) ? { condition, part } : [],
  );
}

function injure(placed: HitOnCard, actor: ActorDoc, part: Part, forecast: Forecast): HitState {
  const { card, shot, hit } = placed;
  const ruleset = rulesetById(card.ruleset);
  const dice = storedDice(card, shot, hit.id);
  const formula = shot.damage;
  const hurt = hurtOf(ruleset, shot);
  // A hurt is one roll for everybody.
  const rollDamage = (text: string): number =>
    hurt ? dice("damage", text, "roll") : (ruleset.rollDamage?.(shot, text, dice) ?? dice("damage", text));
  if (hit.damage === undefined) {
    if (formula === undefined) return { state: "formula" };
    if (formula === "" && !hurt?.condition && !ruleset.afflictsAnyway?.(shot)) return { state: "harmless" };
  }
  const damage = hit.damage ?? (formula ? Math.max(0, rollDamage(formula)) : 0);

  const victim = forecast.victim(planOn(card, victimOf(placed)));
  const options = optionsFor(ruleset, actor, card.options);
  const isAloft = (findToken(victimOf(placed)?.token)?._source.elevation ?? 0) > 0;
  const blow = { shot, strike: hit.strike, part, damage, options, victim, isAloft, ignored: hit.ignored };
  const save = hurt?.save && rolledSave(placed);
  const injury = injuryOf(ruleset, blow, save?.passed === true, dice);
  const healed = hit === shot.hits[0] ? (shot.healed ?? forecast.healed.get(shot) ?? 0) : 0;
  const moves = injury.changes.map((change) =>
    forecast.plan(
      healed > 0 && change.track === ruleset.mainTrack ? { ...change, by: Math.min(0, change.by + healed) } : change,
    ),
  );
  const ready = { state: "ready", rolled: damage, moves } as const;
  if (!isCorpse(placed, forecast)) {
    const due = hurt?.save && !save ? saveOn(ruleset, victim, hurt.save.stat) : undefined;
    return { ...ready, injury, gained: gainedBy(ruleset, victim, moves), due };
  }
  const consequences = injury.consequences.filter(({ loses }) => loses);
  return {
    ...ready,
    injury: { ...injury, notes: [...injury.notes, text("card.corpse")], consequences },
    killsAgain: injury.consequences.some(({ brings }) => bringsDeath(brings)),
  };
}

function lands({ hit }: HitOnCard): boolean {
  return hit.strike.outcome === "hit" || hit.part !== undefined;
}

function changesNothing(placed: HitOnCard): boolean {
  return !lands(placed) && takenFor(placed) === 0;
}

/** Whether a card has no damage left to take, and no operation to finish. */
export function isSettled(card: Card): boolean {
  return (
    operationsOf(card).length === 0 &&
    hitsOf(card).every((placed) => placed.hit.wound !== undefined || changesNothing(placed))
  );
}

function hitState(
  placed: HitOnCard,
  actor: ActorDoc | undefined,
  part: Part | undefined,
  forecastOf: Forecasts,
): HitState {
  const { card, hit } = placed;
  if (hit.wound) return { state: "applied", ...hit.wound };
  if (hit.skipped || card.dismissed) return { state: "skipped" };
  if (changesNothing(placed)) return { state: "harmless" };
  if (!actor) return { state: "target" };
  if (lands(placed) && !part) return { state: "choose" };
  try {
    if (lands(placed) && part) return injure(placed, actor, part, forecastOf(actor));
    // Nothing landed after all, so applying it only gives back what the game system took.
    const change = { track: mainTrack(card), by: 0 };
    const injury = { part: "", damage: 0, layers: [], notes: [], changes: [change], consequences: [] };
    return { state: "ready", rolled: 0, injury, moves: [forecastOf(actor).plan(change)] };
  } catch (error) {
    if (error instanceof MissingNumber) return { state: "missing", missing: error };
    if (error instanceof Unrolled) return { state: "unrolled", die: error };
    if (error instanceof Refusal) return { state: "refused", refusal: error.text };
    throw error;
  }
}

export function actorHit(placed: HitOnCard): ActorDoc | undefined {
  const { actor } = placed.hit;
  return actor ? findActor(actor) : (findToken(victimOf(placed)?.token)?.actor ?? undefined);
}

/** Works one hit out against its victim. It neither rolls nor writes, so every viewer can. */
export function assess(placed: HitOnCard, forecastOf = forecasts(placed.card)): Assessed {
  const { card, shot, hit } = placed;
  const actor = actorHit(placed);
  const part = partOf(placed);
  const state = hitState(placed, actor, part, forecastOf);
  const done = hit.outcomes.map(({ consequence }) => consequence.key);
  const open = ("injury" in state ? state.injury.consequences : []).filter(
    (each) => !done.includes(each.key) && (each.loses ?? !(actor && isMoot(placed, each, forecastOf(actor)))),
  );
  return { card, shot, hit, actor, part, open, ...state };
}

/** Adds what a waiting hit is sure to do to its victim's forecast. */
export function foresee(assessed: Assessed, forecastOf: Forecasts): Assessed {
  const { card, actor, open } = assessed;
  if (assessed.state !== "ready" || !actor) return assessed;
  const certain = open.flatMap(({ save, brings }) => ((save ?? assessed.due) ? [] : brings));
  forecastOf(actor).move(assessed.moves);
  forecastOf(actor).suffer(certain.map(({ condition, part }) => ({ id: "", condition, part, ruleset: card.ruleset })));
  return assessed;
}

/** Each hit against what the ones before it leave. */
export function assessCard(card: Card): Assessed[] {
  const forecastOf = forecasts(card);
  return hitsOf(card).map((placed) => foresee(assess(placed, forecastOf), forecastOf));
}

/** Throws for the die that an assessment lacks, so that `rollMissingDice` rolls it. */
export function needingDice(assessed: Assessed): Assessed {
  if (assessed.state === "unrolled") throw assessed.die;
  return assessed;
}

export function dueSave(assessed: Assessed): Save | undefined {
  return assessed.state === "ready" ? assessed.due : undefined;
}

export function isWaiting({ state }: Assessed): boolean {
  return !["harmless", "skipped", "applied"].includes(state);
}
