import { expect, test } from "vitest";
import { openTable } from "../../../practice/headless.ts";

async function seated(options) {
  const gm = openTable({ seed: 1, ...options }).seat("gm");
  await gm.start();
  return gm;
}

test.each([13, 14])("v%i stores walls, and its effects add to numbers", async (core) => {
  const gm = await seated({ core });
  const scene = gm.scenes.getName("Landing Field");
  const [door, other] = await scene.createEmbeddedDocuments("Wall", [
    { c: [0, 0, 0, 100], door: 1 },
    { c: [1, 2, 3, 4] },
  ]);
  expect(door).toBeInstanceOf(gm.globals.WallDocument);
  expect(door._source).toMatchObject({ move: 20, sight: 20, ds: 0 });
  expect(door._source.levels).toEqual(core === 14 ? [] : undefined);
  expect(scene.walls.size).toBe(2);
  await door.update({ ds: 1 });
  await other.delete();
  expect([...scene.walls].map(({ _source }) => _source.ds)).toEqual([1]);

  const rook = gm.actors.getName("Rook");
  await rook.setFlag("world", "n", 1);
  const effects = await rook.createEmbeddedDocuments("ActiveEffect", [
    { name: "Old", changes: [{ key: "flags.world.n", mode: 2, value: "-10" }] },
    { name: "New", system: { changes: [{ key: "flags.world.n", type: "add", value: 100 }] } },
  ]);
  expect(rook.flags.world.n).toBe(core === 14 ? 91 : -9);
  for (const effect of effects) await effect.delete();
  expect(rook.flags.world.n).toBe(1);

  const token = gm.canvas.scene.tokens.getName("Rook");
  expect(token.getSize({ width: 2 })).toEqual({ width: 200, height: 100 });
  await token.parent.update({ "grid.type": 2 });
  expect(token.getSize()).toEqual({ width: 100, height: expect.closeTo(115.47) });
});

test("a player may swing an unlocked door, and change no other wall", async () => {
  const table = openTable({ seed: 1 });
  const [gm, player] = [table.seat("gm"), table.seat("player")];
  await Promise.all([gm.start(), player.start()]);
  const doorOf = ({ canvas }) => canvas.scene.walls.find(({ door }) => door);
  await doorOf(player).update({ ds: 1 });
  expect(doorOf(player).ds).toBe(1);
  await expect(doorOf(player).update({ sight: 0 })).rejects.toThrow("lacks permission");
  await doorOf(gm).update({ ds: 2 });
  await expect(doorOf(player).update({ ds: 0 })).rejects.toThrow("lacks permission");
});
