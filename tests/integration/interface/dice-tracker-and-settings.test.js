import { expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

const thrown = (tab) => tab.client.diceShown.map(({ faces, results }) => `d${faces} ${results.join("+")}`);
const floated = (tab) => tab.client.canvas._scrolled.map(({ text }) => text);

test("3D dice go once to those whose dice they are, and words float once they have stopped", async () => {
  const { table, gm, player } = await openTable({ cards: "N", dice3d: "slow" });
  const wait = () => table.clock.run(5000);
  await player.attack("Laser Pistol", { modifier: 30, dice: { d100: 85 } });
  await wait();
  await player.bump.pick("right-leg", { d10: [4, 5] });
  await wait();
  expect(thrown(player)).toEqual(["d10 4+5"]);
  expect(floated(player)).toEqual([]);
  await gm.card().applyAll({ d100: 99 });
  await wait();
  expect(thrown(player)).toEqual(["d10 4+5"]);
  expect(thrown(gm)).toEqual(["d10 4+5", "d100 99"]);
  expect(floated(player)).toEqual(["Falls"]);
  expect(floated(gm)).toEqual(["Falls"]);

  const back = await table.reload(player);
  await gm.card().press("Undo");
  await back.attack("Laser Pistol", { audience: "blind", dice: { d100: 15, d10: [2, 2] } });
  await wait();
  await gm.card().applyAll();
  await wait();
  expect(thrown(back)).toEqual([]);
  expect(floated(back)).toEqual([]);
  expect(floated(gm).length).toBe(2);

  await gm.wound("Rook", "right-leg", 9);
  await wait();
  await gm.card().applyAll({ d100: 98 });
  await wait();
  expect(thrown(back)).toEqual(["d100 98"]);
  expect(floated(back)).toEqual(["Falls"]);
});

test("the GM's tracker counts the waiting hits and applies them, and a player is told of their death once", async () => {
  const { table, gm, player } = await openTable({ settings: { "star-frontiers-criticals": true } });
  const [tracker, players] = [gm, player].map((tab) => {
    tab.client.hooks.callAll(
      "renderCombatTracker",
      {},
      tab.page.element.appendChild(tab.screen.window.document.createElement("aside")),
    );
    return tab.page.within("aside");
  });
  await gm.wound("Thug 1", "right-leg", 23);
  await gm.wound("Thug 2", "chest", 1);
  await gm.wound("Rook", "chest", 30);
  expect(tracker.text).toBe("Apply 3 waiting hits");
  expect(players.text).toBe("");
  await gm.act(() => gm.token("Thug 2").delete());
  await tracker.press("Apply 2 waiting hits");
  expect(tracker.text).toBe("");
  expect(table.stamina("Thug 1")).toBe(22);
  const numbed = gm.actor("Thug 1").effects.find(({ name }) => name.startsWith("Numbed"));
  expect(numbed.img.split("/").at(-1)).toBe("numbed-leg.svg");
  expect(numbed.description).toBe("<p>A numbed leg halves movement.</p>");
  await gm.wound("Rook", "chest", 30);
  await tracker.press("Apply 1 waiting hit");
  expect(player.messages.filter((text) => text.includes("Rook has died"))).toHaveLength(1);
});

test("the settings list only the options of the ruleset in play", async () => {
  const { gm } = await openTable();
  const listed = () =>
    ["star-frontiers", "equestria", "fuzion"].filter((id) =>
      [...gm.game.settings.settings.values()].some(({ key, config }) => config && key.startsWith(`${id}-`)),
    );
  expect(listed()).toEqual(["star-frontiers"]);
  await gm.setSetting("ruleset", "equestria");
  expect(listed()).toEqual(["equestria"]);
});

test("a headline goes by a volley's total, names a crippling, and says so of a corpse", async () => {
  const { gm, player } = await openTable();
  const volley = { attacker: "Thug 3", targets: ["Rook"], damage: "10", values: { chance: 95, skill: 0, shots: 3 } };
  await gm.declare({ ...volley, dice: { d100: [15, 15, 15] } });
  await gm.card().applyAll();
  for (const part of ["chest", "head"]) {
    await gm.wound("Rook", part, 30);
    await gm.card().applyAll();
  }
  expect(floated(gm)).toEqual(["A grave wound", "Killed", "Already dead"]);
  await gm.card().undo();
  await gm.card(-2).undo();
  expect(player.messages.at(-1)).toContain("Rook is alive after all.");

  const ponies = await openTable({ system: "foe-rpg" });
  await ponies.gm.declare({
    attacker: "Unicorn",
    targets: ["Raider 1"],
    damage: "40",
    values: { base: 90 },
    dice: { d100: 20 },
  });
  expect(ponies.gm.card().within(".hitloc-row").text).toContain("Crippled: Torso");
  await ponies.gm.card().applyAll();
  expect(floated(ponies.player)).toEqual(["Crippled"]);
});
