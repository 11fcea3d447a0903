import { idFor } from "../../foundry/chat.ts";
import { adapter, knownAdapter } from "../../adapters/current.ts";
import { text } from "../../rules/values/text.ts";
import { aimOf } from "../creature/aim.ts";
import { postNotice } from "../writer/messages.ts";

/** Lets the adapter watch the sheet's attacks. It runs on every client whatever the settings say, as they can change without a reload. */
export function startTakeover(): void {
  knownAdapter()?.takeover?.start({
    isOn: () => adapter().takeover !== undefined,
    aimsAt(actor, token) {
      const aimed = aimOf(actor);
      // An attack with no target goes where its attacker aims.
      return aimed !== undefined && (token === undefined || token === aimed.target);
    },
  });
}

/** Tells the GM why the sheet's attacks stay the game system's, once for each of its versions. */
export async function reportObstacle(): Promise<void> {
  const obstacle = adapter().takeover?.obstacle();
  if (!obstacle) return;
  const lines = [obstacle, text("host.standingBack.instead")];
  await postNotice(idFor("obstacle", game.system.version, obstacle.key), { kind: "report", lines });
}
