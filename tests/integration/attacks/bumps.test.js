import { expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

const picks = (table) => table.flagged("card").flatMap(({ data }) => data.shots.map(({ hits }) => hits[0].pick));

test("several shots share one dialog, which says what kind of hit brings each effect", async () => {
  const { table, player } = await openTable({ cards: "M" });
  await player.attack("Laser Pistol", { shots: 2, dice: { d100: [25, 45] } });
  const { element } = player.bump;
  expect(player.bump.text).toContain(
    "Dazed if damage is over a tenth of Stamina · Unconscious if damage is over half of Stamina",
  );
  await player.bump.pick("head");
  expect(player.bump.element).toBe(element);
  await player.bump.pick("right-hand");
  expect(player.bump.isShown).toBe(false);
  expect(picks(table)).toEqual(["head", "right-hand"]);
});

test("a default bump picks this hit and the later ones without asking", async () => {
  const { table, player } = await openTable();
  await player.attack("Laser Pistol", { dice: { d100: 65 } });
  await player.bump.set("When I can move a hit", "Try to disarm");
  await player.attack("Laser Pistol", { dice: { d100: 15 } });
  await player.setSetting("bumpChoice", "deadliest");
  await player.attack("Laser Pistol", { dice: { d100: 45 } });
  expect(player.bump.isShown).toBe(false);
  expect(picks(table)).toEqual(["right-hand", "head", "chest"]);
});
