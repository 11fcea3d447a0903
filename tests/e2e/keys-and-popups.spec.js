import { applyAll, card, expectIcons, fromHud, notice, press, windowOf, wound } from "../support/browser/actions.js";
import { expect, test } from "../support/browser/browser-table.js";

// The ways into the module from Foundry's own controls.

test("T targets and Escape closes while the Attack window's button has the focus", async ({ table, page }) => {
  const { gm } = await table.open();
  await gm.token("Thug 1").click();
  await page.keyboard.press("Shift+KeyK");
  await expect(windowOf(gm, "attack").locator("[type=submit]")).toBeFocused();
  await gm.token("Yazirian").hover({ force: true });
  await page.keyboard.press("KeyT");
  await expect.poll(() => gm.evaluate(() => [...game.user.targets].map(({ name }) => name))).toEqual(["Yazirian"]);
  await page.keyboard.press("Escape");
  await expect(gm.windows).toHaveCount(0);
});

test("a card pops up while the log is hidden, and can be applied there", async ({ table }) => {
  const { gm } = await table.open({ seats: ["gm"] });
  await press(gm, gm, "Hide or Show Log");
  await wound(gm, "Thug 1", "chest", 5);
  await applyAll(gm, undefined, gm.locator("#chat-notifications"));
  expect((await gm.actor("Thug 1")).system.stamina.value).toBe(40);
});

test("the Rules picker shows a system's own rules", async ({ table, page }) => {
  await table.open({ system: "foe-rpg", seats: ["gm"] });
  await expect(page.locator("[name=ruleset]")).toHaveValue("equestria");
});

test(
  "the scene controls list the hurt after a fight, and a token follows its coma into death",
  { tag: "@v13" },
  async ({ table }) => {
    const { gm } = await table.open({ settings: { "star-frontiers-criticals": true } });
    await wound(gm, "Thug 1", "head", 10);
    await applyAll(gm, { d100: [1, 1, 99], d10: [1, 1] });
    await expectIcons(gm, "Thug 1", ["Coma"]);
    await press(gm, gm, "After the fight");
    await press(gm, notice(gm, "After the fight"), "A day");
    await press(gm, notice(gm, "Time is up for Thug 1"), "Confirm: Dead");
    await expectIcons(gm, "Thug 1", ["Dead"]);
  },
);

test("a roll's context menu resolves it as an attack, once", { tag: "@v13" }, async ({ table }) => {
  const { player } = await table.open({ system: "worldbuilding" });
  await player.chat("/r 1d100", { dice: { d100: 35 } });
  const roll = player.messages.first();
  await roll.click({ button: "right" });
  await player.getByText("Use as an attack roll").click();
  await expect(card(player)).toContainText("Rook → Thug 1");
  await roll.click({ button: "right" });
  await expect(player.getByText("Use as an attack roll")).toHaveCount(0);
});

test("the sheet's header opens the Body window, which marks the hurt part", { tag: "@v13" }, async ({ table }) => {
  const { gm, player } = await table.open();
  await wound(gm, "Rook", "left-arm", 28);
  await applyAll(gm, { d10: 3 });
  await press(player, player.sheet, /Body/);
  const body = windowOf(player, "body-window");
  await expect(body).toContainText("Numbed: Left arm 3 turns left");
  await expect(body.locator(".hitloc-shape:has(+ .hitloc-stain)")).toHaveAttribute("data-part", "left-arm");
});

test("the settings open the sheet mapping, whose preset is saved", async ({ table, page }) => {
  const { gm } = await table.open({ system: "worldbuilding" });
  await gm.select("Thug 1");
  await gm.getByRole("button", { name: /settings/i }).click();
  await press(gm, gm, /Map the sheet/);
  await press(gm, windowOf(gm, "mapping"), /^Use the preset/);
  await press(gm, windowOf(gm, "mapping"), "Save mapping");
  await page.keyboard.press("Escape");
  await wound(gm, "Thug 1", "right-hand", 6);
  await expect(card(gm)).toContainText("Save: roll 50 or less (DEX)");
});

test("the token HUD opens the Body window, where Tab and typing survive each redraw", async ({ table }) => {
  const { gm } = await table.open({ system: "worldbuilding" });
  await fromHud(gm, "Thug 1", "Body");
  const body = windowOf(gm, "body-window");
  await body.getByLabel("Maximum Stamina").fill("30");
  await table.page.keyboard.press("Tab");
  await table.page.keyboard.type("41", { delay: 100 });
  await table.page.keyboard.press("Tab");
  await table.settled();
  await table.page.keyboard.press("Escape");
  await wound(gm, "Thug 2", "chest", 16);
  await expect(card(gm)).toContainText(/30 → 14.*41 or less \(STR\)/s);
});
