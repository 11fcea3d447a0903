import { expect, test } from "vitest";
import { openTable } from "../../../support/open-table.js";

test.for(["R", "N"])("a hit to the hand drops the weapon from before a grenade was thrown (%s)", async (cards) => {
  const { gm, player } = await openTable({ cards });
  await player.attack("Auto Pistol", { dice: { d100: 99 } });
  await player.attack("Frag Grenade", { dice: { d100: 99 } });
  await gm.wound("Rook", "right-hand", 6);
  await gm.card().applyAll({ d100: 99 });
  expect(gm.icons("Rook")).toEqual(["Dropped: Auto Pistol"]);
});
