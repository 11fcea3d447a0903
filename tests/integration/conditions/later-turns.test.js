import { describe, expect, test } from "vitest";
import { DND5E_PLANS } from "../../../src/adapters/systems/dnd5e/plans.ts";
import { openTable } from "../../support/open-table.js";
import { AT, bodyWith, openPf2e } from "../../support/pf2e-table.js";

const hp = (table, name) => table.sheet(name).system.attributes.hp.value;

async function toTurnOf(gm, name) {
  do await gm.combat("nextTurn");
  while (gm.game.combat.combatant.token.name !== name);
}

/** Gives bleeding through Hurt, and returns that card's place among the cards. */
async function bleed(gm, name, damage) {
  await gm.hurt([name], { condition: { id: "bleeding", damage } });
  await gm.card().applyAll();
  return gm.cards.length - 1;
}

describe("the cards of bleeding", () => {
  test("call a turn of it no graze", async () => {
    const { gm } = await openTable();
    await bleed(gm, "Thug 1", 3);
    await toTurnOf(gm, "Thug 1");
    await gm.card().applyAll();
    expect(gm.card().text).toContain("Weakens");
  });

  test("do not say that a healing which stopped it had nothing to heal", async () => {
    const { gm } = await openTable();
    await bleed(gm, "Thug 1", 3);
    await gm.heal(["Thug 1"], { amount: 1, name: "Bandage" });
    expect(gm.notice("Bandage").text).toContain("No longer: Bleeding");
    expect(gm.notice("Bandage").text).not.toContain("Nothing to heal");
  });

  test("tell only the GM why too little of it leaves no wound in Equestria", async () => {
    const { gm, player } = await openTable({ system: "foe-rpg" });
    await bleed(gm, "Raider 1", 3);
    await toTurnOf(gm, "Raider 1");
    await gm.card().applyAll();
    expect(gm.card().text).toMatch(/No wound\s*Wounds: 3 ÷ \d+ → 0/);
    expect(player.card().text).not.toContain("÷");
  });

  test("ask for no damage to be taken off when a hurt only gives it", async () => {
    const { gm } = await openTable({ system: "d20" });
    await bleed(gm, "Orc 1", 3);
    expect(gm.card().text).not.toContain("0 damage");
  });
});

test("a turn's damage just after a player's roll is taken once from a bar, and is no new hit", async () => {
  const { table, gm, player } = await openTable({ system: "d20" });
  await bleed(gm, "Orc 1", 3);
  await toTurnOf(gm, "Orc 1");
  await player.target("Orc 1");
  await player.chat("/r 3 # damage");
  const messages = gm.messages.length;
  await gm.card().applyAll();
  expect({ hp: hp(table, "Orc 1"), wounds: gm.api.wounds(gm.token("Orc 1").uuid) }).toEqual({
    hp: 17,
    wounds: { body: 3 },
  });
  expect(gm.messages).toHaveLength(messages);
});

describe("undoing the hit behind a condition", () => {
  const applyWaiting = (gm, dice) => gm.act(() => gm.track(gm.api.applyWaiting()), dice);

  test("keeps the turns that were applied, and dismisses one that waits", async () => {
    const { table, gm } = await openTable({ system: "dnd5e" });
    const origin = await bleed(gm, "Orc 1", 3);
    await toTurnOf(gm, "Orc 1");
    await gm.card().applyAll();
    await toTurnOf(gm, "Orc 1");
    await gm.card(origin).undo();
    expect(gm.card().buttons).toEqual(["Restore"]);
    expect(hp(table, "Orc 1")).toBe(17);
  });

  test("leaves a waiting turn that another wound also brought", async () => {
    const { gm } = await openTable();
    const origin = await bleed(gm, "Thug 1", 3);
    await bleed(gm, "Thug 1", 3);
    await toTurnOf(gm, "Thug 1");
    await gm.card(origin).undo();
    expect(gm.card().buttons).toContain("Apply all");
  });

  test("leaves no death save that could still kill", async () => {
    const { table, gm } = await openTable({ system: "cyberpunk2020", settings: { "fuzion-wounds": true } });
    await gm.updateActor("Booster 1", { "system.damage": 12 });
    await gm.hurt(["Booster 1"], { part: "left-foot", damage: 1 });
    await gm.card().applyAll({ d10: [1, 1] });
    await toTurnOf(gm, "Booster 1");
    expect(gm.card().text).toContain("Death save");
    await gm.card(0).undo();
    await applyWaiting(gm, { d10: 10 });
    expect(gm.card().buttons).toEqual(["Restore"]);
    expect(table.conditions("Booster 1")).not.toContain("dead");
  });

  test("by the game system's own undo dismisses a waiting turn too", async () => {
    const settings = bodyWith([{ threshold: { points: 1 }, condition: "bleeding", ongoing: { formula: "2" } }]);
    const { table, gm, player } = await openTable({ system: "dnd5e", release: "5.3-midi", settings });
    await player.attack("Longsword", { dice: { d20: 15, d8: 1, d6: 1 } });
    await toTurnOf(gm, "Orc 1");
    await table.cardView(gm.game.messages.filter(({ flags }) => flags["midi-qol"]).at(0).id).press("Reverse");
    expect(gm.card().buttons).toEqual(["Restore"]);
    expect({ hp: hp(table, "Orc 1"), has: table.conditions("Orc 1") }).toEqual({ hp: 20, has: [] });
  });
});

describe("the game system's undo of another hit", () => {
  test.for([
    { hit: "a heavy hit", d8: 5 },
    { hit: "a hit without a card", d8: 1 },
  ])("is no healing in pf2e, for $hit", async ({ d8 }) => {
    const { gm, strike, revert, items } = await openPf2e();
    await bleed(gm, "Orc 1", "1d6");
    await strike(d8, { d20: AT.chest });
    await revert();
    expect(items("Orc 1")).toEqual(["Persistent Damage (1d6 bleed)"]);
  });

  test("is no healing in dnd5e, and the next turn bleeds", async () => {
    const { table, gm, player } = await openTable({ system: "dnd5e", release: "5.3-midi" });
    await bleed(gm, "Orc 1", 3);
    await player.attack("Longsword", { dice: { d20: [15, AT.chest], d8: 5 } });
    await table.cardView(gm.game.messages.filter(({ flags }) => flags["midi-qol"]).at(0).id).press("Reverse");
    await toTurnOf(gm, "Orc 1");
    await gm.card().applyAll();
    expect(hp(table, "Orc 1")).toBe(17);
  });

  test("does not bring back bleeding that a real healing stopped", async () => {
    const { gm, strike, revert, items } = await openPf2e();
    await gm.updateActor("Orc 1", { "system.attributes.hp.value": 18 });
    await bleed(gm, "Orc 1", "1d6");
    await strike(5, { d20: AT.chest });
    await gm.updateActor("Orc 1", { "system.attributes.hp.value": 20 });
    await revert();
    expect(items("Orc 1")).toEqual([]);
  });
});

test("a pf2e condition keeps its name as its clock runs", async () => {
  const { gm, strike, items } = await openPf2e();
  await strike(1, { d20: AT.head }, { d20: 20 });
  await gm.card().applyAll({ d20: 1 });
  await toTurnOf(gm, "Orc 1");
  expect(items("Orc 1")).toEqual(["Stupefied 2"]);
});

describe("a GM's plan for the race dragon in dnd5e", () => {
  const written = { ...bodyWith([]).plans.plans[0], races: ["dragon"] };
  const copy = { ...DND5E_PLANS.find(({ id }) => id === "dragon"), id: "own-copy", name: "Copy" };

  test.for([
    { what: "fits that word in a name", plan: written, gets: "own-mine" },
    { what: "goes by type alone if it is a copy of the shipped dragon", plan: copy, gets: "humanoid" },
  ])("$what", async ({ plan, gets }) => {
    const { table, gm } = await openTable({ system: "dnd5e", settings: { plans: { version: 1, plans: [plan] } } });
    await gm.updateActor("Orc 1", { name: "Dragon Skeleton" });
    await gm.hurt(["Orc 1"], { damage: 1 });
    expect(table.flagged("card").at(-1).data.shots[0].target.plan).toBe(gets);
  });
});
