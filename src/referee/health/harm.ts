import type { ActorDoc } from "../../foundry/documents.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import type { BodyPlan } from "../../rules/body/body-plan.ts";
import type { ConditionCause } from "../../rules/conditions/cause.ts";
import { stateFrom, type ConditionState } from "../../rules/conditions/state.ts";
import { ifKnown } from "../../rules/values/field.ts";
import type { Entry } from "../../rules/health/log.ts";
import { afterEntry } from "../../rules/health/replay.ts";
import { causesOf } from "../creature/causes.ts";
import type { HealthLeft, Wound } from "../../rules/health/health.ts";
import { healthOf } from "../creature/health.ts";
import { derivedCauses } from "../creature/creature.ts";
import { historyOf } from "./sheet.ts";
import { woundsOf } from "./wounds.ts";

interface Harm {
  wounds: Map<string, Wound>;
  health: HealthLeft | undefined;
  state: ConditionState;
}

/**
 * An actor's wounds, health and conditions as if some log entries had never happened, for a viewer who may not read
 * their cards. Undefined if no entry is left out.
 */
export function harmWithout(actor: ActorDoc, plan: BodyPlan, isLeftOut: (entry: Entry) => boolean): Harm | undefined {
  const ruleset = currentRuleset();
  const history = ifKnown(() => historyOf(ruleset, actor));
  const leftOut = new Set(history?.entries.filter(isLeftOut).map(({ id }) => id));
  if (!history || leftOut.size === 0) return undefined;

  const { sheet, entries } = history;
  const end = entries
    .filter(({ id }) => !leftOut.has(id))
    .reduce((state, entry) => afterEntry(sheet, state, entry), history.before(0));
  const victim = { ...sheet.creatureIn(end), plan };
  // A condition that the GM gave by hand also names an entry, the latest at the time, but was not caused by it.
  const isBrought = (cause: ConditionCause): boolean =>
    cause.kind === "condition" && leftOut.has(cause.entry ?? "") && Boolean(cause.group ?? cause.byWounds);
  const kept = causesOf(actor).filter((cause) => cause.kind !== "sheet" && !isBrought(cause));
  const derived = derivedCauses(ruleset, { ...victim, conditions: stateFrom(kept).conditions }) ?? [];
  return {
    wounds: woundsOf(actor, plan, { victim, wounds: end.wounds }),
    health: healthOf(actor, plan, victim),
    state: stateFrom([...kept, ...derived]),
  };
}
