import type { ActorDoc } from "../../foundry/documents.ts";
import type { ConditionCause } from "../../rules/conditions/cause.ts";
import type { LogWrite } from "../../rules/health/log.ts";
import { causesBrought, type HitOnCard } from "../card/stored/card.ts";
import { type Entries, entriesOf, entryId } from "../card/results/entries.ts";
import type { Forecast, Forecasts } from "../card/results/forecast.ts";
import type { Operation, SystemChange } from "../card/stored/operation.ts";
import { sequelId } from "../conditions/change.ts";

/**
 * Collects what one request does, as one operation for each victim. Each change is also made to the victim's forecast
 * (a copy in memory), so that the next hit is judged against it.
 */
export class Plan {
  readonly forecastOf: Forecasts;
  readonly #operations = new Map<ActorDoc, Operation>();

  constructor(forecastOf: Forecasts) {
    this.forecastOf = forecastOf;
  }

  get operations(): Operation[] {
    return [...this.#operations.values()];
  }

  operationOn(actor: ActorDoc, verb: Operation["verb"]): Operation {
    const lists = { hits: [], logWrites: [], addCauses: [], removeCauses: [], addItems: [], removeItems: [] };
    const operation = this.#operations.get(actor) ?? {
      id: foundry.utils.randomID(),
      actor: actor.uuid,
      verb,
      ...lists,
    };
    this.#operations.set(actor, operation);
    return Object.assign(operation, { verb });
  }

  /**
   * Replaces a card's old health log entries (`was`) with its new ones (`now`). One with no successor is struck out.
   */
  replace(operation: Operation, forecast: Forecast, was: Entries, now: Entries, mended?: LogWrite["mended"]): void {
    for (const [item, { id }] of new Map([...was, ...now])) {
      const entry = now.get(item) ?? { kind: "struck", id };
      operation.logWrites.push(forecast.put({ item, entry, was: was.get(item), mended }));
    }
  }

  /**
   * Plans an Apply, Undo or Overrule. `edit` changes the hit on its card and returns any new condition causes. The
   * writes are worked out by comparing the hit before and after.
   */
  changeHit(hitRef: HitOnCard, actor: ActorDoc, verb: Operation["verb"], edit: () => ConditionCause[]): void {
    const { hit } = hitRef;
    const forecast = this.forecastOf(actor);
    const was = entriesOf(hitRef, actor, "reported");
    const judged = entriesOf(hitRef, actor, "judged");
    const [hadCauses, hadLost] = [causesBrought(hit), lostItems(hitRef)];
    const owed = (): number => hit.wound?.injury.owed ?? 0;
    const hadOwed = owed();
    const added = edit();

    const operation = this.operationOn(actor, verb);
    const [causes, lost] = [causesBrought(hit), lostItems(hitRef)];
    const removed = hadCauses.filter((id) => !causes.includes(id)).flatMap((id) => [id, sequelId(id)]);
    operation.hits.push(hit.id);
    if (owed() !== hadOwed) askSystem(operation, { id: entryId(hitRef), by: 0 - owed(), was: 0 - hadOwed });
    operation.addCauses.push(...added);
    operation.removeCauses.push(...removed);
    operation.addItems.push(...hadLost.filter((item) => !lost.includes(item)));
    operation.removeItems.push(...lost.flatMap((item) => (hadLost.includes(item) ? [] : item._id)));
    const now = entriesOf(hitRef, actor, "judged");
    // An unchanged entry is not written again, because a revival may have made the log's copy non-fatal.
    for (const [item, entry] of judged) {
      if (entry.kind !== "hit" || JSON.stringify(entry) !== JSON.stringify(now.get(item))) continue;
      was.delete(item);
      now.delete(item);
    }
    this.replace(operation, forecast, was, now);
    forecast.changeCauses(entryId(hitRef), added, removed);
  }
}

/** Adds a change of hit points through the game system. Of two for one entry, only the net result is asked for. */
export function askSystem(operation: Operation, change: SystemChange): void {
  const earlier = operation.systemChanges?.find(({ id }) => id === change.id);
  if (earlier) earlier.by = change.by;
  else (operation.systemChanges ??= []).push(change);
}

function lostItems({ hit }: HitOnCard): Operation["addItems"] {
  return hit.outcomes.flatMap(({ item }) => item ?? []);
}
