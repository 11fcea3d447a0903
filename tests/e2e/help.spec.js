import { expect, test } from "../support/browser/browser-table.js";

test("a new GM takes the tour, reads the manual, and gets help from a window", async ({ table }) => {
  const { gm } = await table.open({ settings: { welcomed: false } });
  await gm.getByRole("button", { name: "Take the tour" }).click();
  const tour = gm.getByRole("dialog", { name: "Tour" });
  for (const title of [
    "Make an attack",
    "Read the card",
    "Attack with several NPCs",
    "Right-click a token",
    "After the fight",
    "Find help",
  ]) {
    await expect(tour.getByRole("heading")).toHaveText(title);
    await tour.getByRole("button", { name: /Next|Done/ }).click();
  }
  await expect(tour).toBeHidden();

  const page = gm.locator(".journal-sheet article");
  await gm.getByRole("button", { name: "Open the manual" }).click();
  await expect(page.locator("h1")).toHaveText("Getting started");
  await page.locator('.content-link[data-uuid$=".gmguide000000000"]').first().click();
  await expect(page.locator("h1")).toHaveText("GM guide");
  await gm.getByRole("button", { name: "Close Window" }).click();

  await gm.select("Guard");
  await gm.evaluate(() => game.modules.get("hit-locations").api.open("heal"));
  await gm.getByRole("button", { name: "Help", exact: true }).click();
  await expect(page.getByRole("heading", { name: "Healing", exact: true })).toBeInViewport();
});
