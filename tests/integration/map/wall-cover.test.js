import { expect, test } from "vitest";
import { CORES, openTable } from "../../support/open-table.js";

const LEG = 85;
const shoot = (gm, target, d100 = LEG, attacker = "Rook") =>
  gm.declare({ attacker, targets: [target], damage: "3", values: { chance: 95, skill: 0 }, dice: { d100 } });
const wallThat = (gm, test) => gm.game.scenes.active.walls.find(test);
const lowWall = (gm) => wallThat(gm, ({ sight }) => sight === 0);

test.for(CORES)("a low wall stops a leg hit from its far side only, and the card names it (v%i)", async (core) => {
  const { gm, player } = await openTable({ core });
  await shoot(gm, "Thug 7");
  expect(player.card().text).toMatch(/Stopped by cover.*Behind a low wall/);
  await gm.card().set("Cover", "No cover");
  expect(player.card().headline).toBe("Right leg");

  await gm.act(() => gm.token("Rook").update({ x: 900, y: 300 }));
  await shoot(gm, "Thug 7");
  expect(player.card().headline).toBe("Right leg");
});

test("a closed door is full cover, and an open one none", async () => {
  const { gm } = await openTable();
  await shoot(gm, "Vehicle");
  expect(gm.card().text).toContain("Behind a door (Full cover)");
  await gm.act(() => wallThat(gm, ({ door }) => door === 1).update({ ds: 1 }));
  await shoot(gm, "Vehicle");
  expect(gm.card().offers("Apply all")).toBe(true);
});

test("the wall's own sheet and the setting each come before what the wall blocks", async () => {
  const { gm } = await openTable();
  const headline = async (d100) => (await shoot(gm, "Thug 7", d100), gm.card().headline);
  await gm.act(() => lowWall(gm).update({ "flags.hit-locations.cover": "solid" }));
  expect(await headline(6)).toBe("Stopped by cover");
  await gm.setSetting("mapCover", false);
  expect(await headline(LEG)).toBe("Right leg");
});

test("a wall of another level does not count", async () => {
  const { gm } = await openTable({ core: 14 });
  await gm.act(() => lowWall(gm).update({ levels: ["upstairs00000000"] }));
  await shoot(gm, "Thug 7");
  expect(gm.card().headline).toBe("Right leg");
});

test("a wall that cannot be read gives no cover, and a note to the GM alone", async () => {
  const { gm, player } = await openTable();
  await gm.act(() => lowWall(gm).update({ "flags.hit-locations.cover": "hedge" }));
  await shoot(gm, "Thug 7");
  expect(gm.card().text).toMatch(/Right leg.*A wall of this scene cannot be read/);
  expect(player.card().text).not.toContain("cannot be read");
});

test("the Attack window shows the wall, and offers only the parts above it", async () => {
  const { player } = await openTable();
  await player.target("Thug 7");
  const attack = await player.open("attack", "Rook");
  expect(attack.text).toContain("Behind a low wall");
  expect(attack.within(".hitloc-chance").text).toBe("50%");
  expect(attack.parts).toEqual(["head", "chest", "right-arm", "right-hand", "left-arm", "left-hand"]);
});

test("a row's chance counts the cover, and a player's window lets go of a target that is hidden", async () => {
  const { gm, player } = await openTable();
  await player.target("Vehicle");
  const attack = await player.open("attack", "Rook");
  expect(attack.within(".hitloc-chance").text).toBe("0%");
  expect(attack.text).toEqual(expect.stringContaining("Cover stops every"));
  await gm.act(() => gm.token("Vehicle").update({ hidden: true }));
  expect(attack.text).toContain("No target");
});
