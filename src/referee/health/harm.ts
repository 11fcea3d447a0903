import type { ActorDoc } from "../../foundry/documents.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import type { BodyPlan } from "../../rules/body-plan.ts";
import type { Cause } from "../../rules/causes/cause.ts";
import { stateFrom, type VictimState } from "../../rules/causes/state.ts";
import { ifKnown } from "../../rules/field.ts";
import type { Entry } from "../../rules/health/log.ts";
import { afterEntry } from "../../rules/health/replay.ts";
import { causesOf } from "../victim/causes.ts";
import { type Health, healthOf } from "../victim/health.ts";
import { standingCauses } from "../victim/victim.ts";
import { historyOf } from "./sheet.ts";
import { type Wound, woundsOf } from "./wounds.ts";

interface Harm {
  wounds: Map<string, Wound>;
  health: Health | undefined;
  state: VictimState;
}

/** An actor as if some entries of its log had never happened. Undefined if it has no such entry. */
export function harmWithout(actor: ActorDoc, plan: BodyPlan, isLeftOut: (entry: Entry) => boolean): Harm | undefined {
  const ruleset = currentRuleset();
  const history = ifKnown(() => historyOf(ruleset, actor));
  const leftOut = new Set(history?.entries.filter(isLeftOut).map(({ id }) => id));
  if (!history || leftOut.size === 0) return undefined;

  const { sheet, entries } = history;
  const end = entries
    .filter(({ id }) => !leftOut.has(id))
    .reduce((state, entry) => afterEntry(sheet, state, entry), history.before(0));
  const victim = { ...sheet.victimIn(end), plan };
  // A condition that was given by hand only comes after its entry.
  const isBrought = (cause: Cause): boolean =>
    cause.kind === "condition" && leftOut.has(cause.entry ?? "") && Boolean(cause.group ?? cause.byWounds);
  const kept = causesOf(actor).filter((cause) => cause.kind !== "sheet" && !isBrought(cause));
  const standing = standingCauses(ruleset, { ...victim, conditions: stateFrom(kept).conditions }) ?? [];
  return {
    wounds: woundsOf(actor, plan, { victim, wounds: end.wounds }),
    health: healthOf(actor, plan, victim),
    state: stateFrom([...kept, ...standing]),
  };
}
