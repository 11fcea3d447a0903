import { expect, test } from "vitest";
import { MODULE } from "../../support/headless-table.js";
import { openTable } from "../../support/open-table.js";
import { bodyWith, openPf2e } from "../../support/pf2e-table.js";

const bringing = (status) => bodyWith([{ threshold: { points: 1 }, condition: `status:${status}` }]);

async function faultsOf(gm) {
  const { type } = gm.game.settings.menus.get(`${MODULE}.plansMenu`);
  await gm.act(() => new type().render(true));
  return gm.page.within("#hitloc-plan-editor .hitloc-faults").element.textContent;
}

test("the editor names the effect whose status this game system lacks", async () => {
  const { gm } = await openPf2e(bringing("cursed-by-frogs"));
  expect(await faultsOf(gm)).toMatch(/effect 1.*There is no condition “cursed-by-frogs”/);
});

test("a hit still marks its victim with such a status, by name", async () => {
  const { gm, strike, items } = await openPf2e(bringing("cursed-by-frogs"));
  await strike(1, { d6: 1 });
  expect(gm.card().text).toContain("cursed-by-frogs");
  expect(items("Orc 1")).toEqual(["cursed-by-frogs"]);
});

test.for(["pf2e", "dnd5e"])(
  "the editor finds no fault with the statuses of the plan shipped for %s",
  async (system) => {
    const { gm } = await openTable({ system });
    expect(await faultsOf(gm)).toBe("");
  },
);
