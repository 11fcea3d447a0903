import { deepStrictEqual } from "node:assert";
import { RequestTable } from "../request-table.js";
import { runModule } from "../screen-bundle.js";
import { bare, DrawnScene } from "./counts.js";
import { watchDrawing } from "./volleys.js";

// What a large or old world costs. Each checks that what it set out to do happened.

const TOKENS_A_SCENE = 50;
const idFor = (prefix, number) => prefix + String(number).padStart(16 - prefix.length, "0");

/** Closes every tab, and stores copies of a token, with its effects, on scenes that are not in play. */
function copyToOldScenes(scene, name, count) {
  for (const tab of scene.tabs) scene.close(tab);
  const { store } = scene.hub;
  const map = store.whole(`Scene.${store.ids("Scene")[0]}`);
  const token = map.tokens.find((each) => each.name === name);
  for (let index = 0; index * TOKENS_A_SCENE < count; index++) {
    const length = Math.min(TOKENS_A_SCENE, count - index * TOKENS_A_SCENE);
    const tokens = Array.from({ length }, (_, place) => ({ ...structuredClone(token), _id: idFor("token", place) }));
    store.insert(null, "Scene", { ...map, _id: idFor("old", index), active: false, tokens });
  }
}

/** Opens the GM's tab. `read` holds the uuid of every actor that it has looked up, which builds a token's. */
async function openWatched(scene) {
  const read = new Set();
  const { seat } = scene.practice;
  scene.practice.seat = (...args) => {
    const client = seat(...args);
    const find = client.database.find.bind(client.database);
    client.database.find = (uuid) => {
      if (/Actor\.\w+$/.test(uuid)) read.add(uuid);
      return find(uuid);
    };
    return client;
  };
  scene.gm = await scene.open("gm");
  await scene.settle();
  return read;
}

const onOldScenes = (uuids) => [...uuids].filter((uuid) => uuid.startsWith("Scene.old")).length;

export async function builtAtStartUp(tokens) {
  const scene = await RequestTable.start(await bare());
  copyToOldScenes(scene, "Thug 1", tokens);
  const read = await openWatched(scene);
  const built = onOldScenes(read);
  const { actor } = scene.gm.game.scenes.get(idFor("old", 0)).tokens.contents[0];
  deepStrictEqual([read.has(actor.uuid), scene.errors], [true, []]);
  return built;
}

/** One living token has a condition that is counting down. */
export async function readsAmongCorpses(corpses) {
  const scene = await RequestTable.start(await bare());
  await scene.do({ action: "apply", ...(await scene.hit("Thug 2", "Thug 1", "head", 99)) });
  await numb(scene, "Thug 4");
  copyToOldScenes(scene, "Thug 1", corpses);
  const read = await openWatched(scene);
  read.clear();
  await scene.after(scene.gm.game.combat.nextRound());
  const { size } = read;
  const last = scene.gm.game.scenes.get(idFor("old", 0))?.tokens.contents[0].actor;
  deepStrictEqual([last?.statuses.has("sf-dead"), scene.errors], [corpses > 0 || undefined, []]);
  return size;
}

async function numb(scene, name) {
  const on = await scene.hit("Thug 2", name, "right-arm", 30);
  scene.hub.dice.force({ d10: 5 });
  await scene.do({ action: "apply", ...on });
}

/** An hour ends the numbness of so many NPCs. */
export async function whispersForAnHour(sleepers) {
  const scene = await RequestTable.start(await bare());
  await scene.after(scene.gm.game.combat.delete());
  await numb(scene, "Thug 1");
  copyToOldScenes(scene, "Thug 1", sleepers - 1);
  await openWatched(scene);
  const before = scene.flagged("notice").length;
  await scene.do({ action: "passTime", seconds: 3600 });
  const notices = scene.flagged("notice").slice(before);
  deepStrictEqual([notices.flatMap(({ data }) => data.lines).length, scene.errors], [sleepers, []]);
  return notices.length;
}

/** How many of so many cards after a fight are drawn again when a condition ends. */
export async function aftermathsRedrawn(cards) {
  const scene = await DrawnScene.start(runModule);
  const { gm } = scene;
  await gm.wound("Thug 1", "right-arm", 23);
  await gm.card().applyAll();
  for (let card = 0; card < cards; card++) await gm.command("aftermath");
  deepStrictEqual(scene.flagged("notice").length, cards);
  const drawn = watchDrawing(scene.gm);
  await scene.after(scene.gm.actor("Thug 1").effects.contents[0].delete());
  const ids = new Set(drawn().map(({ id }) => id));
  return scene.flagged("notice").filter(({ id }) => ids.has(id)).length;
}

/**
 * The best milliseconds to roll and post one attack over a low wall, on a scene with so many more walls. They are
 * spread over a square of this many pixels, which has the shooter at its centre. Only the bench calls it.
 */
export async function timeAmongWalls(count, spread, shooterAt) {
  const scene = await RequestTable.start(await bare());
  scene.close(scene.player);
  const { x, y, parent: map } = scene.gm.token("Rook");
  if (shooterAt) await scene.after(scene.gm.token("Rook").update(shooterAt));
  const side = Math.ceil(Math.sqrt(count));
  const at = (centre, place) => Math.round(centre + (place / side - 0.5) * spread);
  // They stop no sight, so that the cover and the card are the same however many there are.
  const walls = Array.from({ length: count }, (_, index) => {
    const [left, top] = [at(x, index % side), at(y, Math.floor(index / side))];
    return { c: [left, top, left + 20, top + 20], sight: 0 };
  });
  const own = map.walls.size;
  await scene.after(map.createEmbeddedDocuments("Wall", walls));
  const times = [];
  for (let repeat = 0; repeat < 21; repeat++) {
    const request = scene.attackRequest("Rook", "Thug 7", { damage: "1d10", values: { chance: 90, skill: 0 } });
    scene.hub.dice.force({ d100: 15 });
    const since = performance.now();
    await scene.after(scene.gm.ask(request).then(() => times.push(performance.now() - since)));
    deepStrictEqual(scene.card(request.card).shots[0].wallCover, [{ shape: "low-wall", cause: "low" }]);
  }
  deepStrictEqual([map.walls.size - own, scene.errors], [count, []]);
  return Math.min(...times);
}
