import { expect, test } from "vitest";
import { openTable } from "./table.js";

const isOn = ({ game }) => game.settings.get("hit-locations", "sheetAttacks");
const offers = (table) => table.flagged("notice").filter(({ data }) => data.kind === "offer");

test("a new world has sheet attacks, also after a reload, and gets no offer", async () => {
  const { table, gm, player } = await openTable({ system: "foe-rpg", settings: { welcomed: false } });
  expect([isOn(player), isOn(await table.reload(gm)), offers(table)]).toEqual([true, true, []]);
});

test("a world that was played keeps its ways, and is offered them once", async () => {
  const { table, gm, player } = await openTable({ system: "foe-rpg", settings: { behaviours: {} } });
  const back = await table.reload(gm);
  expect([isOn(back), isOn(player), offers(table).length]).toEqual([false, false, 1]);
  await back.notice("New in Hit Locations").set("Attacks from the sheet", true);
  expect(isOn(player)).toBe(true);
});

test("a system whose attacks are always noticed is not offered that", async () => {
  const { table } = await openTable({ settings: { behaviours: {} } });
  expect(offers(table).flatMap(({ data }) => data.behaviours)).toEqual(["mapCover", "conditionsBite", "blasts"]);
});
