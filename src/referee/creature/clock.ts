import { idFor } from "../../foundry/chat.ts";
import { type ActorDoc, combatantsOf, type CombatDoc, findToken } from "../../foundry/documents.ts";
import type { ConditionCause, Clock, TurnPlace } from "../../rules/conditions/cause.ts";
import { countTurns, nextTurn, startCounting } from "../../rules/conditions/turns.ts";
import { type Duration, secondsIn } from "../../rules/damage/injury.ts";
import { rulesetById } from "../../rules/rulesets.ts";

type Place = Pick<ConditionCause, "token" | "ruleset">;

/** The combat that an actor takes turns in, or failing that one on the scene where it was hit. */
function combatOf(actor: ActorDoc, token: string | undefined): CombatDoc | undefined {
  // An encounter that was never ended must not hold the clock while another is played.
  const started = game.combats.filter((combat) => combat.started).reverse();
  const combats = started.sort((a, b) => Number(b.active) - Number(a.active));
  const scene = findToken(token)?.parent;
  return (
    combats.find((combat) => combatantsOf(combat, actor).length > 0) ??
    combats.find((combat) => scene && (combat.scene ?? scene) === scene)
  );
}

/** Somebody who takes no turns counts rounds, as if their turn came after everybody's. */
function placeIn(combat: CombatDoc, actor: ActorDoc, byRounds = false): TurnPlace {
  const [combatant] = combatantsOf(combat, actor);
  const ids = combat.turns.map(({ id }) => id ?? "");
  const index = byRounds || !combatant || combatant.defeated ? Infinity : ids.indexOf(combatant.id ?? "");
  const turn = combat.turn ?? 0;
  const phase = index > turn ? "before" : index === turn ? "up" : "after";
  return { round: combat.round, phase, order: index === Infinity ? "" : idFor(...ids) };
}

/** The seconds of the turns that have ended, on which a combat's `deadline` lies. */
function reading(at: TurnPlace, { ruleset }: Place): number {
  return Math.max(0, nextTurn(at) - 1) * rulesetById(ruleset).turnSeconds;
}

/** Sets a clock going from now, in the actor's combat or on world time. */
function anchor(actor: ActorDoc, place: Place, clock: Clock, underWay = false): Clock {
  const combat = combatOf(actor, place.token);
  if (!combat) return { ...clock, combat: null, turns: null, deadline: game.time.worldTime + clock.left };
  const at = placeIn(combat, actor, clock.byRounds);
  return { ...clock, combat: combat.id, turns: startCounting(at, underWay), deadline: reading(at, place) + clock.left };
}

export function startClock(
  actor: ActorDoc,
  place: Place,
  count: number,
  unit: Duration["unit"],
  byRounds?: boolean,
): Clock {
  const total = count * secondsIn(unit, rulesetById(place.ruleset));
  const clock = {
    total,
    left: total,
    deadline: 0,
    combat: null,
    turns: null,
    unit,
    frozen: false,
    ...(byRounds && { byRounds }),
  };
  return anchor(actor, place, clock, true);
}

/** However far back the world's time or the round is set, no more than the whole length is left. */
function runOn(actor: ActorDoc, place: Place, clock: Clock): Clock {
  const within = (left: number): number => Math.max(0, Math.min(clock.total, left));
  if (clock.combat === null) {
    const left = within(clock.deadline - game.time.worldTime);
    return { ...clock, left, deadline: Math.min(clock.deadline, game.time.worldTime + left) };
  }
  const combat = game.combats.get(clock.combat);
  if (!combat?.started || !clock.turns) return clock;
  const now = placeIn(combat, actor, clock.byRounds);
  const { count, turns } = countTurns(clock.turns, now);
  const due = clock.left - count * rulesetById(place.ruleset).turnSeconds;
  // One step back to before the hit is a slip that will be stepped forward again.
  if (due > clock.total && count >= -1) turns.free = nextTurn(now);
  return { ...clock, left: within(due), turns, deadline: reading(now, place) + within(due) };
}

/** A clock as of now. It keeps its time left when a combat begins or ends, and while it is frozen or disabled. */
export function readClock(actor: ActorDoc, cause: ConditionCause, clock: Clock): Clock {
  const paused = cause.disabled === true;
  if (clock.frozen || (clock.paused && paused)) return clock;
  if (clock.paused) return anchor(actor, cause, { ...clock, paused });
  const now = { ...runOn(actor, cause, clock), ...(paused && { paused }) };
  return (combatOf(actor, cause.token)?.id ?? null) === clock.combat ? now : anchor(actor, cause, now);
}

export function setFrozen(actor: ActorDoc, cause: ConditionCause, frozen: boolean): ConditionCause {
  return cause.clock ? { ...cause, clock: anchor(actor, cause, { ...cause.clock, frozen }) } : cause;
}

/** A clock that runs out with the actor's turn, also one that is under way. */
export function untilTurnEnds(actor: ActorDoc, place: Place): Clock {
  return anchor(actor, place, startClock(actor, place, 1, "rounds"));
}
