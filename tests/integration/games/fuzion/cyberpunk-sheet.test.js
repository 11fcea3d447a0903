import { expect, test } from "vitest";
import { CORES, openTable } from "../../../support/open-table.js";

const open = (options) => openTable({ ruleset: "fuzion", ...options });
const weapon = (tab, name) => tab.actor("Solo").items.getName(name);
const rounds = (tab, name) => Number(weapon(tab, name).system.shotsLeft);
const stored = (tab) => tab.game.messages.contents.flatMap(({ flags }) => flags["hit-locations"]?.card ?? []);
const methods = (tab) => tab.client.globals.CONFIG.Item.documentClass.prototype;
const notices = (tab) => tab.game.messages.filter(({ content }) => content.includes("are left to the game system"));
const COVERED = "See the hit card for this attack";

/** The attack's d10 and the system's location (a leg), then the system's damage and our location (the head) and damage. */
const HEAD_SHOT = { d10: [5, 8], d6: [6, 6, 6, 1, 1, 1, 2, 2, 2] };

test.for(CORES)("the sheet's shot becomes our card, with its total and one round spent (v%i)", async (core) => {
  const { gm, player } = await open({ core });
  await player.attack("Heavy Pistol", {
    dialog: { range: "RangeMedium", aimRounds: 2, running: true, extraMod: 1 },
    dice: HEAD_SHOT,
  });
  expect(gm.card().headline).toBe("Head");
  expect(gm.card().text).toContain("Rolled 5 +15 = 20 against 20");
  expect(player.page.text).toContain(COVERED);
  expect(player.page.text).not.toContain("Damage 18");
  await gm.card().applyAll();
  expect(gm.actor("Booster 1").system.damage).toBe(6 * 2 - 2);
  expect(rounds(gm, "Heavy Pistol")).toBe(7);
});

test("Dismiss uncovers the system's own card, and spends nothing more", async () => {
  const { gm, player } = await open();
  await player.attack("Heavy Pistol", { dice: HEAD_SHOT });
  await gm.card().press(/^Dismiss/);
  expect(player.page.texts(".damage-tally")).toEqual(["lLeg Damage 18"]);
  expect(rounds(gm, "Heavy Pistol")).toBe(7);
});

test.for([
  ["a miss by one", "Heavy Pistol", { range: "RangeLong" }, [9], "9 +15 = 24 against 25"],
  ["an exploding die", "Heavy Pistol", { range: "RangeExtreme" }, [10, 5], "15 +15 = 30 against 30"],
  ["the dialog's head, at −6 and not −10", "Heavy Pistol", { targetArea: "Head" }, [6, 9], "6 +9 = 15 against 15"],
  ["a called shot that loses its COOL", "Heavy Pistol", { targetArea: "Head" }, [6, 1], "6 +15 = 21 against 15"],
  ["a close burst", "SMG", { fireMode: "ThreeRoundBurst" }, [2], "2 +18 = 20 against 15"],
  ["a long burst", "SMG", { fireMode: "ThreeRoundBurst", range: "RangeLong" }, [2], "2 +15 = 17 against 25"],
  ["a called burst", "SMG", { fireMode: "ThreeRoundBurst", targetArea: "Torso" }, [2, 9], "2 +14 = 16 against 15"],
  ["close full auto", "SMG", { fireMode: "FullAuto" }, [2], "2 +17 = 19 against 15"],
  ["point-blank full auto", "SMG", { fireMode: "FullAuto", range: "RangePointBlank" }, [2], "2 +15 = 17 against 10"],
  ["long full auto", "SMG", { fireMode: "FullAuto", range: "RangeLong" }, [2], "2 +13 = 15 against 25"],
])("nothing is counted twice in %s", async ([, name, dialog, d10, working]) => {
  const { gm, player } = await open();
  await player.attack(name, { dialog: { range: "RangeClose", ...dialog }, dice: { d10 } });
  expect(gm.card().text).toContain(`Rolled ${working}`);
});

test("the Aim window's part comes before the dialog's, and is spent", async () => {
  const { gm, player } = await open();
  await player.aimAt("Solo", "vitals");
  await player.attack("Heavy Pistol", { dialog: { targetArea: "Torso" }, dice: { d10: [9, 9] } });
  expect(gm.card().headline).toBe("Vitals");
  expect(gm.icons("Solo")).toEqual([]);
});

test("no more bullets of a burst hit than were fired", async () => {
  const { gm, player } = await open();
  await player.attack("Heavy Pistol", { burst: true, dice: { d10: [9], d3: [3, 3] } });
  expect(stored(gm)[0].shots[0].hits.length).toBe(2);
  expect(rounds(gm, "Heavy Pistol")).toBe(6);
});

// 1.0.3 itself spends only one target's share.
test.for([
  { release: "1.0.3", left: 30 },
  { release: "1.1", left: 20 },
])("full auto in $release has a card for each target, with its share of the rounds", async ({ release, left }) => {
  const { gm, player } = await open({ release });
  await player.target("Booster 1", "Booster 2");
  await player.attack("SMG", { dialog: { fireMode: "FullAuto", range: "RangeExtreme" }, dice: { d10: [3, 4] } });
  expect(
    stored(gm).map(({ shots: [shot] }) => ({ target: shot.target.name, roll: shot.roll, rounds: shot.values.rounds })),
  ).toEqual([
    { target: "Booster 1", roll: 3, rounds: 10 },
    { target: "Booster 2", roll: 4, rounds: 10 },
  ]);
  expect(rounds(gm, "SMG")).toBe(left);
});

test("a called shot on full auto is refused before a round is spent", async () => {
  const { gm, player } = await open();
  await player.attack("SMG", { dialog: { fireMode: "FullAuto", targetArea: "Head" } });
  await player.aimAt("Solo", "head");
  await player.attack("SMG", { dialog: { fireMode: "FullAuto" } });
  expect(player.warnings).toEqual(Array(2).fill(expect.stringContaining("Full auto cannot")));
  expect(gm.cards).toEqual([]);
  expect(rounds(gm, "SMG")).toBe(40);
});

test("melee asks for its difficulty, and has the strength bonus and the cyberlimb", async () => {
  const { gm, player } = await open();
  await player.attack("Knife", { dialog: { cyberTerminus: "CyberTerminusX2" }, dice: { d10: [5] } });
  expect(stored(gm)[0].shots[0].missing).toBe("difficulty");
  await gm.card().set("Difficulty", 17, { d6: [1, 1, 1, 3] });
  await gm.card().applyAll();
  expect(gm.actor("Booster 1").system.damage).toBe((3 + 1) * 2 * 2 - 2);
});

test("suppressive fire, martial arts, grenades and an empty weapon stay the system's", async () => {
  const { gm, player } = await open();
  await player.attack("SMG", { dialog: { fireMode: "Suppressive" } });
  for (const [name, attackType] of [
    ["Knife", "Martial"],
    ["Heavy Pistol", "Grenade"],
  ]) {
    await player.act(() => weapon(player, name).update({ "system.attackType": attackType }));
    await player.attack(name);
  }
  await player.act(() => weapon(player, "SMG").update({ "system.shotsLeft": 0 }));
  await player.attack("SMG");
  expect(gm.cards).toEqual([]);
  expect(gm.page.texts(".cyberpunk-card h2")).toEqual(["SMG", "Knife", "Semi-auto"]);
  expect(player.warnings).toEqual(["The weapon is empty."]);
});

test("3D6 AP is rolled as 3d6, and stays on the sheet as it was typed", async () => {
  const { gm, player } = await open();
  await player.act(() => weapon(player, "Heavy Pistol").update({ "system.damage": "3D6 AP" }));
  await player.attack("Heavy Pistol", { dice: HEAD_SHOT });
  expect(gm.card().text).toContain("Damage (3d6)");
  expect([gm, player].map((tab) => weapon(tab, "Heavy Pistol").system.damage)).toEqual(["3D6 AP", "3D6 AP"]);
});

test("a share of a roll is shown in words", async () => {
  const { gm, player } = await open();
  const damage = "floor((5d10) * 0.25)";
  await player.declare({ attacker: "Solo", targets: ["Booster 1"], weapon: "Knife", damage, dice: { d10: [9] } });
  expect(gm.card().text).toContain("Damage (25% of 5d10)");
});

test("the damage track stops at its last box, and Undo gives back what it took", async () => {
  const { gm, player } = await open();
  await gm.updateActor("Booster 1", { "system.damage": 36 });
  await player.attack("Heavy Pistol", { dice: HEAD_SHOT });
  await gm.card().applyAll();
  expect(gm.actor("Booster 1").system.damage).toBe(40);
  expect(gm.icons("Booster 1")).toEqual(["Unconscious"]);
  await gm.card().undo();
  expect(gm.actor("Booster 1").system.damage).toBe(36);
});

test("with no target the card asks for one", async () => {
  const { gm, player } = await open();
  await player.act(() => [...player.game.user.targets].forEach((token) => token.setTarget(false)));
  await player.attack("Heavy Pistol", { dice: HEAD_SHOT });
  await gm.card().set("Target", "Booster 2");
  await gm.card().applyAll();
  expect(gm.actor("Booster 2").system.damage).toBe(10);
});

test("with the GM away the attack waits", async () => {
  const { table, gm, player } = await open();
  await table.leave(gm);
  await player.attack("Heavy Pistol", { dice: { d10: [5, 8] } });
  const back = await table.join("gm");
  expect(back.cards).toEqual([]);
  await back.notice("Resolve").press("Resolve");
  expect(back.card().text).toContain("Rolled 5 +15");
});

test.for([
  ["gm", 1],
  ["blind", 0],
])("a %s roll is private, though 1.0.3 ignores the roll mode", async ([audience, seen]) => {
  const { table, gm, player } = await open({ release: "1.0.3" });
  const other = await table.join("player2");
  await player.attack("Heavy Pistol", { audience, dice: HEAD_SHOT });
  expect([gm, player, other].map(({ cards }) => cards.length)).toEqual([1, seen, 0]);
  await gm.card().press(/^Dismiss/);
  expect([gm, player, other].map(({ page }) => page.texts(".damage-tally").length)).toEqual([1, seen, 0]);
});

test("the GM's unlinked token is the attacker, and its name is not on the system's card", async () => {
  const { gm } = await open();
  await gm.select("Booster 2");
  await gm.target("Solo");
  await gm.attack("Heavy Pistol");
  expect(stored(gm)[0].shots[0].attacker.token).toBe(gm.token("Booster 2").uuid);
  expect(gm.game.messages.find(({ content }) => content.includes("cyberpunk-card")).alias).toBe("Gamemaster");
});

test("another module's wrapper still runs, and its bonus counts", async () => {
  const { gm, player } = await open();
  const wrapped = methods(player).attackRoll;
  methods(player).attackRoll = function (options) {
    return wrapped.call(this, { ...options, extraMod: 2 });
  };
  await player.attack("Heavy Pistol", { dice: HEAD_SHOT });
  expect(gm.card().text).toContain("Rolled 5 +17");
});

test("it stands back from a version that applies damage, with one notice, until its automation is off", async () => {
  const { table, gm: first, player } = await open({ release: "1.2" });
  await player.attack("Heavy Pistol", { dialog: { fireMode: "SemiAuto" }, dice: { d10: [5, 8], d6: [6, 6, 6] } });
  const gm = await table.reload(first);
  expect(gm.cards).toEqual([]);
  expect(player.page.texts(".damage-tally")).toEqual(["lLeg Damage 18"]);
  expect(notices(gm).map(({ content }) => content)).toEqual([expect.stringContaining("applies damage itself")]);
  await gm.act(() => gm.game.settings.set("cyberpunk2020", "combatAutomation", false));
  await player.attack("Heavy Pistol", { dice: HEAD_SHOT });
  expect(gm.card().headline).toBe("Head");
});

test.for([
  ["does not know", (tab) => delete methods(tab).attackRoll],
  ["applies damage itself", (tab) => tab.client.hooks.on("cyberpunk2020.weaponFired", () => undefined)],
])("the GM is told when the setting is switched on: %s", async ([words, change]) => {
  const { gm } = await openTable({ ruleset: "fuzion" });
  change(gm);
  await gm.setSetting("sheetAttacks", true);
  expect(notices(gm).map(({ content }) => content)).toEqual([expect.stringContaining(words)]);
});

test("under another ruleset the sheet's attacks are left alone", async () => {
  const { gm, player } = await open({ system: "cyberpunk2020", ruleset: "star-frontiers" });
  await player.attack("Heavy Pistol", { dialog: { fireMode: "SemiAuto" }, dice: HEAD_SHOT });
  expect(gm.cards).toEqual([]);
  expect(gm.page.texts(".damage-tally")).toEqual(["lLeg Damage 18"]);
});

test("the system's card at a hidden target is whispered, even when no round was left for it", async () => {
  const { gm, player } = await open({ release: "1.0.3" });
  await gm.act(() => weapon(gm, "SMG").update({ "system.shotsLeft": 1 }));
  await gm.act(() => gm.token("Booster 2").update({ hidden: true }));
  await gm.select("Solo");
  await gm.target("Booster 1", "Booster 2");
  await gm.attack("SMG", { dialog: { fireMode: "FullAuto" }, dice: { d10: [5, 5] } });
  expect(gm.messages.join()).toContain("Booster 2");
  expect(player.messages.join()).not.toContain("Booster 2");
});

test("an attack that waited while the setting was switched off goes back to the system", async () => {
  const { table, gm, player } = await open();
  await table.leave(gm);
  await player.attack("Heavy Pistol", { dice: HEAD_SHOT });
  const back = await table.join("gm");
  await back.setSetting("sheetAttacks", false);
  await back.notice("Attacks made without a GM").press("Resolve");
  expect(player.page.text).toContain("have been switched off");
  expect(player.page.texts(".damage-tally")).toEqual(["lLeg Damage 18"]);
});
