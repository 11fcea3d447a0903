import { idFor } from "../../foundry/chat.ts";
import { type ActorDoc, combatantsOf, type CombatDoc, findActor, findToken } from "../../foundry/documents.ts";
import type { ConditionCause, Clock, TurnPlace } from "../../rules/conditions/cause.ts";
import { countTurns, nextTurn, startCounting } from "../../rules/conditions/turns.ts";
import { type Duration, secondsIn } from "../../rules/damage/injury.ts";
import { rulesetById } from "../../rules/rulesets.ts";

/** The token that was hit, which decides the combat, and the ruleset, which decides the length of a turn. */
type ClockContext = Pick<ConditionCause, "token" | "ruleset">;

/** The combat that an actor takes turns in, or failing that one on the scene where it was hit. */
export function combatOf(actor: ActorDoc, token: string | undefined): CombatDoc | undefined {
  // An encounter that was never ended must not hold the clock while another is played.
  const started = game.combats.filter((combat) => combat.started).reverse();
  const combats = started.sort((a, b) => Number(b.active) - Number(a.active));
  const scene = findToken(token)?.parent;
  return (
    combats.find((combat) => combatantsOf(combat, actor).length > 0) ??
    combats.find((combat) => scene && (combat.scene ?? scene) === scene)
  );
}

/** The round, and whether the actor's turn in it has come. One who takes no turns counts as acting last. */
export function placeIn(combat: CombatDoc, actor: ActorDoc, byRounds = false): TurnPlace {
  const [combatant] = combatantsOf(combat, actor);
  const ids = combat.turns.map(({ id }) => id ?? "");
  const index = byRounds || !combatant || combatant.defeated ? Infinity : ids.indexOf(combatant.id ?? "");
  const turn = combat.turn ?? 0;
  const phase = index > turn ? "before" : index === turn ? "up" : "after";
  return { round: combat.round, phase, order: index === Infinity ? "" : idFor(...ids) };
}

/**
 * Combat time in seconds, for a clock's `deadline`. With 6-second turns, it is 12 before the actor's turn in round 3.
 */
function combatSeconds(at: TurnPlace, { ruleset }: ClockContext): number {
  return Math.max(0, nextTurn(at) - 1) * rulesetById(ruleset).turnSeconds;
}

/** Where a combat stands for a clock. If it counts the turns of somebody who is gone, it goes by rounds. */
function placeFor(combat: CombatDoc, victim: ActorDoc, { whose, byRounds }: Clock): TurnPlace {
  const actor = whose === undefined ? victim : findActor(whose);
  return placeIn(combat, actor ?? victim, byRounds ?? !actor);
}

/** Sets a clock going from now, in the actor's combat or on world time. */
function restart(actor: ActorDoc, context: ClockContext, clock: Clock, underWay = false): Clock {
  const combat = combatOf(actor, context.token);
  if (!combat) return { ...clock, combat: null, turns: null, deadline: game.time.worldTime + clock.left };
  const at = placeFor(combat, actor, clock);
  return {
    ...clock,
    combat: combat.id,
    turns: startCounting(at, underWay),
    deadline: combatSeconds(at, context) + clock.left,
  };
}

export function startClock(
  actor: ActorDoc,
  context: ClockContext,
  count: number,
  unit: Duration["unit"],
  byRounds?: boolean,
): Clock {
  const total = count * secondsIn(unit, rulesetById(context.ruleset));
  const clock = { total, left: total, deadline: 0, combat: null, turns: null, unit, frozen: false };
  return restart(actor, context, byRounds ? { ...clock, byRounds } : clock, true);
}

/** A clock that runs out with the next turn of an attacker. There is none if they take no turns in the victim's combat. */
export function untilTurnOf(attacker: ActorDoc, victim: ActorDoc, context: ClockContext): Clock | undefined {
  const combat = combatOf(victim, context.token);
  if (!combat || combatantsOf(combat, attacker).length === 0) return undefined;
  return restart(victim, context, { ...startClock(victim, context, 1, "turns"), whose: attacker.uuid }, true);
}

/** Takes the time that has passed off a clock. If time or the round is set back, it never exceeds its full length. */
function elapse(actor: ActorDoc, context: ClockContext, clock: Clock): Clock {
  const clamp = (left: number): number => Math.max(0, Math.min(clock.total, left));
  if (clock.combat === null) {
    const left = clamp(clock.deadline - game.time.worldTime);
    return { ...clock, left, deadline: Math.min(clock.deadline, game.time.worldTime + left) };
  }
  const combat = game.combats.get(clock.combat);
  if (!combat?.started || !clock.turns) return clock;
  const now = placeFor(combat, actor, clock);
  const { count, turns } = countTurns(clock.turns, now);
  const due = clock.left - count * rulesetById(context.ruleset).turnSeconds;
  // The GM went back one turn, to before the hit. Going forward again must not use up a turn.
  if (due > clock.total && count >= -1) turns.free = nextTurn(now);
  return { ...clock, left: clamp(due), turns, deadline: combatSeconds(now, context) + clamp(due) };
}

/** A clock as of now. It keeps its time left when a combat begins or ends, and while it is frozen or disabled. */
export function readClock(actor: ActorDoc, cause: ConditionCause, clock: Clock): Clock {
  const paused = cause.disabled === true;
  if (clock.frozen || (clock.paused && paused)) return clock;
  if (clock.paused) return restart(actor, cause, { ...clock, paused });
  const now = { ...elapse(actor, cause, clock), ...(paused && { paused }) };
  return (combatOf(actor, cause.token)?.id ?? null) === clock.combat ? now : restart(actor, cause, now);
}

export function setFrozen(actor: ActorDoc, cause: ConditionCause, frozen: boolean): ConditionCause {
  return cause.clock ? { ...cause, clock: restart(actor, cause, { ...cause.clock, frozen }) } : cause;
}

/** A clock that runs out with the actor's turn, also one that is under way. */
export function untilTurnEnds(actor: ActorDoc, context: ClockContext): Clock {
  return restart(actor, context, startClock(actor, context, 1, "rounds"));
}
