import {
  applyAll,
  attack,
  card,
  cards,
  expectIcons,
  fromHud,
  pick,
  press,
  set,
  takeCover,
  undo,
  warnings,
  windowOf,
  wound,
} from "./play.js";
import { expect, test } from "./table.js";

const damage = async (gm, name) => (await gm.actor(name)).system.damage;

async function fire(player, mode, dice) {
  await fromHud(player, "Solo", "Attack");
  await set(player, windowOf(player, "attack"), "Fire mode", mode);
  await press(player, windowOf(player, "attack"), "Attack", dice);
}

test("a called burst rolls COOL, spreads its bullets, and goes onto the damage track with one press", async ({
  table,
}) => {
  const { gm, player } = await table.open({ ruleset: "fuzion" });
  await fromHud(player, "Solo", "Aim");
  // COOL 8 passes on 4 to 10, REF 9 + Handgun 6 − 6 meets 15 on 6 to 10, and a failed COOL roll may still find the head.
  await expect(windowOf(player, "aim").locator('button[data-part="head"]')).toContainText("36.4%");
  await pick(player, "head", "aim");
  await fire(player, "Three-round burst", {
    d10: [4, 6],
    d3: 3,
    d2: 2,
    d6: [4, 4, 4, 3, 3, 4, 1, 1, 1, 3, 3, 2, 4, 4, 4],
  });
  await expect(card(gm).locator("details.hitloc-hit summary strong")).toHaveText(["Head", "Stomach", "Chest"]);
  await applyAll(gm);
  // Head 3 × 2, stomach (8 − 4) × 1.5 and chest 12 − 4, each less a body modifier of 2.
  expect(await damage(gm, "Booster 1")).toBe(4 + 4 + 6);
  await expect(card(gm)).toContainText("Damage +6");
  await undo(gm);
  expect(await damage(gm, "Booster 1")).toBe(0);
});

test("a called shot on full auto is refused with its reason, and the aim is kept", async ({ table }) => {
  const { gm, player } = await table.open({ ruleset: "fuzion" });
  await fromHud(player, "Solo", "Aim");
  await pick(player, "head", "aim");
  await fire(player, "Full auto");
  expect(await warnings(player)).toEqual([expect.stringMatching(/full auto/i)]);
  await expect(cards(gm)).toHaveCount(0);
  await expectIcons(gm, "Solo", ["Aiming: Head"]);
});

test("cover stops a bullet, or takes its stopping power off", async ({ table }) => {
  const { gm, player } = await table.open({ ruleset: "fuzion" });
  await takeCover(gm, "Booster 1", "High wall");
  await attack(player, {
    attacker: "Solo",
    targets: ["Booster 1"],
    weapon: "Heavy Pistol",
    damage: "20",
    dice: { d10: 5, d6: [3, 3, 4] },
  });
  await expect(card(gm)).toContainText("Stopped by cover");
  await set(gm, card(gm), "Cover's stopping power", 10);
  await applyAll(gm);
  expect(await damage(gm, "Booster 1")).toBe(20 - 10 - 4 - 2);
});

test("the system's own cards are left alone, and a plain roll can be resolved", async ({ table }) => {
  const { gm, player } = await table.open({ ruleset: "fuzion" });
  await player.attack("Heavy Pistol", { dice: { d10: 9 } });
  await player.attack("Knife");
  await expect(cards(gm)).toHaveCount(0);
  await player.chat("/r 1d10+12", { dice: { d10: 3 } });
  await table.force({ d6: [1, 1, 1] });
  await player.messages.last().click({ button: "right" });
  await player.getByText("Resolve as attack").click();
  await expect(card(gm).locator(".hitloc-headline")).toHaveText("Head");
});

test("changing the ruleset leaves earlier cards and conditions working", async ({ table }) => {
  const { gm } = await table.open();
  await wound(gm, "Thug 1", "head", 6);
  await wound(gm, "Thug 2", "chest", 45);
  await applyAll(gm, { d100: 1 });
  await gm.setSetting("ruleset", "fuzion");
  await applyAll(gm, { d100: 99 }, cards(gm).first());
  await expectIcons(gm, "Thug 1", ["Dazed (1 turn left)"]);
  await gm.combat("Next Round");
  await expectIcons(gm, "Thug 1", []);
  await expectIcons(gm, "Thug 2", ["Unconscious"]);
  await undo(gm);
  await expectIcons(gm, "Thug 2", []);
});
