import { type ActorDoc, findActor, findToken } from "../../../foundry/documents.ts";
import { altitudeOf } from "../../../foundry/places.ts";
import { optionsFor } from "../../../adapters/body.ts";
import { type Part, partOrBody } from "../../../rules/body/body-plan.ts";
import type { ConditionCause } from "../../../rules/conditions/cause.ts";
import { DEAD, type ConditionOnPart } from "../../../rules/conditions/condition.ts";
import { stateFrom } from "../../../rules/conditions/state.ts";
import { ifKnown, MissingNumber } from "../../../rules/values/field.ts";
import { cureOf, isDeath } from "../../../rules/health/verdicts.ts";
import { hurtOf, injuryOf } from "../../../rules/damage/hurt.ts";
import {
  type InflictedCondition,
  type Consequence,
  type Injury,
  isBlocked,
  type Save,
} from "../../../rules/damage/injury.ts";
import type { Carried, Ruleset, Creature } from "../../../rules/ruleset.ts";
import { rulesetById } from "../../../rules/rulesets.ts";
import { Refusal } from "../../../rules/values/text.ts";
import { Unrolled } from "../../../rules/dice/unrolled.ts";
import { derivedCauses } from "../../creature/creature.ts";
import {
  type AnyCard,
  type Card,
  fells,
  type Hit,
  type HitOnCard,
  hitsOf,
  isFollowed,
  rolledSave,
  victimOf,
} from "../stored/card.ts";
import { effectContext } from "./effect-context.ts";
import { entriesOf, entryId } from "./entries.ts";
import { type Forecast, type Forecasts, forecasts } from "./forecast.ts";
import { planOn } from "../building/snapshots.ts";
import { storedDice } from "../stored/stored-dice.ts";
import { lossesOf, weaponsAt, withDropNamed } from "./weapon-hit.ts";
import { changeBySystem, fellsWith, withOwed } from "./system-health.ts";
import { isImmune, systemHitPoints } from "../../../adapters/current.ts";

/** Where a hit stands, or what it is waiting for. */
type HitState =
  | { state: "harmless" | "skipped" | "target" | "choose" | "formula" }
  | { state: "missing"; missing: MissingNumber }
  | { state: "refused"; refusal: Refusal }
  | { state: "unrolled"; die: Unrolled }
  | ({ state: "applied" } & Wound)
  // `due` is a save against the damage itself, still to roll. `deathIfAlive` is set for a fatal hit on a corpse.
  | ({ state: "ready"; due?: Save | undefined; deathIfAlive?: Consequence | undefined } & Omit<Wound, "causes">);

type Wound = NonNullable<Hit["wound"]>;

/** A hit with its victim, its part and its state. `open` are the consequences that nobody has pressed yet. */
export type Assessed = HitOnCard &
  HitState & { actor: ActorDoc | undefined; part: Part | undefined; open: Consequence[] };

/** The part that is hit: the GM's correction, else the attacker's pick, else the first choice if nobody is to pick. */
export function partOf(hitRef: HitOnCard): Part | undefined {
  const { card, hit } = hitRef;
  const { choices } = hit.location;
  const picked = choices.find((id) => id === hit.pick);
  const unasked = choices.length === 1 || !card.chooser ? choices[0] : undefined;
  return partOrBody(planOn(card, victimOf(hitRef)), hit.part ?? picked ?? unasked);
}

/** What the game system took for this hit before the module saw it. */
export function systemDamageOf({ shot, hit }: HitOnCard): number {
  return hit === shot.hits[0] ? shot.taken : 0;
}

/** Whether a consequence that was left unpressed has been overtaken, by a death or by healing. */
function isMoot(hitRef: HitOnCard, { brings: [first] }: Consequence, forecast: Forecast): boolean {
  const id = entryId(hitRef);
  if (!hitRef.hit.wound) return false;
  return forecast.isDeadWithout(id) || (first !== undefined && cureOf(forecast.main, first, id) !== undefined);
}

/** Whether the victim has no health left after a hit, or has had none at some time since. */
function hasBeenAtZero(hitRef: HitOnCard, state: HitState, { main }: Forecast): boolean {
  const { resource } = main.sheet.ruleset.health;
  if (state.state === "ready") return state.resourceChanges.some((each) => each.resource === resource && each.to <= 0);
  const place = main.indexOf(entryId(hitRef));
  return main.entries.some((_, index) => index >= place && main.sheet.numberIn(main.before(index + 1), resource) <= 0);
}

/** Leaves out what the victim is immune to. If that is all of it, the card says so and asks for no save. */
export function unlessImmune(actor: ActorDoc, consequence: Consequence): Consequence {
  const brings = consequence.brings.filter(({ condition }) => !isImmune(actor, condition));
  if (brings.length === consequence.brings.length) return consequence;
  return brings.length > 0 ? { ...consequence, brings } : { ...consequence, save: undefined, immune: true };
}

function isCertainDeath({ save, immune, brings }: Consequence): boolean {
  return !save && !immune && brings.some(({ condition }) => condition === DEAD.id);
}

/** The conditions of parts that follow from a hit's damage, such as a leg that is crippled by its count of wounds. */
function gainedBy(ruleset: Ruleset, before: Creature, after: () => Creature): ConditionOnPart[] {
  if (ruleset.health.woundsIn === "log") return [];
  const had = derivedCauses(ruleset, before)?.map(({ id }) => id);
  const gained = derivedCauses(ruleset, after()) ?? [];
  return gained.flatMap(({ id, condition, part }) => (part && !had?.includes(id) ? { condition, part } : []));
}

/** Whether the victim was dead before a hit. A game system may mark the death that a blow brings before it reports the blow. */
function isOnCorpse(hitRef: HitOnCard, forecast: Forecast): boolean {
  const { dealt } = hitRef.shot;
  const before = forecast.stateAt(entryId(hitRef));
  if (!dealt || !fells(dealt)) return before.isDead;
  return stateFrom(before.active.flatMap(({ causes }) => causes.filter(({ kind }) => kind !== "status"))).isDead;
}

/** What a hit that lands on a known part would do to its victim. */
function injure(hitRef: HitOnCard, actor: ActorDoc, part: Part, forecast: Forecast): HitState {
  const { card, shot, hit } = hitRef;
  const ruleset = rulesetById(card.ruleset);
  const dice = storedDice(card, shot, hit.id);
  const formula = shot.damage;
  const hurt = hurtOf(ruleset, shot);
  // Direct damage and blasts roll once for all their victims.
  const rollDamage = (text: string): number =>
    hurt ? dice("damage", text, "roll") : ruleset.damage.roll(shot, text, dice);
  if (hit.damage === undefined) {
    if (formula === undefined) return { state: "formula" };
    if (formula === "" && !hurt?.condition && !ruleset.damage.afflictsAnyway(shot)) return { state: "harmless" };
  }
  const damage = hit.damage ?? (formula ? Math.max(0, rollDamage(formula)) : 0);

  const id = entryId(hitRef);
  const victim = forecast.creatureAt(id, planOn(card, victimOf(hitRef)));
  const options = optionsFor(ruleset, actor, card.options);
  const isAloft = altitudeOf(findToken(victimOf(hitRef)?.token)) > 0;
  const context = { shot, location: hit.location, part, damage, options, victim, isAloft, ignored: hit.ignored };
  const save = hurt?.save && rolledSave(hitRef);
  const weapons = (): Carried[] => weaponsAt(hitRef, forecast);
  const isHealthTheSystems = systemHitPoints(ruleset) !== undefined;
  const { dealt } = shot;
  const forEffects = {
    ...effectContext(findToken(shot.attacker.token)?.actor ?? findActor(shot.attacker.actor)),
    fells: dealt && ((struck: Injury): boolean => fellsWith(dealt, withOwed(hitRef, struck))),
  };
  const ruled = injuryOf(
    ruleset,
    { ...context, ...forEffects, weapons, isHealthTheSystems },
    save?.passed === true,
    dice,
  );
  const injury = withOwed(hitRef, {
    ...ruled,
    consequences: ruled.consequences.map((each) => unlessImmune(actor, each)),
  });
  // A hit that leaves its damage to the game system still reports the resource, which says how grave it is.
  const unchanged = { resource: ruleset.health.resource, by: 0 };
  const resourceChanges = injury.leftToSystem
    ? [ifKnown(() => changeBySystem(hitRef, injury, forecast.previewChange(id, unchanged))) ?? []].flat()
    : injury.changes.map((change) => forecast.previewChange(id, change));
  const ready = { state: "ready", rolled: damage, resourceChanges, corpse: isOnCorpse(hitRef, forecast) } as const;
  if (!ready.corpse) {
    const due = hurt?.save && !save && !isBlocked(injury) ? ruleset.saves.on(victim, hurt.save.stat) : undefined;
    return {
      ...ready,
      injury,
      gained: gainedBy(ruleset, victim, () => forecast.creatureAt(id, victim.plan, resourceChanges)),
      due,
    };
  }
  // The dead can only lose things.
  const consequences = injury.consequences.filter(({ loses }) => loses);
  const deathIfAlive = injury.consequences.find(isCertainDeath);
  return { ...ready, injury: { ...injury, consequences }, gained: [], deathIfAlive };
}

/** Whether a hit lands. The GM can make a miss land by giving it a part. */
export function lands({ hit }: HitOnCard): boolean {
  return hit.location.outcome === "hit" || hit.part !== undefined;
}

function changesNothing(hitRef: HitOnCard): boolean {
  return !lands(hitRef) && systemDamageOf(hitRef) === 0;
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
  return isFollowed(card) && hits.every((hitRef) => hitRef.hit.wound ?? changesNothing(hitRef));
}

/** Whether a hit on a corpse has become the one that kills, since the earlier killer was undone. */
function killsAfterAll(id: string, forecast: Forecast): boolean {
  return !forecast.stateAt(id).isDead && forecast.causes.some((cause) => isDeath(cause) && cause.entry === id);
}

function hitState(
  hitRef: HitOnCard,
  actor: ActorDoc | undefined,
  part: Part | undefined,
  forecastOf: Forecasts,
): HitState {
  const { card, hit } = hitRef;
  if (hit.wound) {
    const kills = hit.wound.corpse && actor && ifKnown(() => killsAfterAll(entryId(hitRef), forecastOf(actor)));
    return { state: "applied", ...hit.wound, corpse: hit.wound.corpse && !kills };
  }
  if (hit.skipped || card.dismissed) return { state: "skipped" };
  if (changesNothing(hitRef)) return { state: "harmless" };
  if (!actor) return { state: "target" };
  if (lands(hitRef) && !part) return { state: "choose" };
  try {
    if (lands(hitRef) && part) return injure(hitRef, actor, part, forecastOf(actor));
    // Nothing landed after all, so applying it only gives back what the game system took.
    const change = { resource: rulesetById(card.ruleset).health.resource, by: 0 };
    const injury = { part: "", damage: 0, layers: [], notes: [], changes: [change], consequences: [] };
    const resourceChanges = [forecastOf(actor).previewChange(entryId(hitRef), change)];
    return { state: "ready", rolled: 0, injury, resourceChanges, corpse: false, gained: [] };
  } catch (error) {
    if (error instanceof MissingNumber) return { state: "missing", missing: error };
    if (error instanceof Unrolled) return { state: "unrolled", die: error };
    if (error instanceof Refusal) return { state: "refused", refusal: error };
    throw error;
  }
}

export function actorHit(hitRef: HitOnCard): ActorDoc | undefined {
  const { actor } = hitRef.hit;
  return actor ? findActor(actor) : (findToken(victimOf(hitRef)?.token)?.actor ?? undefined);
}

/** Works one hit out against its victim. It neither rolls nor writes, so every viewer can. */
export function assess(hitRef: HitOnCard, forecastOf = forecasts(hitRef.card)): Assessed {
  const { card, shot, hit } = hitRef;
  const actor = actorHit(hitRef);
  const part = partOf(hitRef);
  const state = hitState(hitRef, actor, part, forecastOf);
  const done = hit.outcomes.map(({ consequence }) => consequence.key);
  const injury = "injury" in state ? state.injury : undefined;
  const { isMootAtZero } = rulesetById(card.ruleset).aftermath;
  const open = [...(injury?.consequences ?? []), ...lossesOf(hit)].flatMap((consequence) => {
    if (done.includes(consequence.key)) return [];
    if (!actor) return consequence;
    const isPointless = consequence.save && consequence.brings.every((each) => isMootAtZero?.(each, true));
    if (isPointless && ifKnown(() => hasBeenAtZero(hitRef, state, forecastOf(actor)))) return [];
    if (!consequence.loses && ifKnown(() => isMoot(hitRef, consequence, forecastOf(actor)))) return [];
    return ifKnown(() => withDropNamed(hitRef, forecastOf(actor), consequence, injury?.weapon)) ?? consequence;
  });
  return { card, shot, hit, actor, part, open, ...state };
}

/** Adds what a waiting hit is sure to do to its victim's forecast. */
export function addToForecast(assessed: Assessed, forecastOf: Forecasts): Assessed {
  const { card, shot, hit, actor, open } = assessed;
  if (assessed.state !== "ready" || !actor) return assessed;
  const entry = entryId(assessed);
  const applied = { ...hit, wound: { ...assessed, causes: [] } };
  const hits = shot.hits.map((each) => (each === hit ? applied : each));
  const forecast = forecastOf(actor);
  const entries = ifKnown(() => entriesOf({ card, shot: { ...shot, hits }, hit: applied }, actor, "judged"));
  for (const [item, each] of entries ?? []) forecast.put({ item, entry: each });
  const certain = open.flatMap(({ save, immune, brings }) => ((save ?? immune ?? assessed.due) ? [] : brings));
  const asCause = ({ condition, part, weapon }: InflictedCondition): ConditionCause => {
    return { kind: "condition", id: `${entry}/${condition}`, condition, part, weapon, ruleset: card.ruleset, entry };
  };
  forecast.changeCauses(entry, certain.map(asCause));
  return assessed;
}

/** Works out each hit of a card, against the victim as the earlier hits will leave them. */
export function assessCard(card: Card): Assessed[] {
  const forecastOf = forecasts(card);
  return hitsOf(card).map((hitRef) => addToForecast(assess(hitRef, forecastOf), forecastOf));
}

/** Throws for the die that an assessment lacks, so that `rollMissingDice` rolls it. */
export function requireDice(assessed: Assessed): Assessed {
  if (assessed.state === "unrolled") throw assessed.die;
  return assessed;
}

export function dueSave(assessed: Assessed): Save | undefined {
  return assessed.state === "ready" ? assessed.due : undefined;
}

export function isWaiting({ state }: Assessed): boolean {
  return !["harmless", "skipped", "applied"].includes(state);
}
