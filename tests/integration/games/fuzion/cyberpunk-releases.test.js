import { describe, expect, test } from "vitest";
import { openTable } from "../../../support/open-table.js";

const open = (options) => openTable({ ruleset: "fuzion", ...options });
const weapon = (tab, name) => tab.actor("Solo").items.getName(name);
const rounds = (tab, name) => Number(weapon(tab, name).system.shotsLeft);
const shots = (tab) => tab.game.messages.contents.flatMap(({ flags }) => flags["hit-locations"]?.card?.shots ?? []);
const change = (tab, name, system) => tab.act(() => weapon(tab, name).update({ system }));
const give = async (tab, actor, item) =>
  (await tab.act(() => tab.actor(actor).createEmbeddedDocuments("Item", [item])))[0];
/** An attack on the chest that deals this much: the system's damage dice, then our location and damage dice. */
const chestShot = (...damage) => ({ d10: [9, 8], d6: [1, 1, 1, 3, 3, 4, ...damage] });

describe.for(["1.0.3", "1.1"])("in %s", (release) => {
  test("an aimed pistol shot with the dialog's defaults is one called shot", async () => {
    const { gm, player } = await open({ release });
    await player.attack("Heavy Pistol", { dialog: { targetArea: "Head" }, dice: { d10: [6, 9] } });
    expect(player.warnings).toEqual([]);
    expect(gm.card().headline).toBe("Head");
    expect(gm.card().text).toContain("Rolled 6 +9 = 15 against 15");
    expect(rounds(gm, "Heavy Pistol")).toBe(7);
  });

  test("an unaimed pistol shot with the dialog's defaults is no spray", async () => {
    const { gm, player } = await open({ release });
    await player.attack("Heavy Pistol", { dice: { d10: [9] } });
    expect(shots(gm)[0].hits).toHaveLength(1);
    expect(rounds(gm, "Heavy Pistol")).toBe(7);
  });

  test("a called melee attack costs the table's penalty alone", async () => {
    const { gm, player } = await open({ release });
    await player.attack("Knife", { dialog: { targetArea: "Head" }, dice: { d10: [9, 9] } });
    await gm.card().set("Difficulty", 15);
    expect(gm.card().text).toContain("Rolled 9 +6 = 15 against 15");
  });

  test("full auto shares only the rounds that are left", async () => {
    const { gm, player } = await open({ release });
    await change(gm, "SMG", { shotsLeft: 7 });
    await player.target("Booster 1", "Booster 2");
    await player.attack("SMG", { dice: { d10: [2, 2, 2, 2, 2, 2, 2, 2, 2, 2] } });
    expect(shots(gm).map(({ values }) => values.rounds)).toEqual([4, 3]);
  });
});

test.for([
  { release: "1.0.3", melee: false },
  { release: "1.1", melee: true },
])("an exotic blade is melee where $release rolls it so", async ({ release, melee }) => {
  const { gm, player } = await open({ release });
  await change(gm, "Knife", { weaponType: "Exotic", attackType: "Mono", range: 50 });
  await player.attack("Knife", { dialog: { targetArea: "Head" }, dice: { d10: [9, 9] } });
  const [{ values, missing }] = shots(gm);
  expect({ melee: values.melee, situation: values.situation, missing }).toEqual({
    melee,
    situation: 0,
    missing: melee ? "difficulty" : undefined,
  });
});

test.for([
  { release: "1.0.3", damage: "1d6 + 5" },
  { release: "1.1", damage: "1d6 + 6" },
])("BODY 13 strikes for $damage in $release", async ({ release, damage }) => {
  const { gm, player } = await open({ release });
  await gm.updateActor("Solo", { "system.stats.bt.base": 13 });
  await player.attack("Knife", { dice: { d10: [5] } });
  expect(shots(gm)[0].damage).toBe(damage);
});

test.for([
  { release: "1.0.3", damage: 6 - 4 - 1 },
  { release: "1.1", damage: 18 - 4 - 2 },
])("a pistol at point blank deals $damage in $release", async ({ release, damage }) => {
  const { gm, player } = await open({ release });
  const d6 = release === "1.1" ? [3, 3, 4, 2, 2, 2] : chestShot(2, 2, 2).d6;
  await player.attack("Heavy Pistol", { dialog: { range: "RangePointBlank" }, dice: { d10: [9, 8], d6 } });
  await gm.card().applyAll();
  expect(gm.actor("Booster 1").system.damage).toBe(damage);
});

describe("in 1.1", () => {
  test("full auto fires the rounds that were asked for", async () => {
    const { gm, player } = await open();
    await player.attack("SMG", { dialog: { fullAutoRoundsFired: 3 }, dice: { d10: [9] } });
    expect(gm.card().text).toContain("Rolled 9 +15 = 24 against 15");
    expect(shots(gm)[0].hits).toHaveLength(3);
    expect(rounds(gm, "SMG")).toBe(37);
  });

  test("an implant's armour counts once, with no question", async () => {
    const { gm, player } = await open();
    const CyberWorkType = { Types: ["Armor"], Locations: { Head: 6 } };
    await give(gm, "Booster 1", { name: "Skinweave", type: "cyberware", system: { equipped: true, CyberWorkType } });
    await player.attack("Heavy Pistol", { dice: { d10: [9, 8], d6: [1, 1, 1, 1, 1, 1, 4, 4, 2] } });
    expect(gm.card().text).not.toContain("Skinweave");
    await gm.card().applyAll();
    expect(gm.actor("Booster 1").system.damage).toBe((10 - 6) * 2 - 2);
  });

  test("a cybergun has its dice on the card, and is in the Attack window while it is switched on", async () => {
    const { gm, player } = await open();
    const Weapon = { ...weapon(gm, "Heavy Pistol").system, damage: "2d6+3 AP" };
    const system = { equipped: true, EffectMode: "Activatable", EffectActive: true };
    await give(gm, "Solo", {
      name: "Popup Gun",
      type: "cyberware",
      system: { ...system, CyberWorkType: { Types: ["Weapon"], Weapon } },
    });
    await player.attack("Popup Gun", { dice: { d10: [9] } });
    expect(shots(gm)[0]).toMatchObject({ damage: "2d6+3", values: { skill: 6, situation: 0, piercing: true } });
    expect((await player.open("attack", "Solo")).text).toContain("Popup Gun");
    await player.window("attack").close();
    await change(gm, "Popup Gun", { EffectActive: false });
    expect((await player.open("attack", "Solo")).text).not.toContain("Popup Gun");
  });

  test("a fumble stays the system's, and uses up the aim", async () => {
    const { gm, player } = await open();
    await player.aimAt("Solo", "chest");
    await player.attack("Heavy Pistol", { dice: { d10: [1] } });
    expect(gm.cards).toEqual([]);
    expect(player.page.text).toContain("Fumble");
    expect(gm.icons("Solo")).toEqual([]);
  });

  test("with the fumble table off, a 1 can hit", async () => {
    const { gm, player } = await open();
    await gm.act(() => gm.game.settings.set("cyberpunk2020", "fumbleTableEnabled", false));
    await player.attack("Heavy Pistol", { dice: { d10: [1] } });
    expect(shots(gm)[0].hits[0].location.outcome).toBe("hit");
  });

  test("the card names special ammunition", async () => {
    const { gm, player } = await open();
    const { id } = await give(gm, "Solo", { name: "Hollow Points", type: "ammo", system: { penDamageMult: 1.5 } });
    await change(gm, "Heavy Pistol", { ammoItemId: id });
    await player.attack("Heavy Pistol", { dice: { d10: [9] } });
    expect(gm.card().text).toContain("loaded with Hollow Points");
  });
});

describe("in 1.2 with its automation off", () => {
  async function openManual() {
    const seats = await open({ release: "1.2" });
    await seats.gm.act(() => seats.gm.game.settings.set("cyberpunk2020", "combatAutomation", false));
    return seats;
  }

  test("full auto at two targets stays the system's, with both results", async () => {
    const { gm, player } = await openManual();
    await player.target("Booster 1", "Booster 2");
    await player.attack("SMG");
    expect(gm.cards).toEqual([]);
    expect(player.page.text).toMatch(/Target: Booster 1.*Target: Booster 2/);
  });

  test("ammunition with its own damage stays the system's, and plain ammunition gets a card", async () => {
    const { gm, player } = await openManual();
    const slug = await give(gm, "Solo", { name: "Slug", type: "ammo", system: { damageFormula: "5d6" } });
    await change(gm, "Heavy Pistol", { ammoItemId: slug.id });
    await player.attack("Heavy Pistol", {
      dialog: { fireMode: "SemiAuto" },
      dice: { d10: [9, 8], d6: [2, 2, 2, 2, 2] },
    });
    expect(gm.cards).toEqual([]);
    expect(player.page.texts(".damage-tally")).toEqual(["lLeg Damage 10"]);
    await change(gm, "Slug", { damageFormula: "" });
    await player.attack("Heavy Pistol", { dice: { d10: [9] } });
    expect(gm.cards).toHaveLength(1);
  });

  test("a range that the system measures is the card's", async () => {
    const { gm, player } = await openManual();
    await change(gm, "Heavy Pistol", { range: 5 });
    await player.attack("Heavy Pistol", { dialog: { range: "measured" }, dice: { d10: [9] } });
    expect(gm.card().text).toContain("against 25");
  });
});

describe("armour-piercing rounds", () => {
  test.for([{ damage: "3D6 AP" }, { ap: true }])("%o meets half the stopping power, and deals half", async (system) => {
    const { gm, player } = await open();
    await change(gm, "Heavy Pistol", system);
    await gm.act(() =>
      gm.actor("Booster 1").items.getName("Leathers").update({ "system.coverage.Torso.stoppingPower": 11 }),
    );
    await player.attack("Heavy Pistol", { dice: chestShot(6, 6, 6) });
    await gm.card().applyAll();
    // 18 − 5 is 13, and half of that is 6. The body modifier is 2.
    expect(gm.actor("Booster 1").system.damage).toBe(4);
  });
});

describe("an aim that is kept", () => {
  test.for([
    { mode: "Semi-automatic", bonus: "+6" },
    { mode: "Single shot", bonus: "+9" },
  ])("with $mode is at $bonus from the sheet and from chat", async ({ mode, bonus }) => {
    const { gm, player } = await open();
    const attacks = [
      (dice) => player.attack("Heavy Pistol", { dice }),
      (dice) => player.chat("/r 1d10 # Heavy Pistol attack", dice),
    ];
    for (const [index, attack] of attacks.entries()) {
      const window = await player.open("aim", "Solo");
      await window.set("Fire mode", mode);
      await window.pick("head");
      await window.press("Aim my next attack");
      await attack({ d10: [9, 9, 9] });
      expect(gm.card(index).text).toContain(`Rolled 9 ${bonus} =`);
    }
  });
});

test("a melee difficulty that the GM typed is not the next attack's", async () => {
  const { gm, player } = await open();
  await player.attack("Knife", { dice: { d10: [5] } });
  await gm.card().set("Difficulty", 22);
  await player.chat("/r 1d10+12 # attack", { d10: [5] });
  expect(gm.card().text).toContain("Rolled 5 +12 = 17 against 15");
});

test("the Attack window's Difficulty box follows the range, until one is typed", async () => {
  const { gm, player } = await open();
  const moveTo = (squares) =>
    gm.act(() => gm.token("Booster 1").update({ x: gm.token("Solo").x + squares * gm.game.scenes.active.grid.size }));
  await change(gm, "Heavy Pistol", { range: 6 });
  const window = await player.open("attack", "Solo");
  expect(window.control("Difficulty").value).toBe("25");
  await moveTo(4);
  expect(window.control("Difficulty").value).toBe("30");
  await window.set("Difficulty", 18);
  await moveTo(2);
  expect(window.control("Difficulty").value).toBe("18");
  await window.press("Attack", { d10: [5] });
  expect(gm.card().text).toContain("against 18");
});
