import { describe, expect, test } from "vitest";
import { CORES, openTable } from "../../../support/open-table.js";

const ROUNDS = { formula: "1d4", unit: "rounds" };
const CON_SAVE = { formula: "1d20 + @abilities.con.mod", direction: "over", against: 12 };
const STUN = { threshold: { from: 25 }, save: CON_SAVE, condition: "stunned", duration: ROUNDS };

/** A d6 table whose head, on a 1, has these effects. */
function planWith(effects, head = {}, ruleset = "house") {
  const part = (id, name, region, rolls) => ({ id, name, like: region, region, rolls, aim: -2, multiplier: 1 });
  const parts = [
    { ...part("head", "Head", "head", [1, 1]), effects, ...head },
    part("body", "Body", "chest", [2, 4]),
    part("legs", "Legs", "leg", [5, 6]),
  ];
  return { id: "own-mine", name: "Mine", ruleset, races: [], parts };
}

async function openWith(plan, { settings, ...options } = {}) {
  const { ruleset } = plan;
  const stored = { plans: { version: 1, plans: [plan] }, [`${ruleset}-plan`]: plan.id };
  return openTable({ ruleset, ...options, settings: { ...stored, ...settings } });
}

const hp = (table, name) => table.sheet(name).system.attributes.hp.value;
const rollDamage = (tab, damage, dice) => tab.chat(`/r ${damage} # Longsword - Damage Roll`, dice);
/** The player rolls damage, and the GM takes it off the victim's bar. */
async function strike({ gm, player }, damage, dice, victim = "Orc 1") {
  await rollDamage(player, damage);
  await gm.takeOffBar(victim, damage, dice);
}
const TAKES = { "house-health": "module" };

describe("a damage roll", () => {
  test.for(CORES)("in v%i gets a location and its effect, and the hit points are taken once", async (core) => {
    const { table, gm, player } = await openWith(planWith([STUN]), { core });
    await strike({ gm, player }, 5, { d6: 1 });
    expect(gm.card().text).toMatch(/Fighter → Orc 1 ?Longsword.*Head.*5 damage.*1d20 \+ 1/);
    await gm.card().applyAll({ d20: 10, d4: 3 });
    expect(hp(table, "Orc 1")).toBe(15);
    expect(gm.clocks("Orc 1")).toEqual(["Stunned 18"]);
    expect([...gm.actor("Orc 1").statuses]).toEqual(["stunned"]);

    expect(gm.api.wounds(gm.token("Orc 1").uuid)).toEqual({ head: 5 });
    await gm.card().undo();
    expect(hp(table, "Orc 1")).toBe(15);
    expect(table.conditions("Orc 1")).toEqual([]);
    expect(gm.api.wounds(gm.token("Orc 1").uuid)).toEqual({});
  });

  test("keeps every wound while the game system has yet to take it, and loses them with healing", async () => {
    const { gm, player } = await openWith(planWith([]), { settings: { automation: "automatic" } });
    const wounds = () => gm.api.wounds(gm.token("Orc 1").uuid);
    for (const [damage, d6] of [
      [4, 2],
      [3, 6],
    ]) {
      await rollDamage(player, damage);
      await player.menu().press("Roll hit location", { d6 });
    }
    expect(wounds()).toEqual({ body: 4, legs: 3 });
    expect(gm.card().text).toEqual(expect.stringContaining("3 damage to subtract"));
    for (const value of [16, 13]) await gm.updateActor("Orc 1", { "system.attributes.hp.value": value });
    expect(wounds()).toEqual({ body: 4, legs: 3 });
    await gm.updateActor("Orc 1", { "system.attributes.hp.value": 20 });
    expect(wounds()).toEqual({});
  });

  test("is told from a save that speaks of damage", async () => {
    const { gm, player } = await openTable({ ruleset: "house", settings: TAKES });
    await player.chat("/r 1d20+2 # Concentration save against damage");
    expect(gm.cards).toEqual([]);
    await player.chat("/r 2d6 # Sneak attack damage");
    expect(gm.cards).toHaveLength(1);
  });

  test("is not aimed once the turn of the aim is over", async () => {
    const { gm, player } = await openWith(planWith([]));
    await player.aimAt("Fighter", "head");
    const messages = gm.messages.length;
    await gm.combat("nextTurn");
    expect(gm.icons("Fighter")).toEqual([]);
    expect(gm.messages.length).toEqual(messages);
  });

  test("takes the plan that lists a word of the victim's name", async () => {
    const plans = { version: 1, plans: [{ ...planWith([]), races: ["orc"] }] };
    const { gm, player } = await openTable({ ruleset: "house", settings: { plans } });
    await strike({ gm, player }, 3, { d6: 5 });
    expect(gm.card().text).toContain("1d6 rolled 5: Legs");
  });

  test("brings nothing below the threshold, or on a save that meets its number", async () => {
    const { table, gm, player } = await openWith(planWith([STUN]), { settings: { automation: "automatic" } });
    await strike({ gm, player }, 4, { d6: 1 });
    await strike({ gm, player }, 5, { d6: 1, d20: 11 });
    expect(gm.cards.length).toBe(2);
    expect(table.rolled).toEqual([1, 1, 11]);
    expect(table.conditions("Orc 1")).toEqual([]);
  });

  test("needs its word where the module takes the damage, or the chat message's menu", async () => {
    const { gm, player } = await openTable({ ruleset: "house", settings: TAKES });
    await player.chat("/r 1d20+5 # Longsword - Attack Roll");
    await player.chat("/r 2d6");
    expect(gm.cards).toEqual([]);
    expect(player.menu().buttons).toEqual(["Delete", "Roll hit location"]);
    await player.menu().press("Roll hit location", { d20: 20 });
    expect(gm.card().text).toMatch(/Fighter → Orc 1.*Head/);
  });

  test("lands on each target by itself, and cover stops it", async () => {
    const { table, gm, player } = await openWith(planWith([]), { settings: TAKES });
    await player.target("Orc 1", "Orc 3");
    await rollDamage(player, 6, { d6: [6, 6] });
    await gm.card().applyAll();
    expect(hp(table, "Orc 1")).toBe(14);
    expect(hp(table, "Orc 3")).toBe(20);
  });

  test("lands where it was aimed, once", async () => {
    const { table, gm, player } = await openWith(planWith([]));
    await player.aimAt("Fighter", "head");
    await strike({ gm, player }, 3);
    expect(table.rolled).toEqual([]);
    expect(gm.card().text).toEqual(expect.stringContaining("Aimed at Head, for −2"));
    await strike({ gm, player }, 3, { d6: 5 });
    expect(gm.card().text).toContain("1d6 rolled 5: Legs");
  });

  test("can be bumped by as many rows as the GM allows", async () => {
    const { gm, player } = await openWith(planWith([STUN]), { settings: { "house-bump": 1 } });
    await strike({ gm, player }, 3, { d6: 1 });
    expect(player.bump.parts.toSorted()).toEqual(["body", "head"]);
    expect(player.bump.text).toContain("Stunned (25% of the maximum, save)");
  });
});

describe("hit points that the module takes", () => {
  test("are multiplied, stop at 0, and come back with Undo only as far as they fell", async () => {
    const { table, gm, player } = await openWith(planWith([], { multiplier: 1.5 }), { settings: TAKES });
    for (const left of [7, 0, 0]) {
      await rollDamage(player, 9, { d6: 1 });
      await gm.card().applyAll();
      expect(hp(table, "Orc 1")).toBe(left);
    }
    for (const [index, left] of [
      [2, 0],
      [1, 7],
      [0, 20],
    ]) {
      await gm.card(index).undo();
      expect(hp(table, "Orc 1")).toBe(left);
    }
  });

  test("are hurt and healed, up to the bar's maximum", async () => {
    const { table, gm } = await openTable({ ruleset: "house", settings: TAKES });
    await gm.hurt(["Fighter"], { damage: 7, part: "body" });
    await gm.card().applyAll();
    expect(hp(table, "Fighter")).toBe(23);
    await gm.heal(["Fighter"], { amount: "50" });
    expect(hp(table, "Fighter")).toBe(30);
  });

  test.for([
    ["starfrontiers", "Thug 1", { stamina: { current: 40, value: 45 } }],
    ["star-frontiers", "Thug 1", { stamina: { value: 40, max: 45 } }],
    ["cyberpunk2020", "Booster 1", { damage: 5 }],
  ])("in %s are the sheet's health, whatever its usual bar shows", async ([system, victim, left]) => {
    const { table, gm } = await openTable({ system, ruleset: "house", settings: TAKES });
    await gm.hurt([victim], { damage: 5, part: "body" });
    await gm.card().applyAll();
    expect(table.sheet(victim).system).toMatchObject(left);
  });

  test("in foe-rpg are asked for, and are not the action points of its bar", async () => {
    const { gm } = await openTable({ system: "foe-rpg", ruleset: "house", settings: TAKES });
    await gm.hurt(["Raider 1"], { damage: 5, part: "body" });
    expect(gm.card().controls).toContain("Maximum hit points");
  });

  test("are at a mapped path in place of the bar", async () => {
    const paths = { version: 1, paths: { hp: "system.attributes.ac.value" } };
    const { table, gm, player } = await openWith(planWith([]), { settings: { ...TAKES, paths } });
    await rollDamage(player, 3);
    await gm.card().applyAll();
    expect(table.sheet("Orc 1").system.attributes).toMatchObject({ hp: { value: 20 }, ac: { value: 10 } });
  });
});

describe("a part's effect", () => {
  test("is skipped if the victim lacks a value of its save", async () => {
    const { table, gm, player } = await openWith(planWith([STUN]));
    await strike({ gm, player }, 15, { d6: 1 }, "Golem");
    expect(gm.card().text).toContain("The target has no number at @abilities.con.mod.");
    expect(table.conditions("Golem")).toEqual([]);
    expect(gm.api.wounds(gm.token("Golem").uuid)).toEqual({ head: 15 });
  });

  test("can be a status of the game system or the GM's own, whose words stay text", async () => {
    const own = { threshold: { points: 1 }, condition: "own:<b>Ringing</b>", icon: "icons/svg/blood.svg" };
    const poisoned = {
      threshold: { points: 1 },
      condition: "status:poisoned",
      duration: { formula: "1", unit: "rounds" },
    };
    const { gm, player } = await openWith(planWith([own, poisoned], { note: "<i>Helmet</i> off" }));
    await strike({ gm, player }, 1, { d6: 1 });
    expect(gm.card().text).toMatch(/<b>Ringing<\/b>.*<i>Helmet<\/i> off/);
    const effects = () =>
      gm
        .actor("Orc 1")
        .effects.map(({ name, img }) => [name, img])
        .sort();
    expect(effects()).toEqual([
      ["<b>Ringing</b>", "icons/svg/blood.svg"],
      ["Poisoned", "icons/svg/poison.svg"],
    ]);
    expect(gm.actor("Orc 1").statuses.has("poisoned")).toBe(true);
    await gm.combat("nextTurn", 2);
    expect(gm.icons("Orc 1")).toEqual(["<b>Ringing</b>"]);
  });

  test("shares the effect of a status that was set by hand, which outlasts it", async () => {
    const duration = { formula: "1", unit: "rounds" };
    const { gm, player } = await openWith(
      planWith([{ threshold: { points: 1 }, condition: "status:poisoned", duration }]),
    );
    await gm.act(() => gm.actor("Orc 1").toggleStatusEffect("poisoned"));
    await strike({ gm, player }, 1, { d6: 1 });
    expect(gm.icons("Orc 1")).toEqual(["Poisoned"]);
    await gm.combat("nextTurn", 2);
    expect(gm.icons("Orc 1")).toEqual(["Poisoned"]);
    expect(gm.notice("ended").isShown).toBe(false);
  });

  test("that is a certain death leaves no room for the others", async () => {
    const { table, gm, player } = await openWith(planWith([STUN, { threshold: { from: 50 }, condition: "dead" }]));
    await strike({ gm, player }, 10, { d6: 1 });
    expect(table.conditions("Orc 1")).toEqual(["dead"]);
    expect(gm.defeated).toEqual(["Orc 1"]);
  });

  test.for([
    ["star-frontiers", "Thug 1"],
    ["fuzion", "Booster 1"],
    ["equestria", "Raider 1"],
  ])("works in a plan for %s, with its own dice", async ([ruleset, victim]) => {
    const save = { formula: "1d8", direction: "under", against: 4 };
    const effect = { threshold: { points: 1 }, save, condition: "own:Rattled" };
    const plan = { ...planWith([], {}, ruleset), races: ["human", "earth pony"] };
    Object.assign(plan.parts[2], { effects: [effect], like: ruleset === "equestria" ? "hindleg" : "leg" });
    const { table, gm } = await openWith(plan);
    await gm.hurt([victim], { damage: 20, part: "legs" });
    await gm.card().applyAll({ d8: 5 });
    expect(table.conditions(victim)).toContain("own:Rattled");
    await gm.card().undo();
    expect(table.conditions(victim)).toEqual([]);
  });
});

test("an unknown game system plays with no set-up, and the welcome card says how", async () => {
  const { gm, player } = await openTable({ system: "d20", settings: { welcomed: false } });
  expect(gm.notice("is ready").text).toContain("When a token's bar drops");
  await strike({ gm, player }, 5, { d20: 20 });
  expect(gm.card().text).toMatch(/Head.*Stunned/);
});
