import * as v from "valibot";
import type { ActorDoc } from "../../foundry/documents.ts";
import { peekFlag } from "../../foundry/flags.ts";
import { optionsOf } from "../../foundry/settings.ts";
import { knownAdapter } from "../../adapters/current.ts";
import { asCondition, type HitCause, Turns } from "../../rules/conditions/cause.ts";
import { stateFrom } from "../../rules/conditions/state.ts";
import { lastStarted, startCounting } from "../../rules/conditions/turns.ts";
import type { OngoingDamage } from "../../rules/damage/injury.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { storedCauses } from "./causes.ts";
import { combatOf, placeIn } from "./clock.ts";

/** What a cause brings as its victim's turn starts: its damage, or a save that its ruleset calls for. */
export type Due = { cause: HitCause } & ({ ongoing: OngoingDamage } | { stat: string; brings?: string });

export function dueEachTurn(actor: ActorDoc): Due[] {
  const { active, isDead } = stateFrom(storedCauses(actor));
  const causes = isDead ? [] : active.flatMap((each) => each.causes.flatMap((cause) => asCondition(cause) ?? []));
  return causes.flatMap((cause): Due[] => {
    const { ongoing, condition, clock } = cause;
    const ruleset = rulesetById(cause.ruleset);
    // A condition that was given for so many turns lasts that long.
    const save = clock ? undefined : ruleset.aftermath.turnSave?.(condition, optionsOf(ruleset));
    return [
      ...(ongoing && !knownAdapter()?.dealsOngoingDamage ? [{ cause, ongoing }] : []),
      ...(save ? [{ cause, ...save }] : []),
    ];
  });
}

/** The actor's `turns` flag. Its turns up to the round `done` have brought all that they will. */
const TurnCount = v.object({ combat: v.nullable(v.string()), turns: v.nullable(Turns), done: v.number() });
export type TurnCount = v.InferOutput<typeof TurnCount>;

export function turnCountOf(actor: ActorDoc): TurnCount | undefined {
  return peekFlag(actor, "turns", TurnCount);
}

/** A count that starts now, in the actor's combat if it has one. */
export function turnCountFrom(actor: ActorDoc): TurnCount {
  const combat = combatOf(actor, dueEachTurn(actor)[0]?.cause.token);
  if (!combat) return { combat: null, turns: null, done: 0 };
  const at = placeIn(combat, actor);
  return { combat: combat.id, turns: startCounting(at), done: lastStarted(at) };
}
