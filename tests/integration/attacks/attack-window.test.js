import { describe, expect, test } from "vitest";
import { CORES, openTable } from "../../support/open-table.js";

describe("the Attack window", () => {
  test("rolls for eight thugs with one press, on one card that one press applies", async () => {
    const { table, gm } = await openTable();
    const attack = await gm.open("attack", ...[1, 2, 3, 4, 5, 6, 7, 8].map((number) => `Thug ${number}`));
    expect(attack.text).toContain("Thug × 8");
    await attack.set("Rook", true);
    await attack.press("All 8 attack", { d100: [15, 99, 15, 99, 15, 99, 15, 99], d10: [1, 2, 3, 4], d2: 1 });
    expect(gm.cards).toHaveLength(1);
    expect(gm.card().texts("details.hitloc-hit")).toHaveLength(8);
    expect(gm.bump.isShown).toBe(false);
    await gm.card().applyAll();
    expect(table.stamina("Rook")).toBe(45);
    await gm.card().undo();
    expect(table.stamina("Rook")).toBe(55);
  });

  test("fills itself from the sheet, and a burst takes several targets", async () => {
    const { table, gm, player } = await openTable({ cards: "M" });
    await player.target("Thug 1", "Thug 2");
    const attack = await player.open("attack", "Rook");
    expect(attack.control("Chance to hit").value).toBe("60");
    expect(attack.control("Damage dice").value).toBe("2d10");
    await attack.press("Attack");
    expect(player.warnings).toEqual(["This attack has 2 targets, but may have at most 1."]);

    await attack.set("Weapon", "Auto Pistol (burst)");
    await attack.press("Attack", { d100: 55, d10: [2, 2, 2, 2, 2, 2] });
    await player.bump.pick("left-arm");
    await player.bump.pick("left-arm");
    await gm.card().applyAll();
    expect(table.stamina("Thug 1")).toBe(39);
    expect(table.stamina("Thug 2")).toBe(39);
  });

  test.for([
    ["star-frontiers", true, "Rook"],
    ["fuzion", false, "Solo"],
  ])("says that the parts' chances overlap only where they do: in %s, %s", async ([ruleset, isSaid, attacker]) => {
    const { player } = await openTable({ ruleset });
    const { text } = await player.open("attack", attacker);
    expect(text).toContain("Unaimed, the attack hits");
    expect(text.includes("can count for several parts")).toBe(isSaid);
  });

  test("keeps what is typed for one copy for the next, and a broken formula rolls nothing", async () => {
    const { table, gm } = await openTable({ system: "worldbuilding" });
    const attack = await gm.open("attack", "Thug 1");
    await attack.fill({ Name: "Pipe", "Damage dice": "2dd", "Chance to hit": 44, Rook: true });
    await attack.press("Attack");
    expect(gm.warnings).toEqual(["“2dd” is not a formula that can be rolled."]);
    expect(table.rolled).toEqual([]);
    await attack.set("Damage dice", "2d10");
    await attack.press("Attack");

    await gm.open("attack", "Thug 2");
    expect(attack.control("Name").value).toBe("Pipe");
    expect(attack.control("Chance to hit").value).toBe("44");
  });

  test("says that a typed attack passed armour by, until its kind of damage is known, and opens again as it was", async () => {
    const { gm } = await openTable({ cards: "N" });
    await gm.target("Guard");
    const attack = await gm.open("attack", "Thug 1");
    expect(attack.controls).not.toContain("Burst");
    await attack.fill({ Weapon: "Other…", Name: "Pipe", "Damage dice": "10", "Chance to hit": 50 });
    await attack.press("Attack", { d100: 15 });
    expect(gm.card().text).toContain("Armour is not counted");
    await gm.card().set("Damage type", "Bullets and blows");
    expect(gm.card().text).toContain("Skeinsuit stops 5");
    expect(gm.card().text).not.toContain("not counted");

    await gm.wound("Rook", "chest", 1);
    await gm.open("attack", "Thug 1");
    expect(attack.control("Damage dice").value).toBe("10");
  });

  test("leaves the dead out of a gang's attack", async () => {
    const { gm } = await openTable();
    await gm.wound("Thug 1", "chest", 99);
    await gm.card().applyAll();
    const attack = await gm.open("attack", "Thug 2", "Thug 1", "Thug 4");
    expect(attack.text).toContain("Thug 1 is left out: Dead");
    expect(attack.offers("All 2 attack")).toBe(true);
  });
});

test("the GM's attackers bump to the most dangerous part, or ask when the setting says so", async () => {
  const { gm } = await openTable();
  const values = { chance: 90, skill: 2 };
  const shot = { attacker: "Thug 1", targets: ["Rook"], damage: "1", values, dice: { d100: 25 } };
  await gm.declare(shot);
  expect(gm.card().headline).toBe("Head");
  await gm.setSetting("gmBump", "ask");
  await gm.declare(shot);
  await gm.bump.pick("right-arm");
  expect(gm.card().headline).toBe("Right arm");
});

describe("a plain roll", () => {
  test.for(CORES)("of any d100 can be resolved as an attack, once (v%i)", async (core) => {
    const { gm, player } = await openTable({ core, system: "worldbuilding" });
    await player.chat("/r 1d100", { d100: 35 });
    await player.menu(0).press("Use as an attack roll");
    await gm.card().set("Chance to hit", 35);
    expect(player.card().text).toMatch(/Rook → Thug 1.*Abdomen/);
    player.menu(0);
    expect(player.page.offers("Use as an attack roll")).toBe(false);
  });

  test("that says attack is noticed when its roller has a target, and its damage is asked for once", async () => {
    const { gm, player } = await openTable({ system: "worldbuilding" });
    await player.chat("/r 1d100cs<=55 # Climbing", { d100: 15 });
    await player.chat("/r 2d10 # attack damage");
    expect(gm.cards).toEqual([]);
    await player.chat("/r 1d100cs<=55 # Laser ATTACK", { d100: 15 });
    expect(gm.card().text).toMatch(/Chest.*Rolled 15 against 55/);
    await gm.card().set("Damage dice", "2d10");

    await gm.setSetting("attackWord", "Angriff");
    await player.chat("/r 1d100cs<=55 # attack", { d100: 15 });
    await player.chat("/r 1d100cs<=55 # angriff", { d100: 55 });
    expect(gm.card().text).toContain("Right hand");
    expect(gm.card().text).not.toContain("What damage");
    await player.target();
    await player.chat("/r 1d100cs<=55 # angriff", { d100: 15 });
    expect(gm.cards).toHaveLength(2);
  });

  test("has the skill that was corrected on the last one's card", async () => {
    const { gm, player } = await openTable({ system: "worldbuilding" });
    await player.chat("/r 1d100cs<=55 # attack", { d100: 15 });
    await gm.card().set("Skill level", 1);
    await player.bump.pick("head");
    await player.chat("/r 1d100cs<=55 # attack", { d100: 35 });
    expect(player.bump.text).toContain("Right arm");
  });
});

test("with no target, or a deleted one, the GM picks one and nothing is lost", async () => {
  const { table, gm, player } = await openTable();
  await player.target();
  await player.attack("Laser Pistol", { dice: { d100: 52, d10: [2, 1] } });
  await gm.card().set("Target", "Thug 4");
  await player.bump.pick("left-arm");
  await gm.act(() => gm.token("Thug 4").delete());
  expect(gm.card().text).toContain("its token is gone");
  await gm.card().set("Target", "Thug 5");
  await gm.card().applyAll();
  expect(gm.card().headline).toBe("Left arm");
  expect(table.stamina("Thug 5")).toBe(42);
});

test.for([
  ["are slow", { dice3d: "slow" }, 1400, 1600],
  ["are never heard of again", { dice3d: "hang" }, 3900, 4100],
  ["only the player has", { tabs: { player: { dice3d: "slow" } } }, 1400, 1600],
])("the card and the bump wait for 3D dice that %s", async ([, options, tumblingMs, shownMs]) => {
  const { table, player } = await openTable({ cards: "N", ...options });
  table.hub.dice.force({ d100: 52 });
  void player.attackFromSheet("Rook", "Laser Pistol", ["Thug 1"]);
  await table.clock.run(tumblingMs);
  expect(player.messages[0]).toContain("Laser Pistol");
  expect(player.page.texts(".hitloc")).toEqual([]);
  await table.clock.run(shownMs - tumblingMs);
  expect(player.bump.isShown).toBe(true);
  expect(player.card().text).toContain("Rolled 52");
});

test("under another ruleset the system's attack is left alone, and its weapons are not offered", async () => {
  const { table, player } = await openTable({ system: "star-frontiers", settings: { ruleset: "fuzion" } });
  table.hub.dice.force({ d100: 99 });
  await table.after(player.attackFromSheet("Rook", "Laser Pistol", ["Thug 1"]));
  expect(table.hub.store.ids("ChatMessage")).toHaveLength(1);
  expect(table.flagged("stamp")).toEqual([]);

  player.client.canvas.tokens.get(player.token("Rook").id).control();
  await table.after(player.api.open("attack"));
  expect(player.window("attack").text).toContain("Difficulty");
  expect(player.window("attack").text).not.toContain("Laser Pistol");
});
