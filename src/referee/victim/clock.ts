import { type ActorDoc, combatantsOf, type CombatDoc, findToken } from "../../foundry/documents.ts";
import { type Duration, secondsIn } from "../../rules/injury.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import type { Clock, Mark } from "./mark.ts";

type Place = Pick<Mark, "token" | "ruleset">;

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

/** A combat's clock shows the actor's finished turns, or finished rounds if it has none. `underWay` adds one begun. */
function reading(actor: ActorDoc, { ruleset }: Place, combat: CombatDoc | undefined, underWay = false): number {
  if (!combat) return game.time.worldTime;
  const [combatant] = combatantsOf(combat, actor);
  const place = combat.turns.findIndex(({ id }) => id === combatant?.id);
  const hasActed = place >= 0 && (combat.turn ?? 0) + (underWay ? 1 : 0) > place;
  return combat.round < 1 ? 0 : (combat.round - 1 + (hasActed ? 1 : 0)) * rulesetById(ruleset).turnSeconds;
}

/** A turn that is under way does not count: the victim has already had part of it. */
export function startClock(actor: ActorDoc, mark: Place, count: number, unit: Duration["unit"]): Clock {
  const combat = combatOf(actor, mark.token);
  const total = count * secondsIn(unit, rulesetById(mark.ruleset));
  return {
    total,
    left: total,
    deadline: reading(actor, mark, combat, true) + total,
    combat: combat?.id ?? null,
    unit,
    frozen: false,
  };
}

/** The clock as of now, moved to a combat that began or off one that `ended`, with the same time left. */
export function readClock(actor: ActorDoc, mark: Mark, clock: Clock, ended?: CombatDoc): Clock {
  const was =
    clock.combat === null
      ? undefined
      : (game.combats.get(clock.combat) ?? [ended].find((combat) => combat?.id === clock.combat));
  const isLost = clock.combat !== null && !was;
  const left =
    clock.frozen || isLost
      ? clock.left
      : Math.max(0, Math.min(clock.total, clock.deadline - reading(actor, mark, was)));

  const combat = combatOf(actor, mark.token);
  const id = combat?.id ?? null;
  const deadline = id === clock.combat && !clock.frozen ? clock.deadline : reading(actor, mark, combat) + left;
  return { ...clock, left, deadline, combat: id };
}

export function markNow(actor: ActorDoc, mark: Mark, ended?: CombatDoc): Mark {
  return mark.clock ? { ...mark, clock: readClock(actor, mark, mark.clock, ended) } : mark;
}
