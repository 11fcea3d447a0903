import { expect, test } from "vitest";
import { CORES, openTable } from "../../support/open-table.js";

test("the odds follow the chance, steady aim, cover and the digit", async () => {
  const { gm, player } = await openTable();
  const aim = await player.open("aim", "Rook");
  const head = aim.within('.hitloc-part[data-part="head"]');
  expect(head.text).toMatch(/Aimed 45%\s*Unaimed 29%/);
  await aim.set("Skill level", 0);
  await aim.set("Steady aim", true);
  expect(head.text).toMatch(/Aimed 60%\s*Unaimed 9%/);
  await gm.setSetting("star-frontiers-digit", "ones");
  await gm.takeCover("Thug 1", "Low wall");
  expect(head.text).toMatch(/Aimed 60%\s*Unaimed 7%/);
  expect(aim.text).toContain("The cover stops 29.3% of your hits");
  expect(aim.parts).not.toContain("abdomen");
});

test("an aim is visible, judges the next attack again, and is used up", async () => {
  const { gm, player } = await openTable();
  await player.aimAt("Rook", "head");
  expect(gm.icons("Rook")).toEqual(["Aiming: Head"]);
  await player.attack("Laser Pistol", { dice: { d100: 66 } });
  expect(player.card().text).toContain("Rolled 66 against 65 (was 80)");
  expect(player.card().text).toContain("turns the sheet's hit into a miss");
  expect(player.page.texts('[data-action="rollWeaponDamage"]')).toEqual([]);
  expect(gm.icons("Rook")).toEqual([]);

  await player.attack("Laser Pistol", { dice: { d100: 66 } });
  expect(player.bump.isShown).toBe(true);
});

test("an aim can be cancelled, and does not follow the shooter to another target", async () => {
  const { gm, player } = await openTable();
  await player.aimAt("Rook", "head");
  const aim = await player.open("aim", "Rook");
  await aim.press("End");
  expect(gm.icons("Rook")).toEqual([]);
  await aim.pick("chest");
  await aim.press("Aim my next attack");
  await player.target("Thug 2");
  await player.attack("Laser Pistol", { dice: { d100: 52 } });
  expect(player.card().text).toContain("The aim was at another token");
});

test("a shot at an item takes the GM's penalty and no Stamina", async () => {
  const { gm, player } = await openTable();
  const aim = await player.open("aim", "Rook");
  await aim.set("Aim at an item", true);
  await aim.press("Aim my next attack");
  await player.attack("Laser Pistol", { dice: { d100: 70 } });
  expect(gm.card().text).toContain("Miss");
  await gm.card().set("Penalty for this item", -10);
  expect(player.card().text).toContain("Item hit");
  expect(gm.card().text).not.toContain("Stamina");
});

test("an impossible aim names the cause and the way out", async () => {
  const { table, gm, player } = await openTable();
  await player.target();
  const aim = await player.open("aim", "Rook");
  expect(aim.text).toContain("Target a token");

  await player.target("Thug 1");
  await aim.pick("chest");
  const cover = await gm.open("cover", "Thug 1");
  table.hub.hold({ type: "ActiveEffect" });
  cover.button(/^High wall/).click();
  await table.clock.run(100);
  aim.button(/^Aim my next/).click();
  await table.clock.run(100);
  await table.after(table.hub.release());
  expect(player.warnings).toEqual(["Chest is behind cover. Aim at an exposed part."]);
  expect(gm.cards).toEqual([]);
  expect(gm.icons("Rook")).toEqual([]);
});

test("steady aim that the sheet counted is not counted again", async () => {
  const { player } = await openTable({ cards: "N" });
  const aim = await player.open("aim", "Rook");
  await aim.set("Steady aim", true);
  await aim.pick("head");
  await aim.press("Aim my next attack");
  await player.attack("Laser Pistol", { careful: true, dice: { d100: 81 } });
  expect(player.card().text).toContain("Rolled 81 against 80 (was 95)");
});

test.for(CORES)(
  "a roll that is resolved later takes an aim from before it, never one from after (v%i)",
  async (core) => {
    const { gm, player } = await openTable({ core, system: "worldbuilding" });
    await player.chat("/r 1d100cs<=80", { d100: 35 });
    await player.aimAt("Rook", "head");
    await player.chat("/r 1d100cs<=80", { d100: 35 });
    await player.menu(0).press("Use as an attack roll");
    await player.menu(1).press("Use as an attack roll");
    expect(gm.page.texts(".hitloc-headline")).toEqual(["Abdomen", "Head"]);
  },
);

test("an aim is used up by a grenade too, and lapses with the fight", async () => {
  const { gm, player } = await openTable();
  for (const end of [() => player.attack("Frag Grenade"), () => gm.combat("delete")]) {
    await player.aimAt("Rook", "head");
    expect(gm.icons("Rook")).toEqual(["Aiming: Head"]);
    await end();
    expect(gm.icons("Rook")).toEqual([]);
  }
});

test("the parts offered are the target's", async () => {
  const { player } = await openTable();
  await player.target("Vrusk");
  const aim = await player.open("aim", "Rook");
  const outline = () => aim.within('path[data-part="right-leg"]').element.getAttribute("d");
  expect(aim.parts).toHaveLength(9);
  const vrusk = outline();
  await player.target("Yazirian");
  expect(aim.parts).toEqual(expect.arrayContaining(["right-wing", "left-wing"]));
  expect(outline()).not.toBe(vrusk);
});

test("steady aim turns a miss into a hit on the part, with no bump", async () => {
  const { table, gm, player } = await openTable();
  const aim = await player.open("aim", "Rook");
  await aim.set("Steady aim", true);
  await aim.pick("left-hand");
  await aim.press("Aim my next attack");
  await player.attack("Laser Pistol", { dice: { d100: 85, d10: [1, 2] } });
  expect(player.card().text).toContain("turns the sheet's miss into a hit");
  expect(player.bump.isShown).toBe(false);
  expect(gm.card().headline).toBe("Left hand");
  await gm.card().applyAll();
  expect(table.stamina("Thug 1")).toBe(42);
});
