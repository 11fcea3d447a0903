import { describe, expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

test("only the copy that was shot changes, whatever the GM views and selects", async () => {
  const { table, gm, player } = await openTable();
  await player.target("Thug 3");
  await player.attack("Laser Pistol", { dice: { d100: 15, d10: [2, 2] } });
  await player.bump.pick("chest");
  await gm.select("Rook");
  await gm.act(() => gm.game.scenes.contents[1].view());
  await gm.card().applyAll();
  expect(["Thug 1", "Thug 2", "Thug 3", "Rook"].map((name) => table.stamina(name))).toEqual([45, 45, 41, 55]);
  expect(gm.game.actors.getName("Thug").system.stamina.value).toBe(45);
});

test("each waiting card is applied against the Stamina of that moment", async () => {
  const { gm } = await openTable();
  await gm.setStamina("Thug 1", 25);
  await gm.wound("Thug 1", "chest", 20);
  await gm.wound("Thug 1", "chest", 20);
  await gm.card(0).applyAll();
  expect(gm.card().text).toContain("Dead");
  await gm.setStamina("Thug 1", 40);
  await gm.card().applyAll();
  expect(gm.cards).toEqual([expect.stringContaining("25 → 5"), expect.stringContaining("40 → 20")]);
  expect(gm.icons("Thug 1")).toEqual([]);
});

test("five clicks on a slow Apply are answered at once and applied once", async () => {
  const { table, gm } = await openTable();
  await gm.wound("Thug 1", "chest", 10);
  table.hub.latency = 2000;
  const button = gm.card().button("Apply all");
  for (let click = 0; click < 5; click++) {
    button.click();
    expect(button.ariaBusy).toBe("true");
  }
  await table.settle();
  expect(table.stamina("Thug 1")).toBe(35);
});

test("one command applies every waiting hit in order, and says what it had to leave", async () => {
  const { table, gm, player } = await openTable();
  await gm.wound("Thug 1", "chest", 20);
  await gm.wound("Thug 1", "left-arm", 30);
  await gm.wound("Thug 2", "chest", 5);
  await gm.card().press("Dismiss");
  await player.attack("Laser Pistol", { dice: { d100: 52 } });
  await gm.command("applyWaiting");
  expect(table.stamina("Thug 1")).toBe(1);
  expect(table.stamina("Thug 2")).toBe(45);
  expect(gm.warnings).toEqual([expect.stringContaining("1 hit still waits for Player to pick the part")]);
});

test("the command asks before it applies a hit from an earlier fight", async () => {
  const { table, gm } = await openTable();
  await gm.wound("Rook", "chest", 5);
  await gm.combat("delete");
  await gm.command("applyWaiting");
  await gm.dialog.press("No");
  expect(table.stamina("Rook")).toBe(55);
  await gm.command("applyWaiting");
  await gm.dialog.press("Yes");
  expect(gm.notices).toContainEqual(expect.stringContaining("1 hit was applied"));
  expect(table.stamina("Rook")).toBe(50);
});

test("when automatic, a hit is applied as soon as it is bumped, and stays undone", async () => {
  const { table, gm, player } = await openTable({ settings: { automation: "automatic" } });
  await player.attack("Laser Pistol", { dice: { d100: [6, 99], d10: [4, 4] } });
  await player.bump.pick("head");
  expect(table.stamina("Thug 1")).toBe(37);
  expect(gm.clocks("Thug 1")).toEqual(["Dazed 6"]);
  await gm.card().undo();
  await gm.card().set(/^Damage \(/, 2);
  expect(table.stamina("Thug 1")).toBe(45);
});

test("saves can be left to the victim's player, but not an NPC's", async () => {
  const { gm, player } = await openTable({ settings: { saves: "player" } });
  await gm.wound("Rook", "right-leg", 6);
  expect(player.card().offers(/^Prone/)).toBe(false);
  await gm.card().applyAll();
  expect(gm.card().text).toContain("Its player rolls this save");
  expect(gm.card().offers("Apply all")).toBe(false);
  await player.card().press(/^Prone/, { d100: 99 });
  expect(gm.icons("Rook")).toEqual(["Prone"]);

  await gm.wound("Thug 1", "right-leg", 6);
  await gm.card().applyAll({ d100: 99 });
  expect(gm.icons("Thug 1")).toEqual(["Prone"]);
});

describe("on any sheet", () => {
  test("a missing number is asked for once, and remembered for every copy", async () => {
    const { gm } = await openTable({ system: "worldbuilding" });
    await gm.wound("Thug 1", "right-hand", 6);
    await gm.card().fill({ "Maximum Stamina": 45, DEX: 50 });
    await gm.card().press("Remember");
    await gm.card().applyAll();
    await gm.wound("Thug 2", "right-hand", 7);
    expect(gm.card().text).toContain("45 → 38");
    expect(gm.card().text).toContain("Save: roll 50 or less (DEX)");
    expect(gm.game.actors.getName("Thug").flags["hit-locations"].numbers).toEqual({ maxStamina: 45, dex: 50 });
    expect(gm.actor("Thug 1").flags["hit-locations"].numbers.stamina).toBe(39);
  });

  test("a value that is not a number names the actor and the path, and nothing is written", async () => {
    const paths = { version: 1, paths: { stamina: "system.props.stamina", maxStamina: "system.props.maxStamina" } };
    const { gm } = await openTable({ system: "custom-system-builder", settings: { paths } });
    await gm.wound("Rook", "chest", 6);
    await gm.updateActor("Rook", { "system.props.stamina": "plenty" });
    expect(gm.card().text).toContain('Rook has "plenty" at system.props.stamina');
    await gm.command("applyWaiting");
    expect(gm.actor("Rook").system.props.stamina).toBe("plenty");
  });
});

describe("in the starfrontiers system", () => {
  const stamina = (gm, name) => ({ ...gm.actor(name).system.stamina });

  test("damage that it left to a button is taken once, from the current Stamina", async () => {
    const { gm, player } = await openTable({ system: "starfrontiers" });
    await player.target("Guard");
    const before = stamina(gm, "Guard");
    await player.attack("Laser Pistol", { dice: { d100: 15, d10: [5, 5] } });
    await player.bump.pick("chest");
    expect(gm.page.texts(".sf-apply-damage")).toEqual([]);
    await gm.card().applyAll();
    expect(stamina(gm, "Guard")).toMatchObject({ value: before.value, current: before.current - 7 });
  });

  test("damage that it took itself is not taken again, and a limb's last point is given back", async () => {
    const { gm } = await openTable({ system: "starfrontiers" });
    await gm.updateActor("Thug 1", { "system.stamina.current": 8 });
    await gm.select("Rook");
    await gm.target("Thug 1");
    await gm.attack("Laser Pistol", { dice: { d100: 15, d10: [5, 5] } });
    expect(stamina(gm, "Thug 1").current).toBe(0);
    await gm.card().set("Part", "Left arm");
    expect(gm.card().text).toMatch(/8 → 1.*had already subtracted 8/);
    await gm.card().applyAll();
    expect(stamina(gm, "Thug 1").current).toBe(1);
    expect(gm.icons("Thug 1")).toEqual([]);
    await gm.card().undo();
    expect(stamina(gm, "Thug 1").current).toBe(8);
  });
});
