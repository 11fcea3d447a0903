import { expect, test } from "vitest";
import { CORES, openTable } from "../../support/open-table.js";

const storedText = (tab) => tab.game.messages.contents.at(-1).content;

test.for(CORES)("a blind attack shows the player nothing (v%i)", async (core) => {
  const { table, gm, player } = await openTable({ core, cards: "N" });
  await player.attack("Laser Pistol", { audience: "blind", dice: { d100: 15, d10: [2, 2] } });
  await gm.card().applyAll();
  expect(table.stamina("Thug 1")).toBe(41);
  expect(player.page.texts(".hitloc")).toEqual([]);
  expect(player.messages).toHaveLength(1);
});

test("a hit on an NPC that the player cannot observe shows none of its numbers", async () => {
  const { gm, player } = await openTable({ cards: "N" });
  await gm.setStamina("Thug 1", 41);
  await player.attack("Laser Pistol", { dice: { d100: 6, d10: [9, 8] } });
  await player.bump.pick("head");
  await gm.card().applyAll({ d100: 99 });
  expect(player.card().text).toMatch(/Dazed.*Head.*Applied.*9 8 = 17/);
  expect(player.card().text).not.toMatch(/\b(41|24|45|99)\b/);
  expect(player.card().texts("input")).toEqual([]);
  expect(storedText(player)).toBe("<p>Thug 1: Head (applied)</p>");
});

test("a hit on a hidden victim is not shown to a player at all", async () => {
  const { gm, player } = await openTable({ cards: "N" });
  await gm.act(() => gm.token("Thug 2").update({ hidden: true }));
  await gm.wound("Thug 2", "chest", 1);
  expect(player.page.within(".chat-message").element.style.display).toBe("none");
  expect(player.page.texts(".hitloc")).toEqual([""]);
  expect(storedText(player)).not.toMatch(/Someone|Thug|Chest/);
});

test("a hidden attacker's weapon and dice stay hidden from its victim", async () => {
  const { gm, player } = await openTable();
  await gm.act(() => gm.token("Thug 1").update({ hidden: true }));
  await gm.declare({ attacker: "Thug 1", targets: ["Rook"], weapon: "Auto Pistol", dice: { d100: 15 } });
  expect(player.card().text).toMatch(/Someone → Rook.*Stamina/);
  expect(player.card().text).not.toMatch(/Auto Pistol|1d10|Rolled/);
});
