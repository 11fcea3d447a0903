import { beforeAll, expect, test, vi } from "vitest";
import { footprintOf } from "../../../src/foundry/places.ts";
import { bundleModule } from "../../support/bundle.js";
import { RequestTable } from "../../support/request-table.js";

vi.setConfig({ testTimeout: 60_000, hookTimeout: 60_000 });

let runModule;
beforeAll(async () => {
  runModule = await bundleModule();
});

test("a card is settled while none of its hits waits", async () => {
  const scene = await RequestTable.start(runModule);
  scene.hub.dice.force({ d100: 99 });
  const on = await scene.attack("Thug 2", "Rook", { damage: "3", values: { chance: 50 } });
  const settledAfter = { miss: scene.card(on.card).settled };
  for (const request of [
    { action: "correct", what: "part", value: "chest" },
    { action: "apply" },
    { action: "undo" },
  ]) {
    await scene.do({ ...request, ...on });
    settledAfter[request.action] = scene.card(on.card).settled;
  }
  expect(settledAfter).toEqual({ miss: true, correct: false, apply: true, undo: false });
});

test("the death of a base actor's linked token defeats none of its unlinked copies", async () => {
  const scene = await RequestTable.start(runModule);
  await scene.after(scene.gm.token("Thug 1").update({ actorLink: true }));
  await scene.do({ action: "apply", ...(await scene.hit("Rook", "Thug 1", "chest", 99)) });
  const defeated = scene.gm.game.combats.contents[0].combatants.filter((each) => each.defeated);
  expect(defeated.map(({ token }) => token.name)).toEqual(["Thug 1"]);
});

test("a token that is still gliding counts as standing where it will stop", () => {
  const parent = { grid: { size: 100, distance: 5 } };
  const target = {
    parent,
    getSize: () => ({ width: 100, height: 100 }),
    x: 130,
    y: 0,
    _source: { x: 400, y: 0, width: 1, height: 1 },
  };
  expect(footprintOf(target)).toMatchObject({ x: 450, y: 50 });
});
