import { describe, expect, test } from "vitest";
import { openTable } from "./table.js";

test("the first run gives the GM one card, whose choices are the settings", async () => {
  const { table, gm, player } = await openTable({ settings: { welcomed: false } });
  const welcome = gm.notice("Hit Locations is ready");
  expect(welcome.text).toContain("Recognised Star Frontiers");
  expect(welcome.text).toContain("100% with tens, 43% with ones");
  expect(player.messages).toEqual([]);
  await welcome.set("Location digit", "Ones digit");
  await player.attack("Laser Pistol", { dice: { d100: 58 } });
  expect(gm.card().text).toContain("Ones digit 8: Right leg");
  await welcome.set("Ruleset", "Fallout: Equestria");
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
    await mapping.press("Save");
    await gm.wound("Thug 1", "right-hand", 6);
    expect(gm.card().text).toContain("DEX 50");
    await gm.card().applyAll();
    expect(health(gm.actor("Thug 1").system)).toBe(after);
  });

  test("names the actor and a wrong path, and does not save it", async () => {
    const { table, gm } = await openTable({ system: "worldbuilding" });
    const mapping = await openMapping(gm, "Rook");
    expect(mapping.within('datalist option[value="system.health.max"]').isShown).toBe(true);
    await mapping.set("Stamina", "system.hp");
    await mapping.press("Save");
    expect(gm.warnings).toEqual([expect.stringContaining("Rook has nothing at system.hp")]);
    expect(table.hub.writes.filter(({ key }) => key === "hit-locations.paths")).toEqual([]);
  });
});
