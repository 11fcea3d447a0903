import { idFor } from "../foundry/chat.ts";
import { notifyRefusal } from "../foundry/notify.ts";
import { setting } from "../foundry/settings.ts";
import { finishAll } from "./apply/operation.ts";
import { catchUpOnAttacks } from "./attack/from-chat.ts";
import { hitsOf } from "./card/card.ts";
import { unsettledCards } from "./card/open.ts";
import { tick } from "./conditions/expiry.ts";
import { endHealed } from "./conditions/healing.ts";
import { afflicted } from "./victim/afflicted.ts";
import { postNotice } from "./writer/messages.ts";
import { writeSetting } from "./writer/writes.ts";

/** Sheets may have been edited while no writer was listening. Nothing says that the dead were healed. */
async function catchUpOnSheets(): Promise<void> {
  // A condition that the GM gave without its damage would look healed.
  const early = unsettledCards()
    .flatMap(({ card }) => hitsOf(card).flatMap(({ hit }) => (hit.wound ? [] : hit.outcomes)))
    .flatMap(({ brought }) => brought.flatMap(({ effect }) => effect ?? []));
  const fighting = game.combats.contents.flatMap(({ combatants }) =>
    combatants.contents.flatMap(({ actor }) => actor ?? []),
  );
  for (const actor of new Set([...afflicted(), ...fighting])) await endHealed(actor, early).catch(notifyRefusal);
}

/** Does whatever the last writer, or a failed write, left undone. */
export async function catchUp(): Promise<void> {
  await finishAll();
  await tick();
  await catchUpOnSheets();
  if (!setting("welcomed")) {
    await postNotice(idFor("welcome"), { kind: "welcome" });
    await writeSetting("welcomed", true);
  }
  await catchUpOnAttacks();
}
