import type { ConditionCause, HitCause } from "../conditions/cause.ts";
import { afterTreating } from "../conditions/state.ts";
import { DEAD } from "../conditions/condition.ts";
import { type Curable, isCuredAt } from "../conditions/cures.ts";
import { ifKnown } from "../values/field.ts";
import type { History } from "./history.ts";
import { stepsOf } from "./log.ts";
import { kills } from "./replay.ts";

// What the health log says of an actor's causes: which are cured, and which hits kill.

/** The id of the first healing or edit after an entry that cures a condition. For a death, it allows a revival. */
export function cureOf(history: History, held: Curable, entry: string | undefined): string | undefined {
  const { sheet } = history;
  const start = history.indexOf(entry);
  const cures = (index: number): boolean | undefined =>
    ifKnown(() =>
      sheet.ruleset.aftermath.healed(
        sheet.creatureIn(history.before(index + 1)),
        held,
        sheet.creatureIn(history.before(index)),
      ),
    );
  return history.entries.find(
    ({ kind }, index) =>
      index > start && (kind === "heal" || kind === "edit") && (isCuredAt(history, index, held) || cures(index)),
  )?.id;
}

function isJudgedBy({ sheet }: History, cause: ConditionCause): cause is HitCause {
  return cause.kind === "condition" && cause.ruleset === sheet.ruleset.id;
}

export function isDeath(cause: ConditionCause): cause is HitCause {
  return cause.kind === "condition" && cause.condition === DEAD.id;
}

/**
 * The causes, each with the entry that cures it. A cure is judged again only if earlier entries have `changed`, so
 * that a later loss of a stat reopens no wound. A cause whose cure is folded is removed for good.
 */
export function withCures(history: History, causes: readonly ConditionCause[], changed: boolean): ConditionCause[] {
  const isFolded = (cause: ConditionCause): boolean =>
    isJudgedBy(history, cause) && cause.curedBy !== undefined && history.indexOf(cause.curedBy) < 0;
  return afterTreating(causes, causes.filter(isFolded)).map((cause) => {
    if (!isJudgedBy(history, cause) || cause.condition === DEAD.id) return cause;
    return cause.curedBy === undefined || changed ? { ...cause, curedBy: cureOf(history, cause, cause.entry) } : cause;
  });
}

/** The ids of the entries that take a resource to its fatal number. */
function killers(history: History): string[] {
  return history.entries.flatMap((entry, index) =>
    kills(history.sheet, history.before(index), entry) ? entry.id : [],
  );
}

function isDeathBy(cause: ConditionCause, entry: string): boolean {
  return isDeath(cause) && cause.entry === entry;
}

/** The causes, with a death added for each hit that now kills, and without the deaths whose hit no longer does. */
export function withDeaths(
  history: History,
  causes: readonly ConditionCause[],
  idOf: (entry: string) => string,
): ConditionCause[] {
  const fatal = killers(history);
  const isLifted = (cause: ConditionCause): boolean => {
    const entry = isDeath(cause) && history.entries[history.indexOf(cause.entry)];
    if (!entry || !cause.byWounds) return false;
    // A death from a button has a `group`. Its hit has no steps until the damage is applied too.
    const awaitsDamage = cause.group !== undefined && stepsOf(entry).length === 0;
    return entry.kind === "struck" || (entry.kind === "hit" && !awaitsDamage && !fatal.includes(entry.id));
  };
  const dealt = fatal
    .filter((entry) => !causes.some((cause) => isDeathBy(cause, entry)))
    .map((entry): ConditionCause => {
      const ruleset = history.sheet.ruleset.id;
      return { kind: "condition", id: idOf(entry), condition: DEAD.id, ruleset, entry, byWounds: true };
    });
  return [...causes.filter((cause) => !isLifted(cause)), ...dealt];
}

/** Whether somebody has ended a death that the log holds, as by deleting its effect while no writer was listening. */
export function wasRevived(history: History, causes: readonly ConditionCause[]): boolean {
  return killers(history).some((entry) => !causes.some((cause) => isDeathBy(cause, entry)));
}

/** Makes every hit so far non-fatal, for a revival. None of them kills again, whatever is undone later. */
export function cancelDeaths(history: History): void {
  history.mapSteps(({ fatal: _fatal, ...step }) => step);
}
