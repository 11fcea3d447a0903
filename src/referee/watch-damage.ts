import { notifyError } from "../foundry/notify.ts";
import { followsDamage, knownAdapter } from "../adapters/current.ts";
import { ask, type Request } from "./ask.ts";

/** Has the adapter listen for damage on this client, whatever the ruleset, since that can change without a reload. */
export function watchDamage(): void {
  const watcher = knownAdapter();
  const send = async (request: Request): Promise<void> => {
    // An adapter that another has replaced is still listening.
    if (knownAdapter() === watcher) await ask(request).catch(notifyError);
  };
  watcher?.watchDamage?.({
    async report(damage) {
      if (followsDamage()) await send({ action: "reportDamage", damage });
    },
    withdraw: (key) => send({ action: "withdrawDamage", key }),
  });
}
