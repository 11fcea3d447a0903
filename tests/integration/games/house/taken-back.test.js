import { describe, expect, test } from "vitest";
import { openTable } from "../../../support/open-table.js";
import { AT, bodyWith, openPf2e } from "../../../support/pf2e-table.js";

const hp = (table) => table.sheet("Orc 1").system.attributes.hp.value;
const wounds = (gm) => gm.api.wounds(gm.token("Orc 1").uuid);

/** In dnd5e, the Fighter's critical deals 5 to the head of Orc 1. Gives the damage roll. */
async function critical({ table, player }, victim = "Orc 1") {
  const { client } = player;
  const { actor } = player.token("Fighter");
  await player.target(victim);
  await player.attack("Longsword", { dice: { d20: 20 } });
  const rolling = () => client.host.damage(client, actor, actor.items.getName("Longsword"), {});
  const roll = table.cardView((await player.act(rolling, { d8: [1, 1] })).id);
  await roll.press(`Apply to ${victim}`, { d20: AT.head });
  return roll;
}

describe("damage that the game system took back", () => {
  test("cannot be brought back, even from a card that was drawn before", async () => {
    const game = await openPf2e();
    const { table, gm } = game;
    await game.strike(5, { d20: AT.head });
    await gm.card().undo();
    await gm.card().press("Dismiss");
    const stale = gm.card().element.querySelector("footer button").cloneNode(true);
    expect(stale.textContent).toBe("Restore");
    await game.revert();
    expect(gm.card().text).toContain("This damage was undone");
    expect(gm.card().text).not.toContain("Restore");

    gm.card().element.append(stale);
    await gm.card().press("Restore");
    expect(gm.warnings).toEqual(["This damage was undone"]);
    expect(game.located()).toEqual([]);
    expect(hp(table)).toBe(20);
  });

  test.for(["applied", "dismissed"])("in dnd5e leaves nothing to press on a card that was %s", async (state) => {
    const seats = await openTable({ system: "dnd5e" });
    const { gm } = seats;
    const roll = await critical(seats);
    if (state === "dismissed") {
      await gm.card().undo();
      await gm.card().press("Dismiss");
    }
    await roll.press("Give back to Orc 1");
    expect(gm.card().text).toContain("This damage was undone");
    expect(gm.card().element.querySelector("button")).toBeNull();
  });
});

describe("with midi-qol", () => {
  const open = (settings) => openTable({ system: "dnd5e", release: "5.3-midi", settings });
  const midiCard = (table, index) =>
    table.cardView(table.gm.game.messages.filter(({ flags }) => flags["midi-qol"]).at(index).id);

  test.for([2, 0.5])("Reverse of a hit at ×%d leaves the hit points as they were before it", async (multiplier) => {
    const { table, gm, player } = await open(bodyWith([], { multiplier }));
    await gm.updateActor("Orc 1", { "system.attributes.hp.value": 14 });
    await player.attack("Longsword", { dice: { d20: 15, d8: 1, d6: 1 } });
    expect(hp(table)).toBe(14 - 4 * multiplier);
    await midiCard(table, 0).press("Reverse");
    expect(hp(table)).toBe(14);
    expect(wounds(gm)).toEqual({});
  });

  test("Apply again of damage that stands does not take its card back", async () => {
    const { table, gm, player } = await open(bodyWith([]));
    await player.attack("Longsword", { dice: { d20: 15, d8: 1, d6: 1 } });
    await midiCard(table, 0).press("Apply again");
    expect(wounds(gm)).toEqual({ head: 4 });
    await player.attack("Longsword", { dice: { d20: 15, d8: 1, d6: 2 } });
    await midiCard(table, 0).press("Apply again");
    expect(gm.card(0).text).not.toContain("was undone");
  });
});

describe("a player's card", () => {
  test("waits for the GM until an NPC's save is rolled", async () => {
    const seats = await openTable({ system: "dnd5e" });
    const { gm, player } = seats;
    await critical(seats);
    expect(player.card().text).toContain("Waiting for the GM");
    expect(player.card().text).not.toMatch(/Applied|Constitution/);
    await gm.card().applyAll({ d20: 19 });
    expect(player.card().text).not.toContain("Waiting");
  });

  test("says neither that a save waits nor that all is applied, where players are told nothing", async () => {
    const seats = await openTable({ system: "dnd5e", settings: { playersSee: "nothing" } });
    await critical(seats);
    expect(seats.player.card().text).toContain("Head");
    expect(seats.player.card().text).not.toMatch(/Applied|Waiting/);
  });

  test("does not call a small critical a graze", async () => {
    const seats = await openTable({ system: "dnd5e" });
    await critical(seats, "Golem");
    expect(seats.player.card().text).toContain("A serious wound");
  });
});

test.for([
  ["2d6+1", "5 2 + 1 = 8"],
  ["2d6-2", "5 2 − 2 = 5"],
  ["2d6", "5 2 = 7"],
])("the dice of %s read %s", async ([damage, shown]) => {
  const { gm } = await openTable({ system: "dnd5e" });
  await gm.hurt(["Orc 1"], { damage, part: "chest" }, { d6: [5, 2] });
  expect(gm.card().text).toContain(shown);
});

test("nobody is asked where to hit a corpse", async () => {
  const { gm, player } = await openTable();
  await gm.wound("Thug 1", "head", 90);
  await gm.card().applyAll();
  await player.attack("Laser Pistol", { dice: { d100: 15, d10: [2, 2] } });
  expect(player.client.globals.foundry.applications.instances.size).toBe(0);
  await gm.card().applyAll();
  expect(player.card().text).toContain("Already dead");
});
