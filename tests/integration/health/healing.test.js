import { expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

async function wound(gm, victim, part, damage) {
  await gm.wound(victim, part, damage);
  await gm.card().applyAll({ d100: [1, 1] });
  gm.table.hub.dice.clear();
}

const woundsOf = (gm, name) => gm.api.wounds(gm.token(name).uuid);

test("healing stops at the maximum, fires no hook, and is undone with its wounds", async () => {
  const { table, gm, player } = await openTable();
  await wound(gm, "Rook", "chest", 5);
  await wound(gm, "Rook", "left-arm", 3);
  const heard = [];
  for (const hook of ["preLocate", "locate", "preApply", "apply"])
    gm.client.globals.Hooks.on(`hit-locations.${hook}`, () => void heard.push(hook));

  const id = await player.heal(["Rook"], { amount: "2d10" }, { d10: [9, 9] });
  expect(table.card(id).kind).toBe("healing");
  expect(table.stamina("Rook")).toBe(55);
  expect(woundsOf(gm, "Rook")).toEqual({});
  expect(player.notice("Healed").text).toContain("Stamina +8 (47 → 55)");
  await gm.notice("Healed").undo();
  expect(table.stamina("Rook")).toBe(47);
  expect(woundsOf(gm, "Rook")).toEqual({ chest: 5, "left-arm": 3 });
  expect(heard).toEqual([]);

  await gm.heal(["Rook"], { amount: 4, part: "left-arm" });
  expect(woundsOf(gm, "Rook")).toEqual({ chest: 4 });
});

test("what healing cures comes back with its Undo", async () => {
  const { table, gm } = await openTable({ settings: { "star-frontiers-criticals": true } });
  await wound(gm, "Rook", "left-arm", 14);
  await gm.heal(["Rook"], { amount: 20 });
  expect(table.conditions("Rook")).toEqual([]);
  expect(gm.notice("Healed").text).toEqual(expect.stringContaining("No longer: Incapacitated"));
  await gm.notice("Healed").undo();
  expect(table.conditions("Rook")).toEqual(["incapacitated left-arm"]);
});

test("healing the dead only offers their revival", async () => {
  const { table, gm } = await openTable();
  await wound(gm, "Rook", "chest", 56);
  await gm.heal(["Rook"], { amount: 10 });
  expect(table.conditions("Rook")).toEqual(["dead"]);
  expect(gm.notice("Revive Rook?").offers("Revive")).toBe(true);
});

test("a bad amount or part, or another's token, is refused and nothing is written", async () => {
  const { table, gm, player } = await openTable();
  const writes = table.hub.writes.length;
  await expect(gm.heal(["Rook"], { amount: "lots" })).rejects.toThrow("“lots” is not a formula");
  await expect(gm.heal(["Rook"], { amount: -3 })).rejects.toThrow("less than 0");
  await expect(gm.heal(["Rook"], { amount: 3, part: "tail" })).rejects.toThrow("no part “tail”");
  await expect(player.heal(["Rook", "Thug 1"], { amount: 3 })).rejects.toThrow("Only its owner");
  expect(table.hub.writes).toHaveLength(writes);
});

test("a pony's worst wounds heal first, and rest heals every part", async () => {
  const { gm } = await openTable({ system: "foe-rpg" });
  await gm.updateActor("Pegasus", { "system.locations.torso.wounds": 2, "system.locations.wings.wounds": 4 });
  await gm.heal(["Pegasus"], { amount: 3 });
  expect(woundsOf(gm, "Pegasus")).toEqual({ torso: 1, "left-wing": 2, "right-wing": 2 });
  await (await gm.open("heal", "Pegasus")).press(/rest/);
  expect(woundsOf(gm, "Pegasus")).toEqual({ "left-wing": 1, "right-wing": 1 });
});

test("the Body window takes +10 and -5 as a token's bar does", async () => {
  const { table, player } = await openTable();
  const body = await player.open("body", "Rook");
  const after = async (typed) => (await body.set("Stamina", typed), table.stamina("Rook"));
  expect(await after("-5")).toBe(50);
  expect(await after("+10")).toBe(55);
  expect(await after("30")).toBe(30);
  expect(await after("=-2")).toBe(-2);
  expect(await after("x")).toBe(-2);
  expect(player.warnings).toEqual([expect.stringContaining("not x")]);
});

test("the board shows players their own, who heal and roll there, and the GM all but the dead", async () => {
  const { table, gm, player } = await openTable({ settings: { "star-frontiers-lastingInjuries": true } });
  await wound(gm, "Rook", "left-arm", 28);
  await wound(gm, "Thug 1", "chest", 3);
  await wound(gm, "Thug 2", "chest", 99);
  await gm.combat("delete");
  const board = (tab) => tab.notice("After the fight");
  const names = (tab) => board(tab).texts(".hitloc-patient .hitloc-spread strong");
  expect(names(player)).toEqual(["Rook"]);
  expect(names(gm)).toEqual(["Rook", "Yazirian", "Thug 1"]);
  expect(board(player).buttons).toEqual(["Heal", "Roll for lasting injuries"]);

  await board(player).press("Roll for lasting injuries", { d10: 1 });
  expect(table.conditions("Rook")).toContain("lasting-injury left-arm");
  await board(player).press("Heal");
  await player.window("heal").press("Biocort: 10");
  expect(board(player).text).toContain("37 of 55");
});

test.for([
  [[20], [15], 45],
  [[20], [10, 10], 45],
  [[20, 10], [25], 35],
])(
  "after hits of %j and healing of %j, undoing the first hit and all healing leaves %i",
  async ([hits, heals, left]) => {
    const { table, gm } = await openTable();
    for (const damage of hits) {
      await gm.hurt(["Thug 1"], { damage, part: "body" });
      await gm.card().applyAll();
    }
    for (const amount of heals) await gm.heal(["Thug 1"], { amount });
    await gm.card(0).undo();
    for (const amount of heals.toReversed()) await gm.notice(`+${amount} (`).undo();
    expect(table.stamina("Thug 1")).toBe(left);
  },
);

test("undoing healing brings back no condition whose hit was undone", async () => {
  const { table, gm } = await openTable();
  await gm.hurt(["Thug 1"], { damage: 5, part: "body", condition: { id: "incapacitated" } });
  await gm.card().applyAll();
  await gm.heal(["Thug 1"], { amount: 5 });
  await gm.card(0).undo();
  await gm.notice("+5 (").undo();
  expect(table.stamina("Thug 1")).toBe(45);
  expect(table.conditions("Thug 1")).toEqual([]);
});
