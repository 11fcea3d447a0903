import { deepStrictEqual } from "node:assert";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { bundleModule } from "../bundle.js";
import { RequestTable } from "../request-table.js";
import { runModule } from "../screen-bundle.js";
import { ScreenTab } from "../screen-tab.js";
import { MODULE } from "../headless-table.js";

// The counts that need no browser, for the tests and the bench. Each checks that what it set out to do happened.

export const THUGS = [1, 2, 3, 4, 5, 6, 7, 8].map((number) => `Thug ${number}`);

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

export class DrawnScene extends RequestTable {
  static Tab = ScreenTab;
}

let bundled;

/** The module for a tab without a screen. */
export const bare = () => (bundled ??= bundleModule());

/** `collections` has a list for each tab, of weak references to every Map and Set that its module has made. */
async function start(settings) {
  const collections = [];
  function runWatched(globals) {
    const made = [];
    collections.push(made);
    const construct = (...args) => {
      const collection = Reflect.construct(...args);
      made.push(new WeakRef(collection));
      return collection;
    };
    return runModule({ ...globals, Map: new Proxy(Map, { construct }), Set: new Proxy(Set, { construct }) });
  }
  const scene = await DrawnScene.start(runWatched, { cards: "R", settings });
  return { scene, gm: scene.gm, player: scene.player, collections };
}

/** The uuid of every document that a tab reads from now on, by way of its module or its chat log. */
function spyOnReads({ client: { store } }) {
  const read = store.read.bind(store);
  const uuids = new Set();
  store.read = (uuid) => {
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = Infinity;
    // Only the bundles are compiled from a string.
    if (new Error().stack.includes("eval at")) uuids.add(uuid);
    Error.stackTraceLimit = stackTraceLimit;
    return read(uuid);
  };
  return uuids;
}

/** Two of the tokens have a condition that is counting down. */
export async function readsOnATurn(tokens) {
  const { scene, gm } = await start();
  const map = gm.game.scenes.active;
  const { actorId } = gm.token("Thug 1");
  const extras = Array.from({ length: tokens - map.tokens.size }, (_, index) => ({
    name: `Extra ${index}`,
    actorId,
    actorLink: false,
  }));
  await scene.after(map.createEmbeddedDocuments("Token", extras));
  for (const victim of ["Thug 1", "Thug 4"]) {
    await gm.wound(victim, "right-arm", 23);
    await gm.card().applyAll({ d10: 5 });
  }
  const uuids = spyOnReads(gm);
  await gm.combat("nextRound");
  const count = (type) => [...uuids].filter((uuid) => uuid.split(".").at(-2) === type).length;
  const read = { actors: count("Actor"), tokens: count("Token") };
  deepStrictEqual([map.tokens.size, gm.icons("Thug 4").length, scene.errors], [tokens, 1, []]);
  deepStrictEqual(scene.marks("Thug 4")[0].clock.left, 4 * 6);
  return read;
}

/** The player hits each thug for a numbed arm, one card a hit. Then they are healed, and the numbness wears off. */
async function playRound({ gm, player }) {
  const shot = { attacker: "Rook", damage: "23", values: { chance: 95, skill: 0 }, dice: { d100: 45, d10: 5 } };
  const actors = THUGS.map((name) => gm.actor(name));
  const states = () => new Set(actors.map(({ system, effects }) => `${system.stamina.value}, ${effects.size} effects`));
  for (const name of THUGS) await player.declare({ ...shot, targets: [name] });
  deepStrictEqual(states(), new Set(["22, 1 effects"]));
  await gm.act(() => Promise.all(actors.map((actor) => actor.update({ "system.stamina.value": 45 }))));
  await gm.act(() => gm.api.passTime(60));
  deepStrictEqual(states(), new Set(["45, 0 effects"]));
}

function sizes({ gm, collections }) {
  collectGarbage();
  const [held, heldByPlayer] = collections.map((made) => {
    const alive = made.flatMap((reference) => reference.deref() ?? []);
    return { collections: alive.length, entries: alive.reduce((sum, { size }) => sum + size, 0) };
  });
  const actors = [...gm.game.actors, ...gm.game.scenes.active.tokens.map(({ actor }) => actor)];
  const flags = actors.reduce((sum, actor) => sum + JSON.stringify(actor.flags[MODULE] ?? {}).length, 0);
  return { flags, gm: held, player: heldByPlayer };
}

/** Plays one long game, and gives the sizes at each of these counts of hits. */
export async function sizesAfter(marks) {
  const game = await start({ automation: "automatic" });
  const found = [];
  let hits = 0;
  for (const mark of marks) {
    for (; hits < mark; hits += THUGS.length) await playRound(game);
    found.push(sizes(game));
  }
  deepStrictEqual(game.scene.errors, []);
  return found;
}
