import { idFor } from "../foundry/chat.ts";
import { complainOfRefusal } from "../foundry/language.ts";
import { saveSetting, setting } from "../foundry/settings.ts";
import { afflicted } from "./afflicted.ts";
import { hitsOf } from "./card.ts";
import { unsettledCards } from "./card-store.ts";
import { postNotice } from "./notice.ts";
import { catchUpOnAttacks } from "./noticed.ts";
import { finishAll } from "./operation.ts";
import { endHealed } from "./standing.ts";
import { tick } from "./time.ts";

/** Sheets may have been edited while no writer was listening. Nothing says that the dead were healed. */
async function catchUpOnSheets(): Promise<void> {
  // A condition that the GM gave without its damage would look healed.
  const early = unsettledCards()
    .flatMap(({ card }) => hitsOf(card).flatMap(({ hit }) => (hit.wound ? [] : hit.outcomes)))
    .flatMap(({ brought }) => brought.flatMap(({ effect }) => effect ?? []));
  const fighting = game.combats.contents.flatMap(({ combatants }) =>
    combatants.contents.flatMap(({ actor }) => actor ?? []),
  );
  for (const actor of new Set([...afflicted(), ...fighting])) await endHealed(actor, early).catch(complainOfRefusal);
}

/** Does whatever the last writer, or a failed write, left undone. */
export async function catchUp(): Promise<void> {
  await finishAll();
  await tick();
  await catchUpOnSheets();
  if (!setting("welcomed")) {
    await postNotice(idFor("welcome"), { kind: "welcome" });
    await saveSetting("welcomed", true);
  }
  await catchUpOnAttacks();
}
