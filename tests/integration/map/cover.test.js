import { expect, test } from "vitest";
import { CORES, openTable } from "../../support/open-table.js";

test("cover stops a stunner", async () => {
  const { gm, player } = await openTable({ cards: "M" });
  await player.attack("Electrostunner", { dice: { d100: 15 } });
  expect(gm.card().text).toContain("Save: roll 45 or less (Stamina)");
  await gm.takeCover("Thug 1", "Full cover");
  await player.attack("Electrostunner", { dice: { d100: 15 } });
  expect(gm.card().text).toContain("Stopped by cover");
});

test.for(CORES)("the sheet's hard cover counts as a low wall, and its penalty is given back (v%i)", async (core) => {
  const { gm, player } = await openTable({ core, cards: "N" });
  await gm.act(() => gm.actor("Thug 1").toggleStatusEffect("sf-hard-cover"));
  await player.attack("Laser Pistol", { dice: { d100: 75 } });
  expect(player.card().text).toContain("turns the sheet's miss into a hit");
  expect(player.bump.parts).toEqual(["right-hand", "left-arm", "left-hand"]);
});

test("a character's cover goes with its token", async () => {
  const { gm } = await openTable();
  const rook = gm.actor("Rook");
  await gm.takeCover("Rook", "Low wall");
  expect(rook.effects.size).toBe(1);
  await gm.act(() => gm.token("Rook").delete());
  expect(rook.effects.size).toBe(0);
});

test("a leg behind a low wall is bumped into the open or stopped, never left with nothing to pick", async () => {
  const { gm, player } = await openTable();
  await gm.takeCover("Thug 1", "Low wall");
  await player.attack("Laser Pistol", { modifier: 40, dice: { d100: 85 } });
  expect(player.bump.parts).toEqual(["left-arm", "left-hand"]);
  await player.bump.pick("left-hand");
  await player.attack("Laser Pistol", { modifier: 40, dice: { d100: 95 } });
  expect(player.card().headline).toBe("Left hand");
  await gm.takeCover("Thug 1", "Full cover");
  await player.attack("Laser Pistol", { modifier: 40, dice: { d100: 85 } });
  expect(player.cards).toHaveLength(3);
  expect(player.card().text).toContain("Stopped by cover");
  expect(player.bump.isShown).toBe(false);
});

test("cover that is corrected on the card asks again when it hides the choice", async () => {
  const { gm, player } = await openTable();
  await player.attack("Laser Pistol", { dice: { d100: 52 } });
  await player.bump.pick("abdomen");
  await gm.card().set("Cover", "Low wall");
  expect(player.bump.parts).toEqual(["right-arm", "right-hand", "left-arm", "left-hand"]);
  await player.bump.pick("right-arm");
  expect(gm.card().headline).toBe("Right arm");
});

test("cover is set for all selected tokens, by preset or by part, and ends when one moves", async () => {
  const { gm, player } = await openTable();
  const cover = await gm.open("cover", "Thug 1", "Thug 2");
  expect(cover.button(/^Low wall/).textContent).toContain("stops 20% of hits");
  await cover.press(/^Low wall/);
  expect(player.icons("Thug 1")).toEqual(["In cover"]);
  expect(player.icons("Thug 2")).toEqual(["In cover"]);
  await gm.act(() => gm.token("Thug 2").update({ x: 0 }));
  expect(player.icons("Thug 1")).toEqual(["In cover"]);
  expect(player.icons("Thug 2")).toEqual([]);

  const own = await player.open("cover", "Rook");
  await own.pick("head");
  await own.press("Set cover");
  await gm.wound("Rook", "head", 5);
  expect(player.card().text).toContain("Stopped by cover");
});
