import { expect, test } from "vitest";
import { openTable } from "../support/open-table.js";

const hooksOf = (tab) => tab.client.globals.Hooks;

function listen(tab) {
  const heard = [];
  for (const hook of ["preLocate", "locate", "preApply", "apply"])
    hooksOf(tab).on(`hit-locations.${hook}`, (data) => void heard.push({ hook, ...data }));
  return heard;
}

test("the hooks tell of a sheet's attack in order, in the GM's tab only", async () => {
  const { gm, player } = await openTable();
  const heard = { gm: listen(gm), player: listen(player) };
  await player.attack("Laser Pistol", { dice: { d100: 15, d10: [3, 3] } });
  await player.bump.pick("head");
  await gm.card().applyAll({ d100: 99 });
  const victim = gm.token("Thug 1").uuid;
  expect(heard.gm).toMatchObject([
    { hook: "preLocate", shots: [{ target: victim, weapon: "Laser Pistol", roll: 15 }] },
    { hook: "locate", rolled: "chest", part: undefined, choices: ["head", "chest", "abdomen"] },
    { hook: "locate", part: "head", damage: 6 },
    { hook: "preApply", victim, conditions: [] },
    { hook: "apply", conditions: ["dazed"] },
  ]);
  expect(heard.player).toEqual([]);
});

test("a cancelled Apply leaves the hit waiting, and a cancelled attack keeps the sheet's damage button", async () => {
  const { table, gm, player } = await openTable();
  await gm.wound("Thug 1", "chest", 5);
  for (const hook of ["preLocate", "preApply"]) hooksOf(gm).on(`hit-locations.${hook}`, () => false);
  await gm.card().applyAll();
  expect(table.stamina("Thug 1")).toBe(45);
  expect(gm.card().text).toContain("Waiting for you to apply");
  await player.attack("Laser Pistol", { dice: { d100: 15 } });
  expect(gm.cards).toHaveLength(1);
  expect(player.page.texts('[data-action="rollWeaponDamage"]')).toHaveLength(1);
});

test("a refused call rejects in plain words", async () => {
  const { table, gm, player } = await openTable();
  const [rook, thug] = ["Rook", "Thug 1"].map((name) => player.token(name).uuid);
  const refused = (call, words) => table.after(expect(call).rejects.toThrow(words));
  await refused(player.api.attack({ attacker: thug, targets: [rook] }), "Only its owner or a GM can do that.");
  await refused(
    player.api.attack({ attacker: rook, targets: [], values: { skill: 99 } }),
    "Skill level must be a whole number from 0 to 10",
  );
  await refused(player.api.attack({}), "attack: attacker");
  await refused(player.api.passTime(6), "Only a GM");
  expect(gm.cards).toEqual([]);
});
