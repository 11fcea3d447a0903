import { describe, expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

const weaponOn = (table) =>
  table
    .flagged("card")
    .map(({ data: { shots } }) => [shots[0].weapon, shots[0].damage])
    .at(-1);

describe.for(["R", "M"])("a chance that the system's card (%s) caps", (cards) => {
  test("at 100 counts in full for an aimed shot", async () => {
    const { gm, player } = await openTable({ cards });
    await player.aimAt("Rook", "right-hand");
    await player.attack("Laser Pistol", { modifier: 60, dice: { d100: 93 } });
    expect(gm.card().text).toMatch(/Right hand.*Rolled 93 against 110/);
  });

  test("at 0 counts in full for a steady aim", async () => {
    const { gm, player } = await openTable({ cards });
    const aim = await player.open("aim", "Rook");
    await aim.set("Steady aim", true);
    await aim.press("Aim my next attack");
    await player.attack("Laser Pistol", { modifier: -90, dice: { d100: 12 } });
    expect(gm.card().text).toMatch(/Miss.*Rolled 12 against -15/);
  });
});

test("a club can be aimed at a leg behind a wall", async () => {
  const { gm, player } = await openTable();
  await gm.takeCover("Thug 1", "Low wall");
  const aim = await player.open("aim", "Rook");
  await aim.set("Weapon", "Club");
  await aim.pick("left-leg");
  await aim.press("Aim my next attack");
  await player.attack("Club", { dice: { d100: 6 } });
  expect(player.warnings).toEqual([]);
  expect(gm.card().headline).toBe("Left leg");
});

describe("a plain roll", () => {
  test("says that its modifier is not counted, unless it is", async () => {
    const { gm, player } = await openTable({ system: "worldbuilding" });
    await player.chat("/r 1d100-20 # attack", { d100: 35 });
    for (const tab of [gm, player]) expect(tab.card().text).toContain("The modifier in “1d100 - 20” is not counted");
    await gm.setSetting("ruleset", "fuzion");
    await player.chat("/r 1d10+12 # attack", { d10: 5 });
    expect(gm.card().text).toContain("17");
    expect(gm.card().text).not.toContain("The modifier in");
  });

  test.for([
    ["spot the attacker", 0],
    ["dodge the counterattack", 0],
    ["Attack!", 1],
    ["Rook attacks", 1],
  ])("with the flavour “%s” makes %i cards", async ([flavor, count]) => {
    const { gm, player } = await openTable();
    await player.chat(`/r 1d100cs<=55 # ${flavor}`, { d100: 15 });
    expect(gm.cards).toHaveLength(count);
  });

  test("uses the weapon with the longest name that it mentions", async () => {
    const { table, gm, player } = await openTable();
    const pistol = gm.actor("Rook").items.getName("Auto Pistol").toObject();
    await gm.act(() => gm.actor("Rook").createEmbeddedDocuments("Item", [{ ...pistol, name: "Heavy Laser Pistol" }]));
    await player.chat("/r 1d100cs<=55 # attack with Heavy Laser Pistol", { d100: 15 });
    expect(weaponOn(table)).toEqual(["Heavy Laser Pistol", "1d10"]);
  });

  test("that names another weapon does not get the dice of the last", async () => {
    const { table, gm, player } = await openTable({ system: "worldbuilding" });
    const roll = (flavor) => player.chat(`/r 1d100cs<=55 # ${flavor}`, { d100: 15 });
    await roll("Laser attack");
    await gm.card().set("Damage dice", "5d10");
    await roll("attack with my laser");
    expect(weaponOn(table)).toEqual(["Laser", "5d10"]);
    await roll("Knife attack");
    expect(gm.card().text).toMatch(/Knife.*What damage does it deal/);
    await gm.card().set("Skill level", 0);
    await roll("attack");
    expect(weaponOn(table)).toEqual(["Knife", undefined]);
  });
});

test("with no GM a bad formula is refused at once, and the waiting list says what each attack was", async () => {
  const { table, gm: first, player } = await openTable();
  await table.leave(first);
  const attack = await player.open("attack", "Rook");
  await attack.set("Damage dice", "2x10");
  await attack.press("Attack");
  expect(player.warnings).toEqual(["“2x10” is not a formula that can be rolled."]);
  expect(player.messages).toEqual([]);
  await attack.fill({ Weapon: "Club" });
  await attack.press("Attack");
  await player.attack("Laser Pistol", { dice: { d100: 15 } });
  const gm = await table.join("gm");
  expect(gm.notice("Attacks made without a GM").text).toMatch(
    /Club at Thug 1: not rolled yet.*Laser Pistol at Thug 1: rolled 15, a hit/,
  );
});
