import { expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

const switchesOf = ({ game }) =>
  Object.fromEntries(
    ["sheetAttacks", "mapCover", "conditionsBite"].map((key) => [key, game.settings.get("hit-locations", key)]),
  );

test.for([
  { world: "a new world", welcomed: false, messages: 1 },
  { world: "a world that has been played", welcomed: true, messages: 0 },
])("$world has every automatic behaviour on, also after a reload", async ({ welcomed, messages }) => {
  const { table, gm } = await openTable({ system: "foe-rpg", settings: { welcomed } });
  const back = await table.reload(gm);
  expect(switchesOf(back)).toEqual({ sheetAttacks: true, mapCover: true, conditionsBite: true });
  expect(back.messages).toHaveLength(messages);
});

test("a behaviour that the GM switched off stays off", async () => {
  const { player } = await openTable({ system: "foe-rpg", settings: { mapCover: false } });
  expect(switchesOf(player)).toEqual({ sheetAttacks: true, mapCover: false, conditionsBite: true });
});

test("a dropped weapon is a condition even where conditions give no penalties", async () => {
  const { gm } = await openTable({ settings: { conditionsBite: false } });
  await gm.wound("Rook", "right-hand", 6);
  await gm.card().applyAll({ d100: 99 });
  expect(gm.icons("Rook")).toEqual(["Dropped: Laser Pistol"]);
});
