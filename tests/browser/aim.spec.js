import {
  applyAll,
  card,
  cards,
  expectIcons,
  fromHud,
  offered,
  pick,
  press,
  set,
  stamina,
  takeCover,
  warnings,
  windowOf,
} from "./play.js";
import { expect, test } from "./table.js";

const aimWindow = (seat) => windowOf(seat, "aim");
const row = (seat, part) => aimWindow(seat).locator(`.hitloc-part[data-part="${part}"]`);

test("the odds follow the chance, steady aim, cover and the digit", async ({ table }) => {
  const { gm, player } = await table.open();
  await fromHud(player, "Rook", "Aim");
  await expect(row(player, "head")).toContainText(/Aimed 45%\s*Unaimed 29%/);
  await set(player, aimWindow(player), "Skill level", 0);
  await set(player, aimWindow(player), "Steady aim", true);
  await expect(row(player, "head")).toContainText(/Aimed 60%\s*Unaimed 9%/);
  await gm.setSetting("star-frontiers-digit", "ones");
  await takeCover(gm, "Thug 1", "Low wall");
  await expect(row(player, "head")).toContainText(/Aimed 60%\s*Unaimed 7%/);
  await expect(aimWindow(player)).toContainText("the cover stops 29.3% of your hits");
  expect(await offered(player, "aim")).not.toContain("abdomen");
});

test("an aim is visible, judges the next attack again, and is used up", async ({ table }) => {
  const { gm, player } = await table.open();
  await fromHud(player, "Rook", "Aim");
  await pick(player, "head", "aim");
  await expectIcons(gm, "Rook", ["Aiming: Head"]);
  await player.attack("Laser Pistol", { dice: { d100: 66 } });
  await expect(card(player)).toContainText("Rolled 66 against 65 (was 80)");
  await expect(card(player)).toContainText("turns the sheet's hit into a miss");
  await expect(player.locator('[data-action="rollWeaponDamage"]')).toHaveCount(0);
  await expectIcons(gm, "Rook", []);

  await player.attack("Laser Pistol", { dice: { d100: 66 } });
  await expect(windowOf(player, "bump")).toBeVisible();
});

test("steady aim, opened by its key, turns a miss into a hit on the part, with no bump", async ({ table, page }) => {
  const { gm, player } = await table.open();
  await player.token("Rook").click();
  await page.keyboard.press("Shift+KeyI");
  await set(player, aimWindow(player), "Steady aim", true);
  await pick(player, "left-hand", "aim");
  await player.attack("Laser Pistol", { dice: { d100: 85, d10: [1, 2] } });
  await expect(card(player)).toContainText("turns the sheet's miss into a hit");
  await expect(card(gm).locator(".hitloc-headline")).toHaveText("Left hand");
  await applyAll(gm);
  expect(await stamina(gm, "Thug 1")).toBe(42);
});

test("an aim can be cancelled, and does not follow the shooter to another target", async ({ table }) => {
  const { gm, player } = await table.open();
  await fromHud(player, "Rook", "Aim");
  await pick(player, "head", "aim");
  await fromHud(player, "Rook", "Aim");
  await press(player, aimWindow(player), "End");
  await expectIcons(gm, "Rook", []);

  await pick(player, "head", "aim");
  await player.target("Thug 2");
  await player.attack("Laser Pistol", { dice: { d100: 52 } });
  await expect(card(player)).toContainText("The aim was at another token");
});

test("a shot at an item takes the GM's penalty and no Stamina", async ({ table }) => {
  const { gm, player } = await table.open();
  await fromHud(player, "Rook", "Aim");
  await press(player, aimWindow(player), "Aim at an item");
  await player.attack("Laser Pistol", { dice: { d100: 70 } });
  await expect(card(gm)).toContainText("Miss");
  await set(gm, card(gm), "Penalty for this item", -10);
  await expect(card(player)).toContainText("Item hit");
  await expect(card(gm)).not.toContainText("Stamina");
});

test("an impossible aim names the cause and the way out", async ({ table }) => {
  const { gm, player } = await table.open();
  await player.target();
  await fromHud(player, "Rook", "Aim");
  await expect(aimWindow(player)).toContainText("Target a token");

  await player.target("Thug 1");
  await table.hold({ type: "ActiveEffect" });
  await gm.select("Thug 1");
  await fromHud(gm, "Thug 1", "Cover");
  await press(gm, windowOf(gm, "cover"), /^High wall/);
  await pick(player, "chest", "aim");
  await table.release();
  await expect.poll(() => warnings(player)).toEqual(["Chest is behind cover. Aim at an exposed part."]);
  await expect(cards(gm)).toHaveCount(0);
  await expectIcons(gm, "Rook", []);
});

test("steady aim that the sheet counted is not counted again", async ({ table }) => {
  const { player } = await table.open({ cards: "N" });
  await fromHud(player, "Rook", "Aim");
  await set(player, aimWindow(player), "Steady aim", true);
  await pick(player, "head", "aim");
  await player.attack("Laser Pistol", { careful: true, dice: { d100: 81 } });
  await expect(card(player)).toContainText("Rolled 81 against 80 (was 95)");
});

test("a roll that is resolved later takes an aim from before it, never one from after", async ({ table }) => {
  const { gm, player } = await table.open({ system: "worldbuilding" });
  const resolve = async (index) => {
    await player.messages.nth(index).click({ button: "right" });
    await player.getByText("Resolve as attack").click();
    await table.settled();
  };
  await player.chat("/r 1d100cs<=80", { dice: { d100: 35 } });
  await fromHud(player, "Rook", "Aim");
  await pick(player, "head", "aim");
  await player.chat("/r 1d100cs<=80", { dice: { d100: 35 } });
  await resolve(0);
  await resolve(1);
  await expect(cards(gm).locator(".hitloc-headline")).toHaveText(["Abdomen", "Head"]);
});

test("an aim is used up by a grenade too, and lapses with the fight", async ({ table }) => {
  const { gm, player } = await table.open();
  for (const end of [() => player.attack("Frag Grenade"), () => gm.combat("End Combat")]) {
    await fromHud(player, "Rook", "Aim");
    await pick(player, "head", "aim");
    await expectIcons(gm, "Rook", ["Aiming: Head"]);
    await end();
    await expectIcons(gm, "Rook", []);
  }
});
