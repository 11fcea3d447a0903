import { deepStrictEqual } from "node:assert";
import { RequestTable } from "../request-table.js";
import { bare } from "./counts.js";

/** Counts the calls of a method from now on. */
function spyOn(object, method) {
  const real = object[method];
  const spy = { calls: 0 };
  object[method] = function (...args) {
    spy.calls++;
    return real.apply(this, args);
  };
  return spy;
}

/**
 * What the module adds to one update of a player's own actor, just after an enemy's roll, in a game system whose bars it
 * follows. Each look-up of the bar serves one comparison.
 */
export async function workForUpdate(changes) {
  const scene = await RequestTable.start(await bare(), { system: "d20" });
  const { gm, player, hub } = scene;
  const fighter = player.actor("Fighter");
  await scene.after(fighter.update({ "system.attributes.hp.value": 20 }));
  await scene.after(gm.client.host.damage(gm.client, gm.actor("Wolf"), gm.actor("Wolf").items.contents[0], {}));

  const bars = spyOn(player.client.database.classes.Token.prototype, "getBarAttribute");
  const requests = spyOn(player.game.socket, "emit");
  const before = hub.writes.length;
  await scene.after(fighter.update(changes));
  deepStrictEqual(scene.errors, []);
  return { comparisons: bars.calls, requests: requests.calls, writes: hub.writes.length - before - 1 };
}

export const NOT_DAMAGE = {
  "a new name": { name: "Knight" },
  "another number": { "system.attributes.ac.value": 12 },
  healing: { "system.attributes.hp.value": 25 },
};
