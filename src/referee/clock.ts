import { type Character, combatantsOf, type Fight, findToken } from "../foundry/documents.ts";
import { type Duration, SECONDS, TURN_SECONDS } from "../rules/injury.ts";
import type { Clock, Mark } from "./mark.ts";

/** The combat that an actor takes turns in, or failing that one on the scene where it was hit. */
function fightOf(actor: Character, token: string | undefined): Fight | undefined {
  // An encounter that was never ended must not hold the clock while another is played.
  const started = game.combats.filter((combat) => combat.started).reverse();
  const fights = started.sort((a, b) => Number(b.active) - Number(a.active));
  const scene = findToken(token)?.parent;
  return (
    fights.find((fight) => combatantsOf(fight, actor).length > 0) ??
    fights.find((fight) => scene && (fight.scene ?? scene) === scene)
  );
}

/** A combat's clock shows the actor's finished turns, or finished rounds if it has none. `underWay` adds one begun. */
function reading(actor: Character, fight: Fight | undefined, underWay = false): number {
  if (!fight) return game.time.worldTime;
  const [combatant] = combatantsOf(fight, actor);
  const place = fight.turns.findIndex(({ id }) => id === combatant?.id);
  const hasActed = place >= 0 && (fight.turn ?? 0) + (underWay ? 1 : 0) > place;
  return fight.round < 1 ? 0 : (fight.round - 1 + (hasActed ? 1 : 0)) * TURN_SECONDS;
}

/** A turn that is under way does not count: the victim has already had part of it. */
export function startClock(actor: Character, token: string | undefined, count: number, unit: Duration["unit"]): Clock {
  const fight = fightOf(actor, token);
  const total = count * SECONDS[unit];
  return {
    total,
    left: total,
    deadline: reading(actor, fight, true) + total,
    combat: fight?.id ?? null,
    unit,
    frozen: false,
  };
}

/** The clock as of now, moved to a combat that began or off one that `ended`, with the same time left. */
export function readClock(actor: Character, { token }: Mark, clock: Clock, ended?: Fight): Clock {
  const was =
    clock.combat === null
      ? undefined
      : (game.combats.get(clock.combat) ?? [ended].find((fight) => fight?.id === clock.combat));
  const isLost = clock.combat !== null && !was;
  const left =
    clock.frozen || isLost ? clock.left : Math.max(0, Math.min(clock.total, clock.deadline - reading(actor, was)));

  const fight = fightOf(actor, token);
  const combat = fight?.id ?? null;
  const deadline = combat === clock.combat && !clock.frozen ? clock.deadline : reading(actor, fight) + left;
  return { ...clock, left, deadline, combat };
}

export function markNow(actor: Character, mark: Mark, ended?: Fight): Mark {
  return mark.clock ? { ...mark, clock: readClock(actor, mark, mark.clock, ended) } : mark;
}
