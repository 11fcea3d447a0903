import { expect, test } from "../support/browser/browser-table.js";

test("the GM drags a compendium's item, whose data names it as Foundry's does", async ({ table }) => {
  const { gm, player } = await table.open({ system: "dnd5e" });
  await expect(player.locator("#directory")).toHaveCount(0);
  await gm.getByText("Items and tables").click();
  await gm.locator("#directory li", { hasText: "Limp item" }).dragTo(gm.getByLabel("Chat message"));
  const dropped = JSON.parse(await gm.getByLabel("Chat message").inputValue());
  expect(dropped).toEqual({ type: "Item", uuid: "Compendium.world.injuries.Item.Limp000000000000" });
});
