import { describe, expect, test } from "vitest";
import { idOf } from "../../../practice/shared/protocol.ts";
import { openTable } from "../../support/open-table.js";

const DAY = 86_400;

async function numb(gm, victim, turns) {
  await gm.wound(victim, "right-arm", 30);
  await gm.card().applyAll({ d10: turns });
}

const setInitiative = (gm, name, initiative) =>
  gm.act(() => gm.game.combat.combatants.get(idOf(name)).update({ initiative }));
const setCombat = (gm, changes) => gm.act(() => gm.game.combat.update(changes));
const pass = (gm, seconds) => gm.act(() => gm.api.passTime(seconds));

/** Plays some turns, and counts those that the victim begins with an icon. */
async function turnsLost(gm, victim, turns = 14) {
  let lost = 0;
  for (let turn = 0; turn < turns; turn++) {
    await gm.combat("nextTurn");
    if (gm.game.combat.combatant.name === victim && gm.icons(victim).length > 0) lost++;
  }
  return lost;
}

// The order is Thug 2, Rook (up), Thug 1, Thug 3, Yazirian, Guard.
describe("one turn costs one turn that the victim really has", () => {
  const CHANGES = {
    "moves up the order": ["Thug 3", 1, (gm) => setInitiative(gm, "Thug 3", 20)],
    "moves down after acting": ["Thug 2", 1, (gm) => setInitiative(gm, "Thug 2", 1)],
    "joins the tracker": [
      "Thug 5",
      1,
      (gm) => {
        const { id: tokenId, actorId, parent } = gm.token("Thug 5");
        const combatant = { tokenId, actorId, sceneId: parent.id, initiative: 30 };
        return gm.act(() => gm.game.combat.createEmbeddedDocuments("Combatant", [combatant]));
      },
    ],
    "gets new initiative at the top of a round": [
      "Thug 1",
      5,
      async (gm) => {
        await gm.combat("nextRound");
        await setInitiative(gm, "Thug 2", 1);
        await setCombat(gm, { turn: 0 });
      },
    ],
    "gets new initiative before Next Round": [
      "Thug 1",
      5,
      async (gm) => {
        await setInitiative(gm, "Guard", 30);
        await gm.combat("nextRound");
      },
    ],
    "is stepped back over by a slip": [
      "Thug 2",
      1,
      async (gm) => {
        await gm.combat("previousTurn");
        await gm.combat("nextTurn");
      },
    ],
  };

  test.for(Object.keys(CHANGES))("when it %s", async (name) => {
    const [victim, turn, change] = CHANGES[name];
    const { gm } = await openTable();
    await setCombat(gm, { turn });
    await numb(gm, victim, 1);
    await change(gm);
    expect(await turnsLost(gm, victim)).toBe(1);
  });
});

test("three turns stay three with new initiative every round", async () => {
  const { gm } = await openTable();
  await setCombat(gm, { turn: 5 });
  await numb(gm, "Thug 1", 3);
  let lost = 0;
  for (let round = 1; round <= 4; round++) {
    await gm.combat("nextTurn");
    await setInitiative(gm, gm.game.combat.combatant.name, -round);
    await setCombat(gm, { turn: 0 });
    lost += Number(gm.game.combat.combatant.name === "Thug 1" && gm.icons("Thug 1").length > 0);
    lost += await turnsLost(gm, "Thug 1", 5);
  }
  expect(lost).toBe(3);
});

test("a turn that the GM jumps over still counts", async () => {
  const { gm } = await openTable();
  await numb(gm, "Thug 1", 1);
  await setCombat(gm, { turn: 3 });
  expect(gm.icons("Thug 1")).toEqual([]);
});

describe("a condition never outlasts its whole length", () => {
  test("when the round is set back", async () => {
    const { gm } = await openTable();
    await setCombat(gm, { round: 12 });
    await numb(gm, "Thug 1", 2);
    await setCombat(gm, { round: 1, turn: 0 });
    expect(await turnsLost(gm, "Thug 1", 18)).toBe(2);
  });

  test("when world time is set back, or its actor is imported into a younger world", async () => {
    const { table, gm } = await openTable();
    await gm.combat("delete");
    await pass(gm, 100 * DAY);
    await numb(gm, "Rook", 3);
    const exported = { ...gm.actor("Rook").toObject(), _id: undefined };
    await gm.act(() => gm.game.time.advance(-7 * DAY));
    const imported = await gm.act(() => gm.client.globals.Actor.create(exported));
    await pass(gm, 12);
    expect(table.conditions("Rook").length).toBe(1);
    expect(imported.effects.size).toBe(1);
    await pass(gm, 6);
    expect(table.conditions("Rook").length).toBe(0);
    expect(imported.effects.size).toBe(0);
  });

  test("on a duplicated scene, or a token that was linked for a while", async () => {
    const { table, gm } = await openTable();
    await gm.combat("delete");
    await numb(gm, "Thug 1", 3);
    const data = { ...gm.game.scenes.active.toObject(), _id: undefined, active: false };
    const twin = (await gm.act(() => gm.client.globals.Scene.create(data))).tokens.get(idOf("Thug 1"));
    expect(twin.actor.effects.size).toBe(1);
    await gm.act(() => gm.token("Thug 1").update({ actorLink: true }));
    await pass(gm, 6);
    await gm.act(() => gm.token("Thug 1").update({ actorLink: false }));
    await pass(gm, 12);
    expect(twin.actor.effects.size).toBe(0);
    expect(table.conditions("Thug 1")).toEqual([]);
  });
});

test("the end of one combat leaves those in another alone", async () => {
  const { table, gm } = await openTable({ settings: { "star-frontiers-lastingInjuries": true } });
  await numb(gm, "Rook", 5);
  await numb(gm, "Thug 5", 5);
  const { id: tokenId, actorId, parent } = gm.token("Thug 5");
  const data = { scene: parent.id, round: 1, turn: 0, combatants: [{ tokenId, actorId, sceneId: parent.id }] };
  const other = await gm.act(() => gm.client.globals.Combat.create(data));
  await gm.act(() => other.delete(), { d10: 1 });
  expect(table.conditions("Rook")).toContain("badly-hurt right-arm");
  expect(table.conditions("Thug 5")).toContain("lasting-injury right-arm");
});

test("two stretches within one round trip both pass", async () => {
  const { table, gm } = await openTable();
  table.hub.latency = 1000;
  const first = gm.api.passTime(3600);
  await table.clock.run(600);
  await table.after(Promise.all([first, gm.api.passTime(600)]));
  expect(gm.game.time.worldTime).toBe(4200);
});

test("after ten minutes people have left their cover and stood up, unless they are out cold", async () => {
  const { table, gm } = await openTable();
  for (const victim of ["Thug 1", "Thug 2"]) {
    await gm.wound(victim, "right-leg", 6);
    await gm.card().applyAll({ d100: 99 });
  }
  await gm.takeCover("Thug 1", "Low wall");
  await gm.setStamina("Thug 2", 0);
  await gm.combat("delete");
  await pass(gm, 6);
  expect(table.conditions("Thug 1")).toEqual(["cover", "prone"]);
  await pass(gm, DAY);
  expect(table.conditions("Thug 1")).toEqual([]);
  expect(table.conditions("Thug 2")).toEqual(["prone", "unconscious"]);
});
