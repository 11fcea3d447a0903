import { expect, test } from "../support/browser/browser-table.js";

test("in dnd5e, a critical that is applied from the tray shows its part and its effect", async ({ table }) => {
  const { gm, player } = await table.open({ system: "dnd5e" });
  await player.attack("Longsword", { dice: { d20: [20, 20, 3], d8: [3, 4] } });
  await player.frame.getByRole("button", { name: "Damage with Longsword" }).click();
  await gm.messages.getByRole("button", { name: "Apply to Orc 1" }).click();
  const card = gm.messages.locator(".hitloc-card").last();
  await expect(card).toContainText(/Head[^]*Stunned[^]*Constitution/);
  await card.getByRole("button", { name: "Apply all" }).click();
  await expect(card.getByRole("button", { name: "Apply all" })).toBeHidden();
  expect((await gm.actor("Orc 1")).system.attributes.hp.value).toBe(10);
});
