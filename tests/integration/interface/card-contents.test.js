import { expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

const words = (tab) => tab.card().texts(".hitloc-words");

test("the headline follows the hit once it is applied, as far as playersSee allows", async () => {
  const { gm, player } = await openTable();
  for (const [victim, part, damage, said, severity] of [
    ["Thug 1", "chest", 2, "A light wound", "light"],
    ["Thug 2", "chest", 60, "Killed", "fatal"],
    ["Thug 1", "chest", 10, "A serious wound", "serious"],
  ]) {
    await gm.wound(victim, part, damage);
    expect(words(player)).toEqual([]);
    await gm.card().applyAll({ d100: 1 });
    expect(words(player)).toEqual([said]);
    expect(player.card().within(".hitloc-hit").element.dataset.severity).toEqual(severity);
  }
  expect(player.card().text).not.toMatch(/\b(10|43|33)\b/);
  await gm.setSetting("playersSee", "numbers");
  expect(player.card().texts(".hitloc-total")).toEqual(["Stamina −10"]);
  await gm.setSetting("playersSee", "nothing");
  expect(words(player)).toEqual([]);
  expect(words(gm)).toEqual(["A serious wound"]);
});

test("several shots draw one body, with a mark for each hit and one total", async () => {
  const { gm, player } = await openTable({ cards: "N" });
  await player.attack("Laser Pistol", { shots: 2, dice: { d100: [15, 15], d10: [1, 2, 3, 4] } });
  await player.bump.pick("chest");
  await player.bump.pick("chest");
  const count = (selector) => gm.card().texts(selector).length;
  expect(count(".hitloc-figure")).toBe(1);
  expect(count(".hitloc-mark")).toBe(2);
  expect(gm.card().texts(".hitloc-total")).toEqual(["Stamina −10"]);
  expect(player.card().texts(".hitloc-dice")).toEqual(["1 2 = 3", "3 4 = 7"]);
});

test("a player rolls their save, their reminder keeps its words, and what ends together is one line", async () => {
  const { gm, player } = await openTable({ settings: { saves: "player" } });
  await gm.wound("Rook", "right-leg", 28);
  await gm.card().applyAll({ d10: 2 });
  await player.card().press(/^Prone.*Roll$/, { d100: 99 });
  expect(player.card().texts(".hitloc-hit > .hitloc-row .hitloc-die")).toEqual(["99"]);
  await gm.wound("Rook", "right-arm", 28);
  await gm.card().applyAll({ d10: 2 });
  await gm.combat("nextTurn", 6);
  const first = player.page.within(".hitloc-card:has(.hitloc-list)");
  const said = () => first.texts(".hitloc-row strong, .hitloc-row small");
  const before = said();
  expect(before.join()).toMatch(/Numbed.*left/);
  await first.press("Stand up");
  for (let round = 0; round < 3; round++) await gm.combat("nextRound");
  expect(said()).toEqual(before);
  expect(first.buttons).toEqual(["Attack"]);
  expect(player.messages.join()).toMatch(/Numbed: Right leg and Numbed: Right arm have ended for Rook/);
});
