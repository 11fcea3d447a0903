import { expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

const LIMP = "Compendium.world.injuries.Item.Limp000000000000";

test.for(["d20", "dnd5e", "pf2e"])("in %s a compendium's item slows the one token that gets it", async (system) => {
  const { gm } = await openTable({ system });
  const { fromUuid, fromUuidSync } = gm.client.globals;
  expect(fromUuidSync(LIMP).name).toBe("Limp");
  expect(fromUuidSync(LIMP).toObject).toBeUndefined();
  const data = (await fromUuid(LIMP)).toObject();
  await gm.act(() => gm.actor("Orc 1").createEmbeddedDocuments("Item", [data]));
  const speedOf = (name) => gm.client.host.sheet(gm.actor(name)).speed;
  expect({ slowed: speedOf("Orc 1"), twin: speedOf("Orc 2") }).toEqual({ slowed: 20, twin: 30 });
});

test("a table's roll passes over a result that is already drawn", async () => {
  const { gm } = await openTable({ system: "d20" });
  const results = [
    { name: "Gone", range: [1, 5], drawn: true },
    { name: "Left", range: [6, 6] },
  ];
  const table = await gm.act(() => gm.client.globals.RollTable.create({ name: "Few", formula: "1d6", results }));
  const drawn = await gm.act(() => table.roll(), { d6: [2, 6] });
  expect(drawn.results.map(({ name }) => name)).toEqual(["Left"]);
});

test("a roll's formula keeps the flavours that its total leaves out", async () => {
  const { gm } = await openTable({ system: "d20" });
  const { formula, total } = await gm.act(() => new gm.client.Roll("d6[fire]+(1+2)[cold]").evaluate(), { d6: 4 });
  expect({ formula, total }).toEqual({ formula: "1d6[fire] + (1 + 2)[cold]", total: 7 });
});
