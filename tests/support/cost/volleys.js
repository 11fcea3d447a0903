import { deepStrictEqual } from "node:assert";
import { PENALTIES_ID } from "../../../src/adapters/penalties.ts";
import { RequestTable } from "../request-table.js";
import { runModule } from "../screen-bundle.js";
import { bare, DrawnScene, THUGS } from "./counts.js";

// What one card of many hits costs. Each checks that what it set out to do happened.

const STAMINA = 5000;
const hitsOn = (scene, id) => scene.card(id).shots.flatMap(({ hits }) => hits);

/** The GM alone, with a waiting card of so many hits on each victim. Each is on the arm, which over 2,500 damage numbs. */
async function volley(victims, hits, damage = "1d10") {
  const scene = await RequestTable.start(await bare());
  scene.close(scene.player);
  const tough = { "system.stamina.value": STAMINA, "system.stamina.max": STAMINA };
  await scene.after(scene.gm.game.actors.getName("Thug").update(tough));
  const declaration = { damage, values: { chance: 90, skill: 0 } };
  const attacks = victims.flatMap((name) =>
    Array(hits).fill(scene.attackRequest("Rook", name, declaration).attacks[0]),
  );
  const request = { ...scene.attackRequest("Rook", victims[0], declaration), attacks };
  // 45 is the right arm.
  scene.hub.dice.force({ d100: attacks.map(() => 45) });
  await scene.do(request);
  scene.hub.dice.clear();
  async function applyAll() {
    const before = scene.hub.writes.length;
    await scene.do({ action: "apply", card: request.card });
    deepStrictEqual(
      [hitsOn(scene, request.card).filter(({ wound }) => wound).length, scene.errors],
      [attacks.length, []],
    );
    return scene.hub.writes.slice(before);
  }
  const staminas = () => victims.map((name) => scene.gm.actor(name).system.stamina.value);
  const unhurt = staminas();
  async function undo() {
    const before = scene.hub.writes.length;
    await scene.do({ action: "undo", card: request.card });
    deepStrictEqual([staminas(), scene.errors], [unhurt, []]);
    return scene.hub.writes.slice(before);
  }
  return { scene, applyAll, undo };
}

/**
 * The writes to the card and to each victim, for Apply all and its Undo. Each victim loses Stamina and gains a condition.
 * Those of the effect that carries `penalties` to the game system are counted apart.
 */
export async function writesForVolley(victims, hits) {
  const names = THUGS.slice(0, victims);
  const { scene, applyAll, undo } = await volley(names, hits, "2600");
  const conditions = () => new Set(names.map((name) => scene.conditions(name).join()));
  const count = (writes) => {
    const card = writes.filter(({ type }) => type === "ChatMessage").length;
    const penalties = writes.filter((write) => JSON.stringify(write).includes(PENALTIES_ID)).length;
    return { card, victim: (writes.length - card - penalties) / victims, penalties: penalties / victims };
  };
  const applying = count(await applyAll());
  deepStrictEqual(conditions(), new Set(["numbed right-arm"]));
  const undoing = count(await undo());
  deepStrictEqual(conditions(), new Set([""]));
  return { "Apply all": applying, Undo: undoing };
}

export async function bytesForApplyAll(hits) {
  const { applyAll } = await volley(["Thug 1"], hits);
  return JSON.stringify(await applyAll()).length;
}

/** How often the card's HTML is built on the GM's screen, while three victims take damage and a condition. */
export async function redrawsForApplyAll(hits) {
  const scene = await DrawnScene.start(runModule);
  const { gm } = scene;
  scene.close(scene.player);
  const shot = { attacker: gm.token("Rook").uuid, damage: "23", values: { chance: 90, skill: 0 } };
  const victims = THUGS.slice(0, 3);
  const attacks = victims.flatMap((name) => Array(hits).fill({ ...shot, targets: [gm.token(name).uuid] }));
  await gm.act(() => gm.api.attack(attacks), { d100: attacks.map(() => 45) });
  const drawn = watchDrawing(gm);
  await gm.card().applyAll();
  const { length } = drawn();
  deepStrictEqual([victims.map((name) => gm.icons(name).length), scene.errors], [[1, 1, 1], []]);
  return length;
}

/** Gives a function that lists the cards drawn since, as their message's `id` and their HTML's `length`, and stops watching. */
export function watchDrawing({ screen: { window } }) {
  const { prototype } = window.Element;
  const real = Object.getOwnPropertyDescriptor(prototype, "innerHTML");
  const drawings = [];
  Object.defineProperty(prototype, "innerHTML", {
    ...real,
    set(html) {
      if (this.ownerDocument === window.document && this.matches(".hitloc-card"))
        drawings.push({ id: this.dataset.card, length: html.length });
      real.set.call(this, html);
    },
  });
  return () => {
    Object.defineProperty(prototype, "innerHTML", real);
    return drawings;
  };
}

/** On the table's virtual clock, from the request until the GM's tab has the last of eight victims' Stamina. */
export async function roundTripsForEight() {
  const LATENCY = 100;
  const { scene, applyAll } = await volley(THUGS, 1);
  const arrived = new Map();
  scene.gm.client.globals.Hooks.on("updateActor", ({ uuid, system }) => {
    if (system.stamina.value < STAMINA && !arrived.has(uuid)) arrived.set(uuid, scene.clock.now);
  });
  scene.hub.latency = LATENCY;
  const since = scene.clock.now;
  await applyAll();
  deepStrictEqual(arrived.size, THUGS.length);
  return (Math.max(...arrived.values()) - since) / LATENCY;
}

/** The median milliseconds to roll and post a Fuzion card of so many full-auto hits. Only the bench calls it. */
export async function timeToMakeCard(hits) {
  const scene = await RequestTable.start(await bare(), { ruleset: "fuzion" });
  scene.close(scene.player);
  const values = { fire: "auto", rounds: hits / 2, ref: 50, skill: 30, accuracy: 20, difficulty: 0 };
  const times = [];
  for (let repeat = 0; repeat < 11; repeat++) {
    const request = scene.attackRequest("Solo", "Booster 1", { damage: "1d6", values });
    request.attacks.push(...request.attacks);
    const since = performance.now();
    const asked = scene.gm.ask(request).then((refusal) => {
      deepStrictEqual(refusal, undefined);
      times.push(performance.now() - since);
    });
    await scene.after(asked);
    deepStrictEqual(hitsOn(scene, request.card).length, hits);
    await scene.after(scene.gm.game.messages.get(request.card).delete());
  }
  return times.sort((a, b) => a - b)[5];
}
