import { turnCountOf } from "./creature/each-turn.ts";
import { timedActors } from "./creature/find-actors.ts";
import { Failures, forEachSettled } from "./writer/failures.ts";
import { advanceClocks } from "./conditions/expiry.ts";

/** Follows a combat or world time: first what the turns that have started bring, and then the conditions that run out. */
export async function followTime(): Promise<void> {
  const failures = new Failures();
  const counted = timedActors().filter(turnCountOf);
  if (counted.length > 0)
    await failures.catching(async () => forEachSettled(counted, (await import("./turn-start.ts")).startTurns));
  await failures.catching(advanceClocks);
  failures.throwAny();
}
