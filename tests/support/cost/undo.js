import { deepStrictEqual, ok } from "node:assert";
import { RequestTable } from "../request-table.js";
import { runModule } from "../screen-bundle.js";
import { MODULE } from "../headless-table.js";
import { bare, DrawnScene } from "./counts.js";
import { watchDrawing } from "./volleys.js";

// What Undo and a long story cost. Each checks that what it set out to do happened.

const idFor = (prefix, number) => prefix + String(number).padStart(16 - prefix.length, "0");

function order(scene, action, name, fields) {
  return { action, card: scene.hub.randomID(), privacy: "public", targets: [scene.uuids(name).token], ...fields };
}

/** Posts a hurt and applies it. Gives its card's id. */
async function suffer(scene, name, fields) {
  const request = order(scene, "hurt", name, fields);
  await scene.do(request);
  await scene.do({ action: "apply", card: request.card });
  return request.card;
}

/** How often the GM's screen draws a blast's card during its Undo, and how many characters of HTML that is. */
export async function drawnForUndo(victims) {
  const scene = await DrawnScene.start(runModule);
  const { gm } = scene;
  scene.close(scene.player);
  const spot = (index) => ({ x: 5000 + (index % 6) * 100, y: 5000 + Math.floor(index / 6) * 100 });
  const source = gm.token("Thug 1").toObject();
  const copies = Array.from({ length: victims - 1 }, (_, index) => ({ ...source, ...spot(index + 1) }));
  const tokens = await scene.after(gm.game.scenes.active.createEmbeddedDocuments("Token", copies));
  await scene.after(gm.token("Thug 1").update(spot(0)));
  const staminas = () => [gm.token("Thug 1"), ...tokens].map(({ actor }) => actor.system.stamina.value);

  await gm.hurt(["Thug 1"], { damage: "3", part: "body", radius: 50 });
  await gm.card().applyAll();
  deepStrictEqual(staminas(), Array(victims).fill(42));
  const drawn = watchDrawing(gm);
  await gm.card().undo();
  const drawings = drawn();
  deepStrictEqual([staminas(), scene.errors], [Array(victims).fill(45), []]);
  return { redraws: drawings.length, html: drawings.reduce((sum, { length }) => sum + length, 0) };
}

/** Counts each message that a tab looks up by its id, or meets in a walk through the log. */
function watchMessages({ game: { messages } }) {
  const seen = { lookUps: 0, walked: 0 };
  const get = messages.get.bind(messages);
  messages.get = (id) => {
    seen.lookUps++;
    return get(id);
  };
  // Every search and loop of the practice table's collections goes through `contents`.
  Object.defineProperty(messages, "contents", {
    get() {
      const all = Reflect.get(Object.getPrototypeOf(messages), "contents", messages);
      seen.walked += all.length;
      return all;
    },
  });
  return seen;
}

/** How many cards the GM's tab opens when an unrelated token is deleted, while so many hits wait in `starfrontiers`. */
export async function openedAmongWaitingHits(count) {
  const first = await DrawnScene.start(runModule, { system: "starfrontiers" });
  await first.gm.select("Rook");
  await first.gm.target("Thug 1");
  await first.gm.attack("Laser Pistol", { dice: { d100: 15, d10: [1, 1] } });
  deepStrictEqual(first.sheet("Thug 1").system.stamina.current, 43);

  const { message } = first.flagged("card").at(-1);
  const copies = Array.from({ length: count }, (_, index) => {
    const copy = { ...structuredClone(message), _id: idFor("card", index) };
    copy.flags[MODULE].card.source = idFor("attack", index);
    return [copy._id, copy];
  });
  const stored = { collections: { ChatMessage: Object.fromEntries(copies) } };
  const scene = await DrawnScene.start(runModule, { system: "starfrontiers" }, stored);
  const seen = watchMessages(scene.gm);
  await scene.after(scene.gm.token("Thug 3").delete());
  deepStrictEqual([scene.gm.cards.length, scene.errors], [count, []]);
  return seen.lookUps;
}

/** How many messages the GM's tab reads to undo a hit and then its healing, with so many others in the log. */
export async function messagesReadByUndo(count) {
  const scene = await RequestTable.start(await bare());
  scene.close(scene.player);
  const hit = await suffer(scene, "Thug 1", { damage: "10", part: "body" });
  const healing = order(scene, "heal", "Thug 1", { amount: "4" });
  await scene.do(healing);

  scene.close(scene.gm);
  const talk = { ...scene.hub.store.read(`ChatMessage.${hit}`), flags: {}, content: "Hello" };
  const messages = Array.from({ length: count }, (_, index) => ({ ...talk, _id: idFor("talk", index) }));
  scene.restore({ collections: { ChatMessage: Object.fromEntries(messages.map((each) => [each._id, each])) } });
  scene.gm = await scene.after(scene.open("gm"));

  const seen = watchMessages(scene.gm);
  for (const card of [hit, healing.card]) await scene.do({ action: "undo", card });
  const read = seen.lookUps + seen.walked;
  deepStrictEqual([scene.stamina("Thug 1"), scene.gm.game.messages.size, scene.errors], [45, count + 2, []]);
  return read;
}

/** Each hit is on a part that could kill, and every fourth is followed by healing that makes all four good. */
export const LONG_STORIES = {
  "Star Frontiers": { ruleset: "star-frontiers", victim: "Rook", parts: ["head", "chest", "abdomen"], damage: "3" },
  Fuzion: { ruleset: "fuzion", victim: "Fixer", parts: ["head", "chest", "stomach"], damage: "4" },
  Equestria: { ruleset: "equestria", victim: "Alicorn", parts: ["head", "torso"], damage: "20" },
  "your own rules": {
    ruleset: "house",
    settings: { "house-health": "module" },
    victim: "Golem",
    parts: ["head", "chest"],
    damage: "3",
  },
};

/** The size of the module's flags on one actor and its effects, at each of these counts of hits. */
export async function flagsAfter({ victim, parts, damage, ...options }, marks) {
  const scene = await RequestTable.start(await bare(), options);
  scene.close(scene.player);
  const health = () => JSON.stringify(scene.sheet(victim).system);
  const unhurt = health();
  const sizes = [];
  let hits = 0;
  for (const mark of marks) {
    while (hits < mark) {
      const cards = [];
      for (let hit = 0; hit < 4; hit++)
        cards.push(await suffer(scene, victim, { damage, part: parts[hits++ % parts.length] }));
      ok(health() !== unhurt, "The hits did nothing.");
      const healing = order(scene, "heal", victim, { amount: "40" });
      await scene.do(healing);
      deepStrictEqual(health(), unhurt);
      await scene.after(scene.gm.client.globals.ChatMessage.deleteDocuments([...cards, healing.card]));
    }
    const sheet = scene.sheet(victim);
    const flags = [sheet, ...sheet.effects, ...sheet.items].flatMap((each) => each.flags?.[MODULE] ?? []);
    sizes.push(JSON.stringify(flags).length);
  }
  deepStrictEqual(scene.errors, []);
  return sizes;
}
