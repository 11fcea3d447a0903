import { expect, test } from "vitest";
import { openTable } from "../../../support/open-table.js";

const BUTTON = ".sf-apply-damage";
const SHOT = { dice: { d100: 15, d10: [6, 7] } };
const stamina = (gm) => gm.actor("Thug 1").system.stamina.current;
const pressSystems = (gm) => gm.page.press("Apply 13");

test("the system's Apply is gone while an attack waits for a GM, and what it takes after Skip counts", async () => {
  const { table, gm: first, player } = await openTable({ system: "starfrontiers" });
  await table.leave(first);
  await player.attack("Laser Pistol", SHOT);
  const gm = await table.join("gm");
  const before = stamina(gm);
  expect(gm.page.texts(BUTTON)).toEqual([]);
  await gm.notice("Attacks made without a GM").press("Skip");
  await pressSystems(gm);
  await gm.menu(0).press("Use as an attack roll");
  await player.bump.pick("chest");
  await gm.card().applyAll();
  expect(stamina(gm)).toBe(before - 13);
});

test("the system's Apply is gone while 3D dice roll", async () => {
  const { table, gm, player } = await openTable({ system: "starfrontiers", dice3d: "slow" });
  table.hub.dice.force(SHOT.dice);
  void player.attackFromSheet("Rook", "Laser Pistol", ["Thug 1"]);
  await table.clock.run(500);
  expect(gm.messages.length).toBe(1);
  expect(gm.cards).toEqual([]);
  expect(gm.page.texts(BUTTON)).toEqual([]);
});

test.for([
  [40, 1, 27],
  [40, 2, 27],
  [5, 1, 0],
])(
  "from Stamina %i, %i presses after Dismiss count when the card is brought back",
  async ([before, presses, after]) => {
    const { gm, player } = await openTable({ system: "starfrontiers" });
    await gm.updateActor("Thug 1", { "system.stamina.current": before });
    await player.attack("Laser Pistol", SHOT);
    await player.bump.pick("chest");
    await gm.card().press("Dismiss");
    for (let press = 0; press < presses; press++) await pressSystems(gm);
    await gm.card().press("Restore");
    await gm.card().applyAll();
    expect(stamina(gm)).toBe(after);
    await gm.card().undo();
    expect(stamina(gm)).toBe(before);
  },
);
