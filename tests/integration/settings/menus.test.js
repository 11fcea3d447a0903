import { expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

/** Opens a menu as Foundry's settings window does. */
function openMenu(tab, key) {
  const { type } = tab.game.settings.menus.get(`hit-locations.${key}Menu`);
  return tab.act(() => new type().render(true));
}

test("the menu removes all conditions only once the GM confirms", async () => {
  const { gm } = await openTable();
  await gm.wound("Thug 1", "chest", 99);
  await gm.card().applyAll();
  await openMenu(gm, "clear");
  await gm.page.within("#hitloc-clear").press("Cancel");
  expect(gm.icons("Thug 1")).toEqual(["Dead"]);
  await openMenu(gm, "clear");
  await gm.page.within("#hitloc-clear").press("Remove all conditions");
  expect(gm.icons("Thug 1")).toEqual([]);
  expect(gm.page.texts("#hitloc-clear")).toEqual([]);
});

test("a menu that is opened twice closes its first window", async () => {
  const { gm } = await openTable();
  const { instances } = gm.client.globals.foundry.applications;
  await openMenu(gm, "paths");
  const first = instances.get("hitloc-mapping");
  await openMenu(gm, "paths");
  expect(first.rendered).toBe(false);
  expect(instances.get("hitloc-mapping").rendered).toBe(true);
});
