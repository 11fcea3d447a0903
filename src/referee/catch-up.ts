import { finishAll } from "./apply/operation.ts";
import { catchUpOnCards } from "./apply/apply-waiting.ts";
import { saveDeletedTokens } from "./attack/departures.ts";
import { catchUpOnEvents, followEdit } from "./attack/follow-on.ts";
import { catchUpOnAttacks } from "./attack/from-chat.ts";
import { reportObstacle } from "./attack/takeover.ts";
import { followCombats } from "./conditions/after-combat.ts";
import { moveDamageToSheets } from "./conditions/carry-over.ts";
import { remind } from "./conditions/reminder.ts";
import { followTime } from "./follow-time.ts";
import { actorsWithConditions, maybeEditedActorsOn, watchClocks } from "./creature/find-actors.ts";
import { keepRuleset, welcome } from "./welcome.ts";
import { Failures, forEachSettled } from "./writer/failures.ts";

/** Sheets may have been edited, and effects copied, while no writer was listening. */
async function catchUpOnSheets(): Promise<void> {
  const fighting = game.combats.contents.flatMap(({ combatants }) =>
    combatants.contents.flatMap(({ actor }) => actor ?? []),
  );
  const present = game.scenes.active ? maybeEditedActorsOn(game.scenes.active) : [];
  const actors = [...new Set([...actorsWithConditions(), ...fighting, ...present])];
  actors.forEach(watchClocks);
  await forEachSettled(actors, (actor) => followEdit(actor, false));
}

/** Finishes whatever a closed tab, a failed write or a missed hook left undone, going by the stored data alone. */
export async function catchUp(): Promise<void> {
  const failures = new Failures();
  const steps = [
    keepRuleset,
    finishAll,
    catchUpOnEvents,
    moveDamageToSheets,
    catchUpOnSheets,
    followTime,
    followCombats,
    welcome,
    reportObstacle,
    catchUpOnCards,
    catchUpOnAttacks,
    saveDeletedTokens,
  ];
  for (const step of steps) await failures.catching(step);
  for (const combat of game.combats.filter(({ active }) => active)) await failures.catching(() => remind(combat));
  failures.throwAny();
}
