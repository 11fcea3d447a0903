import { type ActorDoc, findActor, findToken } from "../../foundry/documents.ts";
import { altitudeOf } from "../../foundry/places.ts";
import { optionsFor } from "../../hosts/body.ts";
import { type Part, partOrBody } from "../../rules/body-plan.ts";
import type { Cause } from "../../rules/causes/cause.ts";
import { DEAD, type HeldCondition } from "../../rules/condition.ts";
import { ifKnown, MissingNumber } from "../../rules/field.ts";
import { cureOf } from "../../rules/health/verdicts.ts";
import { hurtOf, injuryOf } from "../../rules/hurt.ts";
import { type Affliction, type Consequence, isBlocked, type Save } from "../../rules/injury.ts";
import { saveOn } from "../../rules/part-effects.ts";
import type { Carried, Ruleset, Victim } from "../../rules/ruleset.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { Refusal } from "../../rules/text.ts";
import { Unrolled } from "../../rules/unrolled.ts";
import { standingCauses } from "../victim/victim.ts";
import { type AnyCard, type Card, type Hit, type HitOnCard, hitsOf, isFollowed, rolledSave, victimOf } from "./card.ts";
import { entriesOf, entryId } from "./entries.ts";
import { type Forecast, type Forecasts, forecasts } from "./forecast.ts";
import { planOn } from "./parties.ts";
import { storedDice } from "./stored-dice.ts";
import { lossesOf, weaponsAt, withDropNamed } from "./weapon-hit.ts";

/** Where a hit stands, or what it is waiting for. */
export type HitState =
  | { state: "harmless" | "skipped" | "target" | "choose" | "formula" }
  | { state: "missing"; missing: MissingNumber }
  | { state: "refused"; refusal: Refusal }
  | { state: "unrolled"; die: Unrolled }
  | ({ state: "applied" } & Wound)
  // `due` is the save against its hurt, until that is rolled. `killsAgain` is the death that it would deal the living.
  | ({ state: "ready"; due?: Save | undefined; killsAgain?: Consequence | undefined } & Omit<Wound, "causes">);

type Wound = NonNullable<Hit["wound"]>;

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

/** What the game system took for this hit before the module saw it. */
export function takenFor({ shot, hit }: HitOnCard): number {
  return hit === shot.hits[0] ? shot.taken : 0;
}

/** Whether a consequence that was left unpressed has been overtaken, by a death or by healing. */
function isMoot(placed: HitOnCard, { brings: [first] }: Consequence, forecast: Forecast): boolean {
  const id = entryId(placed);
  if (!placed.hit.wound) return false;
  return forecast.isDeadWithout(id) || (first !== undefined && cureOf(forecast.main, first, id) !== undefined);
}

export function isCertainDeath({ save, brings }: Consequence): boolean {
  return !save && brings.some(({ condition }) => condition === DEAD.id);
}

/** The conditions of parts that follow from a hit's moves, such as a leg that is crippled by its count of wounds. */
function gainedBy(ruleset: Ruleset, before: Victim, after: () => Victim): HeldCondition[] {
  if (!ruleset.woundCount) return [];
  const held = standingCauses(ruleset, before)?.map(({ id }) => id);
  const gained = standingCauses(ruleset, after()) ?? [];
  return gained.flatMap(({ id, condition, part }) => (part && !held?.includes(id) ? { condition, part } : []));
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

  const id = entryId(placed);
  const victim = forecast.victimAt(id, planOn(card, victimOf(placed)));
  const options = optionsFor(ruleset, actor, card.options);
  const isAloft = altitudeOf(findToken(victimOf(placed)?.token)) > 0;
  const blow = { shot, strike: hit.strike, part, damage, options, victim, isAloft, ignored: hit.ignored };
  const save = hurt?.save && rolledSave(placed);
  const weapons = (): Carried[] => weaponsAt(placed, forecast);
  const injury = injuryOf(ruleset, { ...blow, weapons }, save?.passed === true, dice);
  // A hit that leaves its damage to the game system still reports the track, which says how grave it is.
  const moves = injury.leftToSystem
    ? [ifKnown(() => forecast.move(id, { track: ruleset.mainTrack, by: 0 })) ?? []].flat()
    : injury.changes.map((change) => forecast.move(id, change));
  const ready = { state: "ready", rolled: damage, moves, corpse: forecast.stateAt(id).isDead } as const;
  if (!ready.corpse) {
    const due = hurt?.save && !save && !isBlocked(injury) ? saveOn(ruleset, victim, hurt.save.stat) : undefined;
    return {
      ...ready,
      injury,
      gained: gainedBy(ruleset, victim, () => forecast.victimAt(id, victim.plan, moves)),
      due,
    };
  }
  // The dead can only lose things.
  const consequences = injury.consequences.filter(({ loses }) => loses);
  const killsAgain = injury.consequences.find(isCertainDeath);
  return { ...ready, injury: { ...injury, consequences }, gained: [], killsAgain };
}

export function lands({ hit }: HitOnCard): boolean {
  return hit.strike.outcome === "hit" || hit.part !== undefined;
}

function changesNothing(placed: HitOnCard): boolean {
  return !lands(placed) && takenFor(placed) === 0;
}

/** Whether a hit's damage was applied without one of its saves. What the GM took back once is theirs to press. */
export function hasSavesLeft({ wound, outcomes, undone }: Hit): boolean {
  const pressed = outcomes.map(({ consequence }) => consequence.key);
  return !undone && wound?.injury.consequences.some(({ key, save }) => save && !pressed.includes(key)) === true;
}

/** Whether a card has no damage to take, operation to finish, event to follow, or save that automatic mode may have to roll. */
export function isSettled(card: AnyCard): boolean {
  if (card.operations.length > 0) return false;
  if (card.kind === "healing") return true;
  const hits = hitsOf(card);
  if (card.automatic && hits.some(({ hit }) => hasSavesLeft(hit))) return false;
  return isFollowed(card) && hits.every((placed) => placed.hit.wound ?? changesNothing(placed));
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
    const change = { track: rulesetById(card.ruleset).mainTrack, by: 0 };
    const injury = { part: "", damage: 0, layers: [], notes: [], changes: [change], consequences: [] };
    const moves = [forecastOf(actor).move(entryId(placed), change)];
    return { state: "ready", rolled: 0, injury, moves, corpse: false, gained: [] };
  } catch (error) {
    if (error instanceof MissingNumber) return { state: "missing", missing: error };
    if (error instanceof Unrolled) return { state: "unrolled", die: error };
    if (error instanceof Refusal) return { state: "refused", refusal: error };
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
  const injury = "injury" in state ? state.injury : undefined;
  const unpressed = [...(injury?.consequences ?? []), ...lossesOf(hit)].filter(
    (each) =>
      !done.includes(each.key) && (each.loses ?? !(actor && ifKnown(() => isMoot(placed, each, forecastOf(actor))))),
  );
  const open = unpressed.map(
    (each) => (actor && ifKnown(() => withDropNamed(placed, forecastOf(actor), each, injury?.weapon))) ?? each,
  );
  return { card, shot, hit, actor, part, open, ...state };
}

/** Adds what a waiting hit is sure to do to its victim's forecast. */
export function foresee(assessed: Assessed, forecastOf: Forecasts): Assessed {
  const { card, shot, hit, actor, open } = assessed;
  if (assessed.state !== "ready" || !actor) return assessed;
  const entry = entryId(assessed);
  const applied = { ...hit, wound: { ...assessed, causes: [] } };
  const hits = shot.hits.map((each) => (each === hit ? applied : each));
  const forecast = forecastOf(actor);
  const entries = ifKnown(() => entriesOf({ card, shot: { ...shot, hits }, hit: applied }, actor, "judged"));
  for (const [item, each] of entries ?? []) forecast.put({ item, entry: each });
  const certain = open.flatMap(({ save, brings }) => ((save ?? assessed.due) ? [] : brings));
  const asCause = ({ condition, part, weapon }: Affliction): Cause => {
    return { kind: "condition", id: `${entry}/${condition}`, condition, part, weapon, ruleset: card.ruleset, entry };
  };
  forecast.suffer(entry, certain.map(asCause));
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
