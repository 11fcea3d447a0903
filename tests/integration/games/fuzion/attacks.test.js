import { expect, test } from "vitest";
import { CORES, openTable } from "../../../support/open-table.js";

const FUZION = { ruleset: "fuzion" };

/** Lets the Solo's first weapon fire bursts. */
const automatic = (gm) =>
  gm.act(() =>
    gm
      .actor("Solo")
      .items.find(({ type }) => type === "weapon")
      .update({ "system.attackType": "Auto", "system.rof": 20 }),
  );

test("a called burst rolls COOL, spreads its bullets, and goes onto the damage track with one press", async () => {
  const { gm, player } = await openTable(FUZION);
  await automatic(gm);
  const aim = await player.open("aim", "Solo");
  await aim.set("Difficulty", 15);
  // COOL 8 passes on 4 to 10, REF 9 + Handgun 6 − 6 meets 15 on 6 to 10, and a failed COOL roll may still find the head, except on a fumble.
  expect(aim.within('button[data-part="head"]').text).toContain("36.3%");
  await aim.pick("head");
  await aim.set("Fire mode", "Three-round burst");
  await aim.press("Attack", { d10: [4, 6], d3: 3, d2: 2, d6: [4, 4, 4, 3, 3, 4, 1, 1, 1, 3, 3, 2, 4, 4, 4] });
  expect(gm.card().texts("details.hitloc-hit summary strong")).toEqual(["Head", "Stomach", "Chest"]);
  await gm.card().applyAll();
  // Head 3 × 2, stomach (8 − 4) × 1.5 and chest 12 − 4, each less a body modifier of 2.
  expect(gm.actor("Booster 1").system.damage).toBe(4 + 4 + 6);
  expect(gm.card().text).toContain("Damage +6");
  await gm.card().undo();
  expect(gm.actor("Booster 1").system.damage).toBe(0);
});

test("full auto makes no called shot: the window says so, and a macro is refused and keeps the aim", async () => {
  const { gm, player } = await openTable(FUZION);
  await automatic(gm);
  await player.aimAt("Solo", "head");
  const attack = await player.open("attack", "Solo");
  await attack.set("Fire mode", "Full auto");
  expect(attack.parts).toEqual([]);
  expect(attack.text).toEqual(expect.stringContaining("so it is unaimed"));
  await expect(player.declare({ attacker: "Solo", targets: ["Booster 1"], values: { fire: "auto" } })).rejects.toThrow(
    /full auto/i,
  );
  expect(gm.cards).toEqual([]);
  expect(gm.icons("Solo")).toEqual(["Aiming: Head"]);
});

test("cover stops a bullet, or takes its stopping power off", async () => {
  const { gm, player } = await openTable(FUZION);
  await gm.takeCover("Booster 1", "High wall");
  const dice = { d10: 5, d6: [3, 3, 4] };
  await player.declare({ attacker: "Solo", targets: ["Booster 1"], weapon: "Heavy Pistol", damage: "20", dice });
  expect(gm.card().text).toContain("Stopped by cover");
  await gm.card().set("Cover's stopping power", 10);
  await gm.card().applyAll();
  expect(gm.actor("Booster 1").system.damage).toBe(20 - 10 - 4 - 2);
});

test.for(CORES)(
  "with sheet attacks off the system's cards are left alone, and a plain roll can be resolved (v%i)",
  async (core) => {
    const { gm, player } = await openTable({ ...FUZION, core, settings: { sheetAttacks: false } });
    await player.attack("Heavy Pistol", { dice: { d10: 9 } });
    await player.attack("Knife");
    expect(gm.cards).toEqual([]);
    await player.chat("/r 1d10+12", { d10: 3 });
    await player.menu().press("Use as an attack roll", { d6: [1, 1, 1] });
    expect(gm.card().headline).toBe("Head");
  },
);

test("changing the ruleset leaves earlier cards and conditions working", async () => {
  const { gm } = await openTable();
  await gm.wound("Thug 1", "head", 6);
  await gm.wound("Thug 2", "chest", 45);
  await gm.card().applyAll({ d100: 1 });
  await gm.setSetting("ruleset", "fuzion");
  await gm.card(0).applyAll({ d100: 99 });
  expect(gm.clocks("Thug 1")).toEqual(["Dazed 6"]);
  await gm.combat("nextRound");
  expect(gm.icons("Thug 1")).toEqual([]);
  expect(gm.icons("Thug 2")).toEqual(["Unconscious"]);
  await gm.card().undo();
  expect(gm.icons("Thug 2")).toEqual([]);
});
