import { describe, expect, test } from "vitest";
import { bundleModule } from "../../support/bundle.js";
import { RequestTable } from "../../support/request-table.js";
import { openTable } from "../../support/open-table.js";

const wear = (gm, name, suit) => gm.updateActor(name, { "system.defenses.suit": suit });
const addItem = (gm, name, item) => gm.act(() => gm.actor(name).createEmbeddedDocuments("Item", [item]));

/** Rook hits a chest: the laser rolls two dice, and the pistol one. */
async function shoot({ player }, victim, weapon, ...d10) {
  await player.target(victim);
  await player.attack(weapon, { dice: { d100: 15, d10 } });
  await player.bump.pick("chest");
}

describe("armour that the sheet does not explain", () => {
  test("is asked about once, and the answer holds for every wearer until the GM changes it", async () => {
    const seats = await openTable();
    const { table, gm, player } = seats;
    await wear(gm, "Thug 1", "<b>Plate</b>");
    await wear(gm, "Thug 2", "<b>plate</b>");
    await shoot(seats, "Thug 1", "Auto Pistol", 4);
    expect(gm.card().text).toContain("How much damage does <b>Plate</b> stop?");
    expect(player.card().text).not.toContain("Plate");
    await gm.card().fill({ Stops: "Half", Against: "Bullets and blows" });
    await gm.card().press("Remember");
    expect(gm.card().text).toContain("<b>Plate</b> stops 2");
    await gm.card().applyAll();
    expect(table.stamina("Thug 1")).toBe(43);

    await shoot(seats, "Thug 2", "Laser Pistol", 2, 2);
    expect(gm.card().text).not.toMatch(/not counted until|stops 2/);
    await gm.card().fill({ Stops: "Points", Points: 3, Against: "Laser" });
    await gm.card().press("Remember");
    await gm.card().applyAll();
    expect(table.stamina("Thug 2")).toBe(44);
  });

  test("needs its points, and may stop nothing, which can be said after the hit is applied", async () => {
    const seats = await openTable();
    const { gm } = seats;
    await wear(gm, "Thug 1", "Tuxedo");
    await shoot(seats, "Thug 1", "Auto Pistol", 4);
    await gm.card().applyAll();
    await gm.card().press("Remember");
    expect(gm.warnings).toEqual([expect.stringContaining("Enter how many points Tuxedo stops.")]);
    await gm.card().set("Stops", "Nothing");
    await gm.card().press("Remember");
    expect(gm.card().text).not.toContain("Tuxedo");
  });

  test.each([
    ["fuzion", "chest", { maxHits: 40 }],
    ["equestria", "torso", { endurance: 5, damagePerWound: 10 }],
  ])("counts under the %s rules too", async (ruleset, part, value) => {
    const table = await RequestTable.start(await bundleModule(), { cards: "R", settings: { ruleset } });
    const { actor } = table.uuids("Thug 1");
    await table.after(table.gm.actor("Thug 1").update({ "system.defenses.suit": "Plate" }));
    await table.do({ action: "numbers", actor, ruleset, value });
    const { card } = await table.hit("Rook", "Thug 1", part, 9);
    await table.do({ action: "armour", name: "Plate", value: { share: "points", points: 6 } });
    await table.do({ action: "apply", card });
    expect(table.card(card).shots[0].hits[0].wound.injury).toMatchObject({
      damage: 3,
      layers: [{ name: "Plate", absorbed: 6 }],
    });
  });
});

test("an albedo suit with no field for wear is spent after 100 points, and Undo mends it", async () => {
  const { table, gm } = await openTable();
  await wear(gm, "Thug 1", "Albedo Suit");
  const laser = async (damage) => {
    const values = { chance: 95, skill: 0, damageKind: "albedo" };
    await gm.declare({ attacker: "Thug 3", targets: ["Thug 1"], values, damage: String(damage), dice: { d100: 15 } });
    await gm.card().applyAll();
    return table.stamina("Thug 1");
  };
  expect(await laser(98)).toBe(45);
  expect(await laser(5)).toBe(42);
  expect(await laser(4)).toBe(38);
  await gm.card(1).undo();
  expect(await laser(3)).toBe(40);
});

test("a screen with no power source runs on its own capacity", async () => {
  const seats = await openTable({ cards: "M" });
  const { table, gm } = seats;
  const system = {
    carryState: "carried",
    screenType: "inertia",
    reduction: "half",
    capacity: 3,
    seuPerHit: 2,
    active: true,
  };
  await addItem(gm, "Thug 1", { name: "Field", type: "screen", system });
  await gm.updateActor("Thug 1", { "system.defenses.screen": gm.actor("Thug 1").items.getName("Field").id });
  await shoot(seats, "Thug 1", "Auto Pistol", 4);
  await gm.card().applyAll();
  expect(table.stamina("Thug 1")).toBe(43);
  await shoot(seats, "Thug 1", "Auto Pistol", 4);
  expect(gm.card().text).toContain("Too little power");
});

test("automatic mode waits for the GM's word on unread armour, and then goes on", async () => {
  const { table, gm } = await openTable({ settings: { automation: "automatic" } });
  await wear(gm, "Thug 1", "Plate");
  await gm.wound("Thug 1", "chest", 8);
  expect(table.stamina("Thug 1")).toBe(45);
  await gm.card().fill({ Stops: "Half" });
  await gm.card().press("Remember");
  expect(table.stamina("Thug 1")).toBe(41);
});
