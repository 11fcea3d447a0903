import { idFor } from "../../foundry/chat.ts";
import { host, knownHost } from "../../hosts/current.ts";
import { text } from "../../rules/text.ts";
import { aimOf } from "../victim/aim.ts";
import { postNotice } from "../writer/messages.ts";

/** Runs on every client, whatever the settings say, since they can change without a reload. */
export function startTakeover(): void {
  knownHost()?.takeover?.start({
    isOn: () => host().takeover !== undefined,
    aimsAt(actor, token) {
      const aimed = aimOf(actor);
      // An attack with no target goes where its attacker aims.
      return aimed !== undefined && (token === undefined || token === aimed.target);
    },
  });
}

/** Tells the GM why the sheet's attacks stay the game system's, once for each of its versions. */
export async function reportObstacle(): Promise<void> {
  const obstacle = host().takeover?.obstacle();
  if (!obstacle) return;
  const lines = [obstacle, text("host.standingBack.instead")];
  await postNotice(idFor("obstacle", game.system.version, obstacle.key), { kind: "report", lines });
}
