import { expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

const greet = async ({ settings, ...options }) => {
  const { gm } = await openTable({ ...options, settings: { ...settings, welcomed: false } });
  return { gm, welcome: gm.notice("is ready"), tour: gm.game.tours.get("hit-locations.firstHit") };
};

test.for([
  { system: "star-frontiers", says: "until you press Apply all", offersRuleset: false },
  { system: "dnd5e", says: "Only critical, aimed or heavy hits get a card", offersRuleset: false },
  { system: "pf2e", says: "attack, roll damage and apply it", offersRuleset: false },
  { system: "worldbuilding", says: "right-click the attacker's token", offersRuleset: true },
])("in $system the welcome card and the tour say how a hit comes about", async ({ system, says, offersRuleset }) => {
  const { welcome, tour } = await greet({ system });
  expect(welcome.text).toContain(says);
  expect(welcome.text.includes("Ruleset")).toBe(offersRuleset);
  expect(welcome.offers("Take the tour")).toBe(true);
  expect(tour.steps.map(({ content }) => content.replace(/&#(x27|0?39);/g, "'")).join()).toContain(says);
});

test("the tour follows the settings", async () => {
  const { gm, tour } = await greet({});
  const ids = () => tour.steps.map(({ id }) => id);
  expect(ids()).toContain("group");
  await gm.setSetting("automation", "automatic");
  expect(tour.steps.find(({ id }) => id === "card").content).toContain("applied automatically");
  await gm.setSetting("ruleset", "house");
  expect(ids()).not.toContain("group");
});

test("a game system under another game's ruleset can change back on the welcome card", async () => {
  const { gm, welcome } = await greet({ settings: { ruleset: "fuzion" } });
  await welcome.set("Ruleset", "Star Frontiers");
  expect(gm.game.settings.get("hit-locations", "ruleset")).toBe("star-frontiers");
});

test("the help button says so when the manual is not installed", async () => {
  const { gm } = await openTable();
  await gm.select("Guard");
  await gm.act(() => gm.api.open("cover"));
  await gm.window("cover").press("Help");
  await expect.poll(() => gm.warnings).toEqual([expect.stringContaining("The manual was not found")]);
});

test("without a welcome card the tour is registered when Foundry's settings tab is opened", async () => {
  const { gm } = await openTable();
  const { Hooks, ui } = gm.client.globals;
  expect(gm.game.tours.get("hit-locations.firstHit")).toBeUndefined();
  await gm.act(() => Hooks.callAll("changeSidebarTab", ui.settings));
  expect(gm.game.tours.get("hit-locations.firstHit").steps).toHaveLength(6);
});
