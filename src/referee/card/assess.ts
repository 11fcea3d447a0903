import { type ActorDoc, findActor, findToken } from "../../foundry/documents.ts";
import { optionsFor } from "../../hosts/body.ts";
import { findPart, type Part } from "../../rules/body-plan.ts";
import { MissingNumber } from "../../rules/field.ts";
import type { Consequence, Injury } from "../../rules/injury.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { Refusal, type Text } from "../../rules/text.ts";
import { asVictim } from "../victim/victim.ts";
import { type Card, type HitOnCard, hitsOf, victimOf } from "./card.ts";
import { planOn } from "./parties.ts";
import { storedDice, Unrolled } from "./stored-dice.ts";

/** Where a hit stands, or what it is waiting for. */
export type HitState =
  | { state: "harmless" | "skipped" | "target" | "choose" | "formula" }
  | { state: "missing"; missing: MissingNumber }
  | { state: "refused"; refusal: Text }
  | { state: "unrolled"; die: Unrolled }
  | { state: "ready" | "applied"; rolled: number; injury: Injury };

/** `shifts` is what earlier hits on the card will take from each of the victim's tracks. */
export type Assessed = HitOnCard &
  HitState & { actor: ActorDoc | undefined; part: Part | undefined; shifts: Record<string, number> };

type Shifts = Assessed["shifts"];

export function partOf(placed: HitOnCard): Part | undefined {
  const { card, hit } = placed;
  const { choices } = hit.strike;
  const bump =
    choices.find((id) => id === hit.pick) ?? (choices.length === 1 || !card.chooser ? choices[0] : undefined);
  return findPart(planOn(card, victimOf(placed)), hit.part ?? bump);
}

/** What the game system took for this hit before the module saw it. */
export function takenFor({ shot, hit }: HitOnCard): number {
  return hit === shot.hits[0] ? shot.taken : 0;
}

export function mainTrack(card: Card): string {
  return rulesetById(card.ruleset).mainTrack;
}

function injure(placed: HitOnCard, actor: ActorDoc, part: Part, shifts: Record<string, number>): HitState {
  const { card, shot, hit } = placed;
  const ruleset = rulesetById(card.ruleset);
  const dice = storedDice(card, shot, hit.id);
  const formula = shot.damage;
  const rollDamage = (text: string): number => ruleset.rollDamage?.(shot, text, dice) ?? dice("damage", text);
  if (hit.damage === undefined) {
    if (formula === undefined) return { state: "formula" };
    if (formula === "" && !ruleset.afflictsAnyway?.(shot)) return { state: "harmless" };
  }
  const damage = hit.damage ?? (formula ? Math.max(0, rollDamage(formula)) : 0);

  const track = mainTrack(card);
  const before = { ...shifts, [track]: (shifts[track] ?? 0) + takenFor(placed) };
  const victim = asVictim(ruleset, actor, planOn(card, victimOf(placed)), before);
  const options = optionsFor(ruleset, actor, card.options);
  const injury = ruleset.injure(
    { shot, strike: hit.strike, part, damage, options, victim, ignored: hit.ignored },
    dice,
  );
  return { state: "ready", rolled: damage, injury };
}

function lands({ hit }: HitOnCard): boolean {
  return hit.strike.outcome === "hit" || hit.part !== undefined;
}

function changesNothing(placed: HitOnCard): boolean {
  return !lands(placed) && takenFor(placed) === 0;
}

/** Whether a card has no damage left to take, and no operation to finish. */
export function isSettled(card: Card): boolean {
  return !card.operation && hitsOf(card).every((placed) => placed.hit.wound !== undefined || changesNothing(placed));
}

function stateOf(placed: HitOnCard, actor: ActorDoc | undefined, part: Part | undefined, shifts: Shifts): HitState {
  const { card, hit } = placed;
  if (hit.wound) return { state: "applied", rolled: hit.wound.rolled, injury: hit.wound.injury };
  if (hit.skipped || card.dismissed) return { state: "skipped" };
  if (changesNothing(placed)) return { state: "harmless" };
  if (!actor) return { state: "target" };
  if (!lands(placed)) {
    // Nothing landed after all, so applying it gives back what the game system took.
    const changes = [{ track: mainTrack(card), by: 0 }];
    return {
      state: "ready",
      rolled: 0,
      injury: { part: "", damage: 0, layers: [], notes: [], changes, consequences: [] },
    };
  }
  if (!part) return { state: "choose" };
  try {
    return injure(placed, actor, part, shifts);
  } catch (error) {
    if (error instanceof MissingNumber) return { state: "missing", missing: error };
    if (error instanceof Unrolled) return { state: "unrolled", die: error };
    if (error instanceof Refusal) return { state: "refused", refusal: error.text };
    throw error;
  }
}

/** Works one hit out against its victim as they are now. It neither rolls nor writes, so every viewer can. */
export function assess(placed: HitOnCard, byActor = new Map<ActorDoc | undefined, Shifts>()): Assessed {
  const { card, shot, hit } = placed;
  const actor = hit.actor ? findActor(hit.actor) : (findToken(victimOf(placed)?.token)?.actor ?? undefined);
  const part = partOf(placed);
  const shifts = byActor.get(actor) ?? {};
  return { card, shot, hit, actor, part, shifts, ...stateOf(placed, actor, part, shifts) };
}

/** Each hit against what the ones before it leave. */
export function assessCard(card: Card): Assessed[] {
  const shifts = new Map<ActorDoc | undefined, Shifts>();
  return hitsOf(card).map((placed) => {
    const assessed = assess(placed, shifts);
    if (assessed.state === "ready") {
      const shift = { ...assessed.shifts };
      const refund = { track: mainTrack(card), by: takenFor(placed) };
      for (const { track, by } of [...assessed.injury.changes, refund]) shift[track] = (shift[track] ?? 0) + by;
      shifts.set(assessed.actor, shift);
    }
    return assessed;
  });
}

/** Throws for the die that an assessment lacks, so that `rollMissingDice` rolls it. */
export function needingDice(assessed: Assessed): Assessed {
  if (assessed.state === "unrolled") throw assessed.die;
  return assessed;
}

export function isWaiting({ state }: Assessed): boolean {
  return !["harmless", "skipped", "applied"].includes(state);
}

/** The consequences that nobody has pressed yet. */
export function openConsequences(assessed: Assessed): Consequence[] {
  const done = assessed.hit.outcomes.map(({ consequence }) => consequence.key);
  return "injury" in assessed ? assessed.injury.consequences.filter(({ key }) => !done.includes(key)) : [];
}
