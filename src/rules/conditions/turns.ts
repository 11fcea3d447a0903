import type { TurnPlace, Turns } from "./cause.ts";

/** A macro that sets the round far ahead must not flood the chat. */
const MOST_MISSED_TURNS = 10;

/** The round of the victim's next turn to end. */
export function nextTurn({ round, phase }: TurnPlace): number {
  return round + (phase === "after" ? 1 : 0);
}

/** Starts to count a victim's turns. One that is `underWay` does not count, since the victim has had part of it. */
export function startCounting(at: TurnPlace, underWay = false): Turns {
  return { at, had: nextTurn(at) - 1, free: underWay && at.phase === "up" ? at.round : null };
}

/**
 * How many turns the victim has really had since it was last seen, or minus those that a step back returned. A new
 * order moves the victim past the acting combatant, or back again, without any turn being had.
 */
export function countTurns({ at, had, free }: Turns, now: TurnPlace): { count: number; turns: Turns } {
  const [from, to] = [nextTurn(at), nextTurn(now)];
  const between = (first: number, end: number): number =>
    Math.max(0, end - first) - Number(free !== null && first <= free && free < end);
  const isReordered = now.order !== at.order && now.round === at.round && at.phase !== "up";
  // A free turn that has been had does not make a second one in its round free.
  if (isReordered) return { count: 0, turns: { at: now, had, free: free !== null && free > had ? free : null } };
  if (from === to) return { count: 0, turns: { at: now, had, free } };
  if (to < from) return { count: -between(to, had + 1), turns: { at: now, had: Math.min(had, to - 1), free } };
  // Somebody who acted and then moved down the order has a second turn only when it is really played.
  const first = at.phase === "up" ? from : Math.max(from, had + 1);
  return { count: between(first, to), turns: { at: now, had: to - 1, free } };
}

/** The round of the victim's last turn to have started. */
export function lastStarted({ round, phase }: TurnPlace): number {
  return round - (phase === "before" ? 1 : 0);
}

/**
 * The rounds after `done` in which the victim's turn has started, also one that went by unseen. A step back returns
 * none, and a new order gives no round a second one.
 */
export function turnsStarted(seen: Turns, done: number, now: TurnPlace): { rounds: number[]; turns: Turns } {
  const { count, turns } = countTurns(seen, now);
  const passed = Array.from(
    { length: Math.min(Math.max(0, count), MOST_MISSED_TURNS) },
    (_, back) => nextTurn(now) - 1 - back,
  );
  const rounds = [...passed.reverse(), ...(now.phase === "up" ? [now.round] : [])];
  return { rounds: rounds.filter((round) => round > done), turns };
}
