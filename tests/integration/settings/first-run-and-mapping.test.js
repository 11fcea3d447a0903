import { describe, expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

test("the first run gives the GM one card, whose choices are the settings", async () => {
  const { table, gm, player } = await openTable({ settings: { welcomed: false } });
  const welcome = gm.notice("Hit Locations is ready");
  expect(welcome.text).toContain("attack from a Star Frontiers");
  expect(welcome.text).toContain("100% of hits land on the head or torso (43% with ones)");
  expect(player.messages).toEqual([]);
  await welcome.set("Digit that picks the part", "Ones digit");
  await player.attack("Laser Pistol", { dice: { d100: 58 } });
  expect(gm.card().text).toContain("Ones digit 8: Right leg");
  await gm.setSetting("ruleset", "equestria");
  expect(welcome.text).toContain("Hide the genitals location");
  const { messages } = await table.reload(gm);
  expect(messages.filter((text) => text.includes("Hit Locations is ready"))).toHaveLength(1);
});

describe("the sheet mapping", () => {
  async function openMapping(gm, name) {
    await gm.select(name);
    const { type: Menu } = gm.game.settings.menus.get("hit-locations.pathsMenu");
    await gm.act(() => new Menu().render({ force: true }));
    return gm.window("mapping");
  }

  test.for([
    ["worldbuilding", ({ health }) => health.value, 39],
    ["custom-system-builder", ({ props }) => props.stamina, "39"],
  ])("has a preset for %s that is previewed, saved and written through", async ([system, health, after]) => {
    const { gm } = await openTable({ system });
    const mapping = await openMapping(gm, "Thug 1");
    await mapping.press(/^Use the preset/);
    expect(mapping.texts("output")).toEqual(["45", "45", "45", "50", "40"]);
    await mapping.press("Save mapping");
    await gm.wound("Thug 1", "right-hand", 6);
    expect(gm.card().text).toContain("Save: roll 50 or less (DEX)");
    await gm.card().applyAll();
    expect(health(gm.actor("Thug 1").system)).toBe(after);
  });

  test("names the actor and a wrong path, and does not save it", async () => {
    const { table, gm } = await openTable({ system: "worldbuilding" });
    const mapping = await openMapping(gm, "Rook");
    expect(mapping.within('datalist option[value="system.health.max"]').isShown).toBe(true);
    await mapping.set("Stamina", "system.hp");
    await mapping.press("Save mapping");
    expect(gm.warnings).toEqual([expect.stringContaining("Rook has nothing at system.hp")]);
    expect(table.hub.writes.filter(({ key }) => key === "hit-locations.paths")).toEqual([]);
  });

  async function usePreset(gm) {
    const mapping = await openMapping(gm, "Thug 1");
    await mapping.press(/^Use the preset/);
    await mapping.press("Save mapping");
  }

  const SYSTEMS = [
    ["worldbuilding", ({ health }) => health.value],
    ["custom-system-builder", ({ props }) => Number(props.stamina)],
  ];

  test.for(SYSTEMS)("is needed before the first card says that the sheets of %s are used", async ([system]) => {
    const { gm } = await openTable({ system, settings: { welcomed: false } });
    expect(gm.notice("is ready").text).toContain("sheets are not used until");
    await usePreset(gm);
    expect(gm.notice("is ready").text).toContain("Damage is subtracted on the");
  });

  test.for(SYSTEMS)(
    "carries the damage so far onto a sheet of %s once, and Undo follows it",
    async ([system, read]) => {
      const { table, gm } = await openTable({ system });
      await gm.wound("Thug 1", "chest", 6);
      await gm.card().set("Maximum Stamina", 40);
      await gm.card().press("Remember");
      await gm.card().applyAll();
      await gm.wound("Thug 2", "chest", 9);
      await gm.card().applyAll();
      await usePreset(gm);
      const reloaded = await table.reload(gm);
      const stamina = () => ["Thug 1", "Thug 2", "Thug 4"].map((name) => read(reloaded.actor(name).system));
      expect(stamina()).toEqual([39, 36, 45]);
      await reloaded.card(0).undo();
      expect(stamina()).toEqual([45, 36, 45]);
    },
  );

  test("of an earlier release leaves alone the damage that was counted before it", async () => {
    const paths = { stamina: "system.health.value", maxStamina: "system.health.max" };
    const { table, gm } = await openTable({ system: "worldbuilding", settings: { paths: { version: 1, paths } } });
    await gm.updateActor("Rook", { "flags.hit-locations": { version: 1, numbers: { stamina: 3, maxStamina: 55 } } });
    await gm.setSetting("carried", { ids: null });
    const reloaded = await table.reload(gm);
    await usePreset(reloaded);
    expect(reloaded.actor("Rook").system.health.value).toBe(55);
  });

  test.for([
    ["buttons", 45],
    ["automatic", 39],
  ])("answers a card that asks for a number, with %s", async ([automation, left]) => {
    const { gm } = await openTable({ system: "worldbuilding", settings: { automation } });
    await gm.wound("Thug 1", "chest", 6);
    expect(gm.card().offers("Remember")).toBe(true);
    await usePreset(gm);
    expect(gm.card().offers("Remember")).toBe(false);
    expect(gm.actor("Thug 1").system.health.value).toEqual(left);
    expect(gm.card().text).toContain("45 → 39");
  });

  test("outranks an answer that was on its way", async () => {
    const { gm } = await openTable({ system: "worldbuilding" });
    await gm.wound("Thug 1", "chest", 6);
    await gm.card().set("Maximum Stamina", 40);
    const request = JSON.parse(gm.card().button("Remember").dataset.request);
    await gm.setSetting("paths", { version: 1, paths: { maxStamina: "system.health.max" } });
    const button = gm.card().button("Dismiss");
    button.dataset.request = JSON.stringify({ ...request, value: { maxStamina: 40, dex: 30 } });
    await gm.card().press("Dismiss");
    expect(gm.warnings).toEqual([]);
    expect(gm.actor("Thug 1").flags["hit-locations"].numbers).toEqual({ dex: 30 });
    expect(gm.card().text).toContain("45 → 39");
  });

  test.for([
    ["one path for two numbers", { Stamina: "system.props.sta", "Maximum Stamina": "system.props.sta" }, "cannot both"],
    ["a derived path for a track", { Stamina: "system.attributeBar.stamina.value" }, "The game system works out"],
  ])("refuses %s", async ([, paths, reason]) => {
    const { table, gm } = await openTable({ system: "custom-system-builder" });
    const mapping = await openMapping(gm, "Rook");
    await mapping.fill(paths);
    expect(mapping.texts("output")[0]).toContain(reason);
    await mapping.press("Save mapping");
    expect(gm.warnings).toEqual([expect.stringContaining(reason)]);
    expect(table.hub.writes.filter(({ key }) => key === "hit-locations.paths")).toEqual([]);
  });

  test("with a derived path that was stored earlier refuses the hit", async () => {
    const paths = { stamina: "system.attributeBar.stamina.value", maxStamina: "system.props.sta" };
    const { gm } = await openTable({ system: "custom-system-builder", settings: { paths: { version: 1, paths } } });
    await gm.wound("Thug 1", "chest", 6);
    expect(gm.card().text).toContain("The game system works out");
    expect(gm.card().offers("Apply all")).toBe(false);
  });
});
