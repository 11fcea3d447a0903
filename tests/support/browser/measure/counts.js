import { gzipSync } from "node:zlib";
import {
  applyAll,
  card,
  fromHud,
  notice,
  pick,
  press,
  set,
  stamina,
  takeCover,
  uuidOf,
  windowOf,
  wound,
} from "../actions.js";
import { expect } from "../browser-table.js";
import { spyOnCollections, spyOnDom, spyOnPresses } from "./spies.js";

// Each opens a table, checks that what it set out to do happened, and gives its figures.

const THUGS = [1, 2, 3, 4, 5, 6, 7, 8].map((number) => `Thug ${number}`);

const presses = (seat) => seat.evaluate(() => globalThis.presses);

export async function clicksForAHit(table, automation) {
  const { gm, player } = await table.open({ settings: { automation } });
  for (const seat of [gm, player]) await seat.evaluate(spyOnPresses);
  await player.attack("Laser Pistol", { dice: { d100: [75, 99], d10: [10, 10, 3] } });
  await pick(player, "right-leg");
  if (automation === "buttons") await applyAll(gm);
  expect(await stamina(gm, "Thug 1")).toBe(25);
  expect(await gm.icons("Thug 1")).toEqual(["Prone"]);
  return { player: await presses(player), gm: await presses(gm) };
}

/** From the moment that it is selected, with nobody targeted, to the card. */
export async function clicksForAnAimedAttack(table) {
  const { gm } = await table.open({ seats: ["gm"] });
  await gm.select("Thug 1");
  await gm.evaluate(spyOnPresses);
  await press(gm, gm.locator("#scene-controls"), "Attack");
  await pick(gm, "left-hand", "attack");
  // Unaimed, this roll would hit the head.
  await press(gm, windowOf(gm, "attack"), "Attack", { d100: 3 });
  await expect(card(gm).locator(".hitloc-headline")).toHaveText("Left hand");
  return presses(gm);
}

/** From the moment that the eight are selected, with nobody targeted yet. */
export async function clicksForEightAttacks(table) {
  const { gm } = await table.open();
  await gm.select(...THUGS);
  await gm.evaluate(spyOnPresses);
  await press(gm, gm.locator("#scene-controls"), "Attack");
  await set(gm, windowOf(gm, "attack"), "Rook", true);
  await press(gm, windowOf(gm, "attack"), "All 8 attack", { d100: THUGS.map(() => 15), d10: THUGS.map(() => 1) });
  await applyAll(gm);
  await expect(card(gm).locator(".hitloc-hit.is-applied")).toHaveCount(8);
  return presses(gm);
}

/** The gzipped bytes of the module's files of one kind that a seat has fetched. */
async function fetched(seat, ending) {
  const urls = await seat.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  // The browser lists no more than 250, and would leave the later files out.
  expect(urls.length).toBeLessThan(250);
  const ours = [...new Set(urls)].filter((url) => url.includes("/modules/hit-locations/") && url.endsWith(ending));
  let bytes = 0;
  for (const url of ours) bytes += gzipSync(await (await seat.table.page.request.get(url)).body()).length;
  return bytes;
}

/** The fight uses every window of play, and ends. The editors and the self-check are not part of it. */
export async function loadedByAFight(table) {
  const { gm, player } = await table.open();
  await takeCover(gm, "Thug 1", "Low wall");
  await fromHud(player, "Rook", "Attack");
  await press(player, player, "Close Window");
  await player.attack("Laser Pistol", { dice: { d100: 25, d10: [3, 3] } });
  await pick(player, "head");
  await applyAll(gm, { d100: 99 });
  expect(await stamina(gm, "Thug 1")).toBe(39);
  await gm.combat("Next Turn");
  await gm.target("Rook");
  await fromHud(gm, "Thug 1", "Attack");
  await expect(windowOf(gm, "attack")).toBeVisible();
  await gm.combat("End Combat");
  await expect(notice(gm, "After the fight")).toBeVisible();
  await fromHud(gm, "Thug 1", "Body");
  await expect(windowOf(gm, "body-window")).toBeVisible();
  const loaded = async (seat) => ({ script: await fetched(seat, ".js"), templates: await fetched(seat, ".hbs") });
  return { gm: await loaded(gm), player: await loaded(player) };
}

/** What the module does about chat that is not its own, once it has drawn a card; and, to compare, about a card. */
export async function workForMessages(table) {
  const { gm, player } = await table.open();
  await wound(gm, "Rook", "chest", 5);
  for (const seat of [gm, player]) await seat.evaluate(spyOnDom);
  async function during(action) {
    const before = (await table.writes()).length;
    await action();
    await table.settled();
    const touched = await Promise.all([gm, player].map((seat) => seat.evaluate(() => globalThis.touched.splice(0))));
    return { dom: touched.flat(), writes: (await table.writes()).length - before - 1 };
  }
  return {
    talk: await during(() => player.chat("Take cover!")),
    edit: await during(() =>
      player.evaluate(async () => void (await game.messages.contents.at(-1).update({ content: "Run!" }))),
    ),
    roll: await during(() => player.chat("/r 1d100 # climbing")),
    card: await during(() => wound(gm, "Rook", "chest", 5)),
  };
}

/** The player hits each thug for a numbed arm, one card a hit. Then they are healed, and the numbness wears off. */
async function playRound({ table, gm, player }, attacker, targets) {
  await table.force({ d100: targets.map(() => 45), d10: targets.map(() => 5) });
  await player.evaluate(
    async ([attacker, targets]) => {
      const { api } = game.modules.get("hit-locations");
      for (const target of targets)
        await api.attack({ attacker, targets: [target], damage: "23", values: { chance: 95, skill: 0 } });
    },
    [attacker, targets],
  );
  const states = await gm.evaluate(async (targets) => {
    const actors = targets.map((uuid) => fromUuidSync(uuid).actor);
    const state = () => actors.map(({ system, effects }) => `${system.stamina.value} Stamina, ${effects.size} effects`);
    const hurt = state();
    await Promise.all(actors.map((actor) => actor.update({ "system.stamina.value": 45 })));
    await game.modules.get("hit-locations").api.passTime(60);
    return [...new Set([...hurt, ...state()])];
  }, targets);
  expect(states).toEqual(["22 Stamina, 1 effects", "45 Stamina, 0 effects"]);
}

export async function collectGarbage(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize } = await devtools.send("Runtime.getHeapUsage");
  await devtools.detach();
  return usedSize;
}

async function sizes({ table, gm, player }) {
  await table.settled();
  const heap = await collectGarbage(table.page);
  const held = (seat) =>
    seat.evaluate(() => {
      const alive = globalThis.collections.flatMap((reference) => reference.deref() ?? []);
      globalThis.collections = alive.map((collection) => new WeakRef(collection));
      return { collections: alive.length, entries: alive.reduce((sum, { size }) => sum + size, 0) };
    });
  const flags = await gm.evaluate(() =>
    [...game.actors, ...canvas.scene.tokens.map(({ actor }) => actor)].reduce(
      (sum, { flags }) => sum + JSON.stringify(flags["hit-locations"] ?? {}).length,
      0,
    ),
  );
  return { flags, gm: await held(gm), player: await held(player), heap };
}

/** Plays one long game, and gives the sizes at each of these counts of hits, with whatever `also` finds. */
export async function sizesAfter(table, marks, also) {
  await table.page.addInitScript(spyOnCollections);
  const { gm, player } = await table.open({ settings: { automation: "automatic" } });
  // Laying out a log of thousands of messages would take most of the time. The cards are still drawn.
  for (const seat of [gm, player]) await seat.evaluate(() => void (document.body.style.display = "none"));
  const [attacker, ...targets] = await Promise.all(["Rook", ...THUGS].map((name) => uuidOf(gm, name)));
  const found = [];
  let hits = 0;
  for (const mark of marks) {
    for (; hits < mark; hits += targets.length) await playRound({ table, gm, player }, attacker, targets);
    found.push({ hits, ...(await sizes({ table, gm, player })), ...(await also?.(gm)) });
  }
  await gm.evaluate(async () => void (await ChatMessage.deleteDocuments([...game.messages.keys()])));
  await table.page.evaluate(() => void (window.table.writes.length = 0));
  found.at(-1).heapOnceCleared = (await sizes({ table, gm, player })).heap;
  return found;
}
